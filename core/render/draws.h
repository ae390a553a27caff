// Generated values: where a render gets them, and which ones it used.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "core/value/marks.h"
#include "core/value/shared_string.h"
#include "core/value/value.h"

namespace chartplan::render {

// Tells one call of a generating function from the others of the same render.
struct DrawId {
  SharedString file;       // the template file that was being rendered
  SharedString origin;     // the innermost template file, where the call is written
  SharedString function;   // "now" for every reading of the clock
  SharedString arguments;  // a digest. It may come from secrets: keep it in memory, never in a plan.
  int ordinal = 0;         // among the calls that are alike in all of the above

  // Among the calls of this function in these files, whatever their arguments; -1 if an unknown decides. It numbers the
  // label, and is no part of the identity.
  int turn = 0;
  // A digest of whom the loops around the call are at, such as a user's name; empty if nothing names that. It is no
  // part of the identity either, but says which of the alike calls a remembered value belongs to. Keep it in memory
  // only.
  SharedString subject = {};

  auto identity() const { return std::tie(file, origin, function, arguments, ordinal); }
  auto operator<=>(const DrawId& other) const { return identity() <=> other.identity(); }
  bool operator==(const DrawId& other) const { return identity() == other.identity(); }

  bool is_clock() const { return function == "now"; }

  // Where the call stands in a render. Unlike the identity, that is the same whether or not its arguments are known.
  using Position = std::tuple<SharedString, SharedString, SharedString, int>;
  Position position() const { return {file, origin, function, turn}; }

  // The position, for people. It is safe to print.
  std::string label() const;

  // What the hole that stands for this draw waits for.
  Source source() const;
};

// The values are plain documents, made of what JSON can hold: a string, or a map with `Cert` and `Key`.
//
// A value that was recovered from a release may be lost in whole or in part: it is an empty map, or has an empty `Cert`
// or `Key`. A render has a hole there, which is good as an argument of a remembered draw and for nothing else.
using DrawTable = std::map<DrawId, Value>;
bool has_lost_part(const Value& drawn);

// A call as the template made it. Its secrets are revealed.
struct DrawCall {
  Value arguments;                 // a list, with "" for what is lost; nil if they are not known
  std::vector<std::string> names;  // of which its subject is the digest
};

struct Draws {
  enum class Missing : std::uint8_t { leave_hole, generate };

  Missing missing = Missing::generate;  // what to do for a draw that is not remembered
  DrawTable remembered = {};
  // If set, it is asked first for a draw that is not remembered.
  std::function<Value(const DrawId&, const DrawCall&)> stand_in = {};
  // A call in such a position is taken for that other one, and gives the same value.
  std::map<DrawId::Position, DrawId> twins = {};

  // Filled by the render: each draw that it asked for, on any branch. The value is nil where a hole was left.
  DrawTable used = {};
  std::map<DrawId, DrawCall> holes = {};
  std::set<std::uint64_t> lost = {};    // the Source::draw of each that has a lost part
  std::set<SharedString> strings = {};  // that their ids share
};

}  // namespace chartplan::render
