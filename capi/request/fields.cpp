#include "capi/request/fields.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "capi/boundary/call.h"
#include "capi/request/json.h"
#include "core/base/strings.h"

namespace chartplan::capi {
namespace {

using FormatVersion = std::pair<unsigned, unsigned>;

std::optional<FormatVersion> parse_format_version(std::string_view text) {
  const auto parse = [](std::string_view digits, unsigned& number) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && end == digits.data() + digits.size();
  };
  const std::vector<std::string_view> parts = split(text, ".");
  FormatVersion version;
  if (parts.size() != 2 || !parse(parts[0], version.first) || !parse(parts[1], version.second)) return std::nullopt;
  return version;
}

void check_format_version(const Field& field) {
  const std::optional<FormatVersion> version = parse_format_version(field.string(CHARTPLAN_FORMAT_VERSION));
  if (!version || version->first == 0) field.refuse("must be a version such as \"" CHARTPLAN_FORMAT_VERSION "\"");
  if (version > parse_format_version(CHARTPLAN_FORMAT_VERSION)) {
    field.refuse("is newer than " CHARTPLAN_FORMAT_VERSION ", the newest that this library reads; upgrade chartplan");
  }
}

}  // namespace

void Field::refuse(std::string problem) const {
  throw Error(ErrorCode::invalid_request, std::move(problem), {.field = path_});
}

const Field& Field::required() const {
  if (!is_set()) refuse("is required");
  return *this;
}

bool Field::boolean() const {
  if (is_set() && !value_.is_bool()) refuse("must be true or false");
  return is_set() && value_.boolean();
}

std::size_t Field::whole_number(std::size_t fallback, std::size_t least, std::size_t most) const {
  if (!is_set()) return fallback;
  const double number = value_.is_number() ? value_.number() : -1;
  if (number != std::floor(number) || number < static_cast<double>(least) || number > static_cast<double>(most)) {
    refuse(concat("must be a whole number from ", least, " to ", most));
  }
  return static_cast<std::size_t>(number);
}

std::string Field::bytes() const {
  if (is_set() && !value_.is_string()) refuse("must be a string");
  return std::string(value_.string_or());
}

std::string Field::string(std::string_view fallback) const {
  std::string text = is_set() ? bytes() : std::string(fallback);
  if (text.find('\0') != std::string::npos) refuse("must not hold a NUL character");
  return text;
}

std::vector<std::string> Field::strings() const {
  std::vector<std::string> strings;
  for (const Field& item : items()) strings.push_back(item.required().string());
  return strings;
}

std::vector<Field> Field::items() const {
  if (is_set() && !value_.is_list()) refuse("must be a list");
  std::vector<Field> items;
  for (const Value& item : value_.items()) items.emplace_back(item, concat(path_, '[', items.size(), ']'));
  return items;
}

std::vector<std::pair<std::string, std::string>> Field::string_pairs() const {
  std::vector<std::pair<std::string, std::string>> pairs;
  if (!is_set()) return pairs;
  if (!value_.is_map()) refuse("must be an object");
  for (const auto& [key, value] : value_.map()) {
    pairs.emplace_back(Field(key, path_).string(), Field(value, concat(path_, '.', key.string())).string());
  }
  return pairs;
}

std::size_t Field::index_among(const std::vector<std::string_view>& names) const {
  const auto found = std::ranges::find(names, string(names.front()));
  if (found == names.end()) refuse(concat("must be one of: ", join(names, ", ")));
  return static_cast<std::size_t>(found - names.begin());
}

Fields::Fields(Field object) : object_(std::move(object)) {
  if (object_.is_set() && !object_.value().is_map()) object_.refuse("must be an object");
}

Fields Fields::of_request(const char* json, std::string_view name) {
  const Field request(parse_request(capi::required(json, name), name), std::string(name));
  Fields fields(request.required());
  fields.is_request_ = true;
  check_format_version(fields["format_version"]);
  return fields;
}

Fields Fields::of_optional_request(const char* json, std::string_view name) {
  return of_request(json == nullptr ? "{}" : json, name);
}

Field Fields::operator[](std::string_view name) {
  known_.push_back(name);
  return {object_.value()[name], path_of(name)};
}

void Fields::refuse_others() const {
  if (!object_.is_set()) return;
  for (const auto& [key, value] : object_.value().map()) {
    if (std::ranges::find(known_, key.string()) == known_.end()) {
      Field(value, path_of(key.string())).refuse("is not a field that can be given here");
    }
  }
}

std::string Fields::path_of(std::string_view name) const {
  return is_request_ ? std::string(name) : concat(object_.path(), '.', name);
}

}  // namespace chartplan::capi
