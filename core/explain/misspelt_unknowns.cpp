#include "core/explain/misspelt_unknowns.h"

#include "core/base/nearest.h"
#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/value/marks.h"
#include "core/value/pointer.h"

namespace chartplan::explain {
namespace {

// Empty if the defaults have that key, or none like it.
std::string_view key_meant_by(std::string_view pointer, const Value& defaults) {
  const std::size_t slash = pointer.rfind('/');
  if (slash == std::string_view::npos || find_pointer(defaults, pointer) != nullptr) return "";
  const Value* parent = find_pointer(defaults, pointer.substr(0, slash));
  if (parent == nullptr || !parent->is_map()) return "";
  const std::string_view written = pointer.substr(slash + 1);
  for (const auto& [key, value] : parent->map()) {
    if (key.string().size() > 3 && edit_distance(written, key.string()) <= 2) return key.string();
  }
  return "";
}

}  // namespace

Error with_misspelt_unknowns(const Error& error, const render::Inputs& inputs) {
  const bool is_the_charts = error.code() == ErrorCode::template_execution || error.code() == ErrorCode::schema;
  if (!is_the_charts || !inputs.chart || !has_holes(inputs.values)) return error;
  const Value defaults = chart::defaults_of(*inputs.chart, *inputs.helm);
  std::string message = error.message();
  for (const MarkedField& field : marked_fields(inputs.values)) {
    const std::string_view meant = field.value.is_unknown() ? key_meant_by(field.pointer, defaults) : "";
    if (meant.empty()) continue;
    append(message, "\nThe chart has no default for the unknown ", sources_of(field.value).front().name,
           ". Did you mean the key `", meant, "`?");
  }
  return error.with_message(std::move(message));
}

}  // namespace chartplan::explain
