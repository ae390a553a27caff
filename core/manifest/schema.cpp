#include "core/manifest/schema.h"

#include <algorithm>

namespace chartplan::manifest {
namespace {

bool has_word(std::string_view words, std::string_view word) {
  for (std::size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

}  // namespace

const Schema::Field* Schema::find(std::string_view field_name) const {
  const auto found = std::ranges::find_if(fields, [&](const Field& field) {
    return field.name.size() == field_name.size() && field.name[0] == field_name[0] && field.name == field_name;
  });
  return found != fields.end() ? &*found : nullptr;
}

const Schema& Schema::field(std::string_view field_name) const {
  static constexpr Schema undeclared{.type = Type::undeclared};
  if (const Field* declared = find(field_name)) return *declared->schema;
  return is_closed ? undeclared : item();
}

const Schema& Schema::item() const {
  static constexpr Schema any_built_in;
  static constexpr Schema any_custom{.type = Type::custom};
  if (element != nullptr) return *element;
  return is_custom() ? any_custom : any_built_in;
}

bool Schema::is_alternative(std::string_view field_name) const {
  return !field_name.empty() && has_word(alternatives, field_name);
}

std::span<const std::string_view> Schema::key_names() const {
  return {keys.begin(), std::ranges::find(keys, std::string_view())};
}

}  // namespace chartplan::manifest
