// Whether a value is one that a plan's picture of it allows.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/value/marks.h"
#include "core/value/text.h"
#include "core/value/value.h"

namespace chartplan::manifest {

// Safe to show.
struct Disagreement {
  std::string pointer;
  std::string planned;  // a short description, such as `"v1"`, `a list` or `nothing`
  std::string actual;
};

// `planned` comes from a Plan. `actual` has no holes, and is compared by its real content.
std::optional<Disagreement> find_disagreement(const Value& planned, const Value& actual);

// That lets a gap stand for anything. This gives the pointer of a field where `picture`, which may have gaps of its
// own, shows text that `planned` does not. A hole that waits for a source that `is_excused` may stand for any text.
using SourceTest = std::function<bool(const Source&)>;
std::optional<std::string> find_new_text(const Value& planned, const Value& picture, const SourceTest& is_excused = {});

// Whether `text` is the known bytes of `pattern`, with anything in its gaps.
bool fits_exactly(const Text& pattern, std::string_view text);

}  // namespace chartplan::manifest
