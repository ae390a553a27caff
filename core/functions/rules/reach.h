// Finds the known maps that a write through an unknown may reach.
#pragma once

#include <unordered_map>
#include <vector>

#include "core/template/function.h"

namespace chartplan::functions {

class Reach {
 public:
  explicit Reach(const tmpl::Call& call) : call_(call) {}

  // The maps that `unknown` may be, but for those that an earlier call gave. Since the caller is about to write, this
  // retracts what was decided of unknown maps. If the search grows too long, it ends with an assumption.
  std::vector<Ref<Map>> maps_behind(const Value& unknown);

 private:
  // By address, with the value itself so that the address stays taken. A chart may have tied its maps into a cycle.
  using Seen = std::unordered_map<const Shared*, Value>;

  void add(const Value& value);
  void add_within(const Value& value);
  void give_up(const Value& unknown) const;

  const tmpl::Call& call_;
  Seen added_;
  Seen searched_;
  std::size_t holes_followed_ = 0;
  std::vector<Ref<Map>> found_;
};

}  // namespace chartplan::functions
