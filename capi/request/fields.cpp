#include "capi/request/fields.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "capi/boundary/call.h"
#include "capi/request/json.h"
#include "capi/request/schema_tables.h"
#include "core/base/nearest.h"
#include "core/base/strings.h"

namespace chartplan::capi {
namespace {

using schema::Type;

constexpr schema::Property any_string{.type = Type::string};

static_assert(schema::plan.find("format_version")->default_string == CHARTPLAN_FORMAT_VERSION);

[[noreturn]] void differs_from_schema(std::string field, std::string_view how) {
  throw Error(ErrorCode::internal, concat("the reader of requests ", how), {.field = std::move(field)});
}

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
  const std::optional<FormatVersion> version = parse_format_version(field.string());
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

void Field::expect(Type type) const {
  if (property_.type != type) differs_from_schema(path_, "takes it for another type than the schema's");
}

bool Field::boolean() const {
  expect(Type::boolean);
  if (is_set() && !value_.is_bool()) refuse("must be true or false");
  return is_set() && value_.boolean();
}

std::size_t Field::whole_number() const {
  expect(Type::integer);
  if (!is_set()) return property_.default_integer;
  const std::size_t least = property_.minimum;
  const std::size_t most = property_.maximum;
  const double number = value_.is_number() ? value_.number() : -1;
  if (number != std::floor(number) || number < static_cast<double>(least) || number > static_cast<double>(most)) {
    refuse(concat("must be a whole number from ", least, " to ", most));
  }
  return static_cast<std::size_t>(number);
}

std::string Field::bytes() const {
  expect(Type::string);
  if (is_set() && !value_.is_string()) refuse("must be a string");
  return std::string(value_.string_or(property_.default_string));
}

std::string Field::string() const {
  std::string text = bytes();
  if (text.find('\0') != std::string::npos) refuse("must not hold a NUL character");
  return text;
}

std::vector<std::string> Field::strings() const {
  expect(Type::strings);
  std::vector<std::string> strings;
  for (const Field& item : items()) strings.push_back(item.required().string());
  return strings;
}

std::vector<Field> Field::items() const {
  if (property_.type != Type::strings) expect(Type::objects);
  if (is_set() && !value_.is_list()) refuse("must be a list");
  const schema::Property each{.type = property_.members != nullptr ? Type::object : Type::string,
                              .members = property_.members};
  std::vector<Field> items;
  for (const Value& item : value_.items()) items.emplace_back(item, concat(path_, '[', items.size(), ']'), each);
  return items;
}

std::vector<std::pair<std::string, std::string>> Field::string_pairs() const {
  expect(Type::string_map);
  std::vector<std::pair<std::string, std::string>> pairs;
  if (!is_set()) return pairs;
  if (!value_.is_map()) refuse("must be an object");
  for (const auto& [key, value] : value_.map()) {
    pairs.emplace_back(Field(key, path_, any_string).string(),
                       Field(value, concat(path_, '.', key.string()), any_string).string());
  }
  return pairs;
}

std::size_t Field::index_among(const std::vector<std::string_view>& names) const {
  if (names != choices_of(property_)) differs_from_schema(path_, "has other choices than the schema's");
  const auto found = is_set() && !value_.is_string() ? names.end() : std::ranges::find(names, string());
  if (found == names.end()) refuse(concat("must be one of: ", join(names, ", ")));
  return static_cast<std::size_t>(found - names.begin());
}

Fields::Fields(Field object) : object_(std::move(object)) {
  object_.expect(Type::object);
  if (object_.is_set() && !object_.value().is_map()) object_.refuse("must be an object");
}

Fields Fields::of_request(const char* json, std::string_view name, const schema::Object& request) {
  const Field whole(parse_request(capi::required(json, name), name), std::string(name),
                    {.type = Type::object, .members = &request});
  Fields fields(whole.required());
  fields.is_request_ = true;
  check_format_version(fields["format_version"]);
  return fields;
}

Fields Fields::of_optional_request(const char* json, std::string_view name, const schema::Object& request) {
  return of_request(json == nullptr ? "{}" : json, name, request);
}

Field Fields::operator[](std::string_view name) {
  const schema::Property* property = definition().find(name);
  if (property == nullptr) differs_from_schema(path_of(name), "asks for it, and the schema has no such field");
  read_.push_back(property->name);
  return {object_.value()[name], path_of(name), *property};
}

void Fields::refuse_others() const {
  for (const schema::Property& property : definition().properties) {
    if (!was_read(property.name)) differs_from_schema(path_of(property.name), "leaves out this field of the schema");
  }
  refuse_unread();
}

void Fields::refuse_unread() const {
  if (!object_.is_set()) return;
  for (const auto& [key, value] : object_.value().map()) {
    if (was_read(key.string())) continue;
    const std::string_view nearest = nearest_word(key.string(), read_);
    const bool is_a_slip = !nearest.empty() && edit_distance(key.string(), nearest) <= 2 && nearest.size() > 3;
    Field(value, path_of(key.string()), {})
        .refuse(
            concat("is not a field that can be given here", is_a_slip ? concat("; did you mean ", nearest, '?') : ""));
  }
}

bool Fields::was_read(std::string_view name) const { return std::ranges::find(read_, name) != read_.end(); }

std::string Fields::path_of(std::string_view name) const {
  return is_request_ ? std::string(name) : concat(object_.path(), '.', name);
}

}  // namespace chartplan::capi
