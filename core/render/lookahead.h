// Has a spare core parse a chart's templates, and do other work that the chart will keep, before a call asks for it.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/assistant.h"
#include "core/render/inputs.h"

namespace chartplan::render {

class Lookahead {
 public:
  struct Chore {
    std::size_t bytes;  // about how much it parses
    std::function<void()> work;
  };

  // The listed chores follow the templates, in order. The inputs' chart must outlive this.
  explicit Lookahead(const Inputs& inputs, std::vector<Chore> (*list_chores)(const chart::Chart&) = nullptr);

 private:
  std::vector<Chore> chores_;
  std::optional<Assistant> assistant_;
};

// Calls `visit` with a chart and each below it, and the path that it has in a render unless it has an alias.
void each_chart(const chart::Chart& root,
                const std::function<void(const chart::Chart&, const std::string& path)>& visit);

}  // namespace chartplan::render
