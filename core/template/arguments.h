// Go's checks on the arguments of a call. Each throws where Go fails.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "core/template/tree.h"

namespace chartplan::tmpl {

void check_argument_count(std::string_view name, std::size_t params, bool is_variadic, std::size_t given);

// Turns a value into an argument for the parameter. A hole passes if it may have the type.
void fit_argument(Value& value, Param param);

Value constant_argument(const Operand& constant, Param param);

// Room for the arguments of one call, which seldom needs the heap.
class Arguments {
 public:
  explicit Arguments(std::size_t count) : many_(count > few_.size() ? count : 0), count_(count) {}

  std::span<Value> all() { return {many_.empty() ? few_.data() : many_.data(), count_}; }

 private:
  std::array<Value, 4> few_;
  std::vector<Value> many_;
  std::size_t count_;
};

}  // namespace chartplan::tmpl
