// A text in passages of different weight, of which the lightest are left out if it must fit a size.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "core/report/outline.h"

namespace chartplan::report {

class Passages {
 public:
  using Id = std::size_t;
  static constexpr Id top = std::numeric_limits<Id>::max();

  // Text around the passages that are added to it next. It is there only if one of those is.
  Id add_frame(Id parent, std::string opening, std::string closing = "");

  // `brief` stands in if there is no room for `text`. It may be empty.
  void add(Id parent, Weight weight, std::string text, std::string brief = "");

  struct Fitted {
    std::string text;
    std::size_t shortened = 0;
    std::size_t left_out = 0;
  };
  // By weight, and within one weight the brief forms first, and then the shortest texts.
  Fitted within(std::size_t bytes) const;

 private:
  struct Passage {
    Id parent;
    bool is_frame;
    Weight weight;
    std::string text;
    std::string other;  // the closing of a frame, or the brief form
  };

  std::vector<const std::string*> choose(std::size_t bytes) const;

  std::vector<Passage> passages_;
};

}  // namespace chartplan::report
