// The variables of the template that is being parsed.
//
// Go checks names while parsing by looser rules than it binds them by while executing: `$x := $x` and `$y = 1` parse
// whether or not the variable exists. So a name can be accepted and still have no slot.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/template/tree.h"

namespace chartplan::tmpl {

class Scope {
 public:
  struct Mark {
    Slot bound;
    std::size_t accepted;
  };

  void accept(std::string_view name) { accepted_.push_back(name); }
  bool accepts(std::string_view name) const { return std::ranges::find(accepted_, name) != accepted_.end(); }

  Slot bind(std::string_view name) {
    bound_.push_back(name);
    slots_ = std::max(slots_, live());
    return live() - 1;
  }

  Slot find(std::string_view name) const {
    for (Slot slot = live(); slot-- > 0;) {
      if (bound_[slot] == name) return slot;
    }
    return undefined_slot;
  }

  Slot live() const { return static_cast<Slot>(bound_.size()); }
  Slot slots() const { return slots_; }

  Mark mark() const { return {live(), accepted_.size()}; }
  void unbind_to(Slot live) { bound_.resize(live); }
  void leave(Mark mark) {
    unbind_to(mark.bound);
    accepted_.resize(mark.accepted);
  }

  std::vector<Slot> assigned;  // in the order of the text
  int open_ranges = 0;

 private:
  std::vector<std::string_view> bound_{"$"};
  std::vector<std::string_view> accepted_{"$"};
  Slot slots_ = 1;
};

}  // namespace chartplan::tmpl
