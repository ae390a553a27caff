// Lets code that knows nothing of marks work on marked values: a word stands in for each hole and secret, and is
// swapped back in the result. The word needs no quoting in YAML, JSON or Go, and is in none of the values given.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/value/text.h"

namespace chartplan {

enum class View : std::uint8_t {
  real,   // words for holes; secrets are themselves
  shown,  // words for holes and for secrets
};

// What stands in for a map with an entry that may be absent.
enum class OpenEntries : std::uint8_t {
  blur,  // one word for the whole map
  keep,  // the map, as if the entry were there: for text that is read back
};

class Tokens {
 public:
  Tokens(std::span<const Value> values, View view, OpenEntries open_entries = OpenEntries::blur);

  Value substitute(const Value& value);  // a plain copy
  std::string substitute(const Text& text);
  std::string token_for(Ref<const Hole> hole);  // null for a mask

  bool appears_in(std::string_view bytes) const { return bytes.find(prefix_) != std::string_view::npos; }
  Text restore(std::string_view bytes) const;

 private:
  bool is_taken(const Value& value) const;

  View view_;
  OpenEntries open_entries_;
  std::string prefix_;
  std::vector<Ref<const Hole>> holes_;
};

// Runs `compute`, which makes a string of plain values, once for each view that the values have. `carry` gives the hole
// that stands in the result for one that stood in the values.
Value compute_with_tokens(std::span<const Value> values, const std::function<Value(std::span<const Value>)>& compute,
                          const std::function<Ref<const Hole>(const Hole&)>& carry,
                          OpenEntries open_entries = OpenEntries::blur);

// The hole for what %v prints of `hole`.
Ref<const Hole> printed(const Hole& hole);

// The same text in another form, which is empty only if that is.
NewHole reprinted(std::string_view operation, const Hole& hole);

// As %v, of any value.
Value print_marked(const Value& value);

}  // namespace chartplan
