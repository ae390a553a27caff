#include "core/manifest/schema.h"

#include <algorithm>

namespace chartplan::manifest {

const Schema& Schema::field(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found != fields.end() ? *found->schema : item();
}

const Schema& Schema::item() const {
  static constexpr Schema any_built_in;
  static constexpr Schema any_custom{.type = Type::custom};
  if (element != nullptr) return *element;
  return is_custom() ? any_custom : any_built_in;
}

std::span<const std::string_view> Schema::key_names() const {
  return {keys.begin(), std::ranges::find(keys, std::string_view())};
}

}  // namespace chartplan::manifest
