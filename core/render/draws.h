// Generated values: where a render gets them, and which ones it used.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan::render {

// Tells one call of a generating function from the others, and survives edits that move it within its file.
struct DrawId {
  std::string file;       // the template file that was being rendered
  std::string origin;     // the innermost template file, where the call is written
  std::string function;   // "now" for every reading of the clock
  std::string arguments;  // a digest. It may come from secrets: keep it in memory, never in a plan.
  int ordinal = 0;        // among the calls that are alike in all of the above

  // Among the calls of this function in these files, whatever their arguments; -1 if an unknown decides. It numbers the
  // label, and is no part of the identity.
  int turn = 0;
  // A digest of whom the loops around the call are at, such as a user's name; empty if nothing names that. It is no
  // part of the identity either, but says which of the alike calls a remembered value belongs to. Keep it in memory
  // only.
  std::string subject = {};

  auto identity() const { return std::tie(file, origin, function, arguments, ordinal); }
  auto operator<=>(const DrawId& other) const { return identity() <=> other.identity(); }
  bool operator==(const DrawId& other) const { return identity() == other.identity(); }

  bool is_clock() const { return function == "now"; }

  // Where the call stands in a render. Unlike the identity, that is the same whether or not its arguments are known.
  using Position = std::tuple<std::string, std::string, std::string, int>;
  Position position() const { return {file, origin, function, turn}; }

  // The position, for people. It is safe to print.
  std::string label() const;

  // What the hole that stands for this draw waits for.
  Source source() const;
};

// The values are plain documents, made of what JSON can hold.
using DrawTable = std::map<DrawId, Value>;

struct Draws {
  enum class Missing : std::uint8_t { leave_hole, generate };

  Missing missing = Missing::generate;  // what to do for a draw that is not remembered
  DrawTable remembered = {};

  // Filled by the render: each draw that it asked for, on any branch. The value is nil where a hole was left.
  DrawTable used = {};
};

}  // namespace chartplan::render
