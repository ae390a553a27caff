// Unknown and sensitive values, for code that carries them without computing on them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/value/value.h"

namespace chartplan {

// The type that a user declares for an unknown input.
enum class UnknownType : std::uint8_t { string, string_or_empty, boolean, number, list, map, any };

// Something that a hole waits for, or that made a field change. Only the second can be the chart.
struct Source {
  enum class Kind : std::uint8_t { input, draw, clock, cluster, chart };

  Kind kind;
  std::string name;  // a value's path, a draw's label, what is read from the cluster, or a chart's name; safe to print
  // Which draw it is, since several can have one label. This may come from secrets, so redact() takes it out.
  std::uint64_t draw = 0;

  auto operator<=>(const Source&) const = default;
};

Value make_unknown(Source source, UnknownType type);

// An unknown computed from `inputs` by `operation`: it waits for all that they wait for, and is sensitive if any is.
// The same operation and inputs give the same hole. Like an input, it is taken to stay in the YAML value that it is
// written into, and to share no map: what a template computes needs NewHole.
Value derive_unknown(std::string_view operation, std::span<const Value> inputs, UnknownType type = UnknownType::any);

// The kind that the value will have once it is known: `string` for a marked string, and `unknown` if that is open.
Kind eventual_kind(const Value& value);

// These look through lists and maps.
struct Marks {
  bool holes = false;
  bool secrets = false;  // holes that will be sensitive count too

  bool any() const { return holes || secrets; }
};
Marks marks_of(const Value& value);
inline bool has_holes(const Value& value) { return marks_of(value).holes; }
inline bool has_secrets(const Value& value) { return marks_of(value).secrets; }
std::vector<Source> sources_of(const Value& value);  // sorted, each once

// A copy in which every scalar and hole is sensitive. Keys and the lengths of lists stay public.
Value mark_sensitive(const Value& value);

// The content with no sensitive mark left: for installing, comparing and storing in a release, never for showing.
// Holes stay.
Value reveal(const Value& value);

// Text that is safe to show: as %v prints, with these in place of holes and secrets. A hole that will be sensitive
// shows as unknown.
constexpr std::string_view unknown_label = "(known after apply)";
constexpr std::string_view sensitive_label = "(sensitive)";
std::string display(const Value& value);

}  // namespace chartplan
