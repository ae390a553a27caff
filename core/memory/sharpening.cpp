#include "core/memory/sharpening.h"

#include <algorithm>
#include <iterator>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/memory/probes.h"
#include "core/value/pointer.h"

namespace chartplan::memory {
namespace {

void add_fields_with(const Value& drawn, const Value& value, const Landing& at, std::vector<Landing>& found) {
  const Nesting nesting;
  if (const auto text = manifest::reveal_scalar(value); text && is_written_in(drawn, *text)) found.push_back(at);
  const auto look_in = [&](std::string_view step, std::string_view part, const Value& child) {
    Landing inner = at;
    append_to_pointer(inner.place.field, step);
    append_to_pointer(inner.pointer, part);
    add_fields_with(drawn, child, inner, found);
  };
  for (std::size_t index = 0; const Value& item : value.items()) look_in(step_to(item), concat(index++), item);
  if (!value.is_map()) return;
  for (const auto& [key, child] : value.map()) look_in(key.string(), key.string(), child);
}

}  // namespace

bool names_a_collection(const Landing& landing, const Fields& fields) {
  const std::span<const Value> values = fields.at(landing.place);
  return values.size() == 1 && (values[0].is_map() || values[0].is_list());
}

std::vector<Landing> sharpen(const Landing& landing, const Value& drawn, const Fields& fields) {
  std::vector<Landing> found;
  if (names_a_collection(landing, fields)) add_fields_with(drawn, fields.at(landing.place)[0], landing, found);
  if (found.empty()) found.push_back(landing);
  return found;
}

std::vector<Landing> sharpen(const std::vector<Landing>& landings, const Value& drawn, const Fields& fields) {
  std::vector<Landing> all;
  for (const Landing& landing : landings) std::ranges::move(sharpen(landing, drawn, fields), std::back_inserter(all));
  return all;
}

}  // namespace chartplan::memory
