// A parsed template file. Names are resolved while parsing: a function is a pointer and a variable is a slot.
// The nodes live in their File and point into its text. Nothing changes after parsing.
#pragma once

#include <array>
#include <cstdint>
#include <forward_list>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/template/function.h"
#include "core/value/value.h"

namespace chartplan::tmpl {

struct File;
struct Pipeline;

// An index among the variables of one template. Slot 0 is `$`.
using Slot = std::uint32_t;
constexpr Slot undefined_slot = UINT32_MAX;  // Go reports these only when they are reached

// A constant takes the type of the parameter that it is passed to, so a number keeps each reading that it has.
struct Constant {
  Value value;  // where any type will do; nil for a number too large for int
  std::optional<std::int64_t> as_int;
  std::optional<double> as_float;
};

struct Operand {
  enum class Kind : std::uint8_t { dot, variable, constant, nil, function, pipeline };

  Kind kind;
  std::string_view spelling;
  union {
    Slot slot;
    const Constant* constant;
    const Function* function;
    const Pipeline* pipeline;
  };
  std::span<const std::string_view> fields;  // .a.b after it
};

using Command = std::span<const Operand>;

struct Pipeline {
  std::span<const Command> commands;
  std::span<const Slot> variables;  // those before := or =
};

struct Node {
  enum class Kind : std::uint8_t { text, action, if_, with, range, template_, break_, continue_ };

  Kind kind;
  Slot live_slots = 0;            // how many variables are in scope around the body
  std::string_view text;          // the text itself, or the name of the template to call
  const Value* marked = nullptr;  // stands for `text` where that holds holes or secrets
  std::string_view place;         // of a call of a template, for errors
  const Pipeline* pipeline = nullptr;
  std::span<Node> body;
  std::span<Node> otherwise;
  std::span<const Slot> assigned;  // of a range: the outer variables that its body may assign
};

struct Template {
  std::string_view name;
  std::span<Node> body;
  Slot slots = 1;
  const File* file = nullptr;

  bool is_blank() const;
};

// Trees are as large as a chart makes them, so they count as its memory.
std::pmr::memory_resource* arena_resource();

struct File {
  std::string path;  // empty for a string given to `tpl`
  Value source;
  Template main;
  std::vector<Template> definitions;

  std::pmr::monotonic_buffer_resource nodes{arena_resource()};
  std::pmr::forward_list<Constant> constants{&nodes};
};

}  // namespace chartplan::tmpl
