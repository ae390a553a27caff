// One value that covers two: what a variable, a map entry or a piece of output holds after a branch on an unknown.
#pragma once

#include <cstdint>

#include "core/value/hole.h"
#include "core/value/text.h"

namespace chartplan {

class Join {
 public:
  // Maps from `first_new_map` on were made inside the branch, so nothing else can refer to them.
  explicit Join(Ref<const Hole> condition, std::uint64_t first_new_map = UINT64_MAX)
      : condition_(std::move(condition)), first_new_map_(first_new_map) {}

  // Strings keep the start and the end that they share.
  Value operator()(const Value& if_true, const Value& if_false) const;

  // For an entry of a map, where null is an absent one. They must not both be.
  Value entry(const Value* if_true, const Value* if_false) const;

 private:
  NewHole hole_for(const Value& if_true, const Value& if_false) const;
  Text texts(const Text& if_true, const Text& if_false) const;

  Ref<const Hole> condition_;
  std::uint64_t first_new_map_;
};

}  // namespace chartplan
