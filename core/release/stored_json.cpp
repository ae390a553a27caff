#include "core/release/stored_json.h"

#include <cmath>
#include <limits>

#include "core/base/strings.h"
#include "core/yaml/yaml.h"

namespace chartplan::release {
namespace {

std::string_view major_of(std::string_view version) { return version.substr(0, version.find('.')); }

}  // namespace

StoredJson::StoredJson(Value value, std::string pointer, const Format& format)
    : value_(std::move(value)), pointer_(std::move(pointer)), format_(format) {}

StoredJson StoredJson::open(std::string_view json, const Format& format) {
  Value root;
  try {
    root = yaml::read_json(json, yaml::JsonNumbers::keep_large_integers);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    throw Error(format.fault, concat(format.name, " is not valid JSON"));
  }
  StoredJson document(std::move(root), "", format);
  const std::string version = document["format_version"].text();
  const std::string_view major = major_of(version);
  if (major.empty() || major.find_first_not_of("0123456789") != std::string_view::npos) {
    document["format_version"].reject("a version");
  }
  if (major != major_of(format.version)) {
    throw Error(format.fault,
                concat(format.name, " has format version ", major, ", and this chartplan reads only version ",
                       major_of(format.version), "; use a newer chartplan"));
  }
  return document;
}

StoredJson StoredJson::operator[](std::string_view key) const {
  return {map()[key], concat(pointer_, '/', key), format_};
}

std::string StoredJson::text() const {
  if (!value_.is_string()) reject("a string");
  return std::string(value_.string());
}

int StoredJson::integer() const {
  const double number = value_.is_number() ? value_.number() : 0.5;
  if (number != std::trunc(number) || std::abs(number) >= std::numeric_limits<int>::max()) reject("an integer");
  return static_cast<int>(number);
}

bool StoredJson::flag() const {
  if (!value_.is_bool()) reject("true or false");
  return value_.boolean();
}

const Value& StoredJson::map() const {
  if (!value_.is_map()) reject("an object");
  return value_;
}

std::vector<StoredJson> StoredJson::items() const {
  if (!value_.is_list()) reject("an array");
  std::vector<StoredJson> items;
  for (const Value& item : value_.list()) items.push_back({item, concat(pointer_, '/', items.size()), format_});
  return items;
}

std::vector<std::string> StoredJson::texts() const {
  return each([](const StoredJson& item) { return item.text(); });
}

void StoredJson::reject(std::string_view expected) const {
  throw Error(format_.fault,
              concat(format_.name, " is damaged: ", pointer_.empty() ? "it" : pointer_, " must be ", expected));
}

Value list_of(const std::vector<std::string>& texts) { return Value::of_list({texts.begin(), texts.end()}); }

std::string write_stored(const Value& document) { return yaml::write_json(document, {.escape_html = false}); }

}  // namespace chartplan::release
