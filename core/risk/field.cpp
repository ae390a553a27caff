#include "core/risk/field.h"

#include <algorithm>

#include "core/base/numbers.h"
#include "core/manifest/content.h"
#include "core/value/marks.h"

namespace chartplan::risk {

Field::Field(Value value, const manifest::Path& path) : value_(std::move(value)) {
  for (const manifest::Step& step : path) trail_ = trail_.then({step.key, step.index, step.label});
}

Field Field::child(Value value, Step step) const {
  Field field(std::move(value));
  field.trail_ = trail_.then(std::move(step));
  return field;
}

Field Field::operator[](std::string_view key) const { return is_hidden() ? *this : child(value_[key], {.key = key}); }

std::vector<Field> Field::items() const {
  if (is_hidden()) return {*this};
  std::vector<Field> items;
  for (std::size_t index = 0; index < value_.items().size(); ++index) {
    const Value& item = value_.items()[index];
    if (item.is_plain() && item.is_nil()) continue;
    const std::string_view name = item.is_plain() ? manifest::public_string(item["name"]) : "";
    items.push_back(child(item, {.key = name.empty() ? "" : "name", .index = index, .label = name}));
  }
  return items;
}

std::string Field::text() const {
  if (is_absent()) return {};
  return is_hidden() || manifest::is_collection(value_) ? display(value_)
                                                        : manifest::reveal_scalar(value_).value_or("");
}

manifest::Path Field::path() const {
  manifest::Path path;
  for (const Step& step : trail_.steps())
    path.push_back({std::string(step.key.string()), step.index, std::string(step.label.string())});
  return path;
}

std::optional<double> Field::number_or(double if_absent) const {
  if (is_absent()) return if_absent;
  return is_hidden() ? std::nullopt : parse_float(text());
}

}  // namespace chartplan::risk
