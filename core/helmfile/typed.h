// Between YAML as it was written (core/yaml/written.h) and the values that helmfile's templates see.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/helmfile/passage.h"
#include "core/value/value.h"

namespace chartplan::helmfile {

// What becomes of a key that is no string.
enum class Keys : std::uint8_t {
  refuse,
  refuse_below_top,
  spell,  // as Helm will
};

// A copy that shares no map. No list or map in `written` may be sensitive as a whole.
Value typed(const Value& written, const Place& place, Keys keys);

// A boolean, a number or a time, from the text of one.
Value typed_scalar(std::string_view text);

// The first document of a passage, which must be a map or be empty.
Value read_typed_map(Passage passage, Keys keys);

// What writing a value as YAML and reading it again gives, which is how helmfile copies: 1.0 comes back as 1.
Value copied_through_yaml(const Value& value);

// With an integer for each whole number, since JSON does not tell them apart.
Value with_whole_numbers(const Value& value);

// As helmfile's toYaml. It gives a string of any kind.
Value write_yaml(const Value& value);

// The same content, with the mark of each sensitive list and map moved to the scalars and keys in it.
Value with_marks_on_scalars(const Value& value);

}  // namespace chartplan::helmfile
