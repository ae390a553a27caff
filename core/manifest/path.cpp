#include "core/manifest/path.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/value/pointer.h"

namespace chartplan::manifest {
namespace {

bool is_bare_key(std::string_view key) {
  return !key.empty() && std::ranges::all_of(key, [](char c) { return is_alnum(c) || c == '_' || c == '-'; });
}

}  // namespace

std::string pointer_of(const Path& path) {
  std::string pointer;
  for (const Step& step : path) append_to_pointer(pointer, step.index ? std::to_string(*step.index) : step.key);
  return pointer;
}

bool is_same_place(const Step& a, const Step& b) {
  if (!a.index || !b.index) return a == b;
  // An index may count in the old list or in the new, so it decides only where an item has no name.
  return !a.key.empty() && a.key == b.key ? a.label == b.label : a.index == b.index;
}

bool overlaps(const Path& a, const Path& b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b, is_same_place);
  return in_a == a.end() || in_b == b.end();
}

std::string describe(const Path& path) {
  std::string text;
  for (const Step& step : path) {
    if (step.index && step.key.empty()) {
      append(text, '[', *step.index, ']');
    } else if (step.index) {
      append(text, '[', step.key, '=', step.label, ']');
    } else if (is_bare_key(step.key)) {
      append(text, text.empty() ? "" : ".", step.key);
    } else {
      append(text, "[\"", step.key, "\"]");
    }
  }
  return text;
}

}  // namespace chartplan::manifest
