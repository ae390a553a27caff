#include "core/chart/metadata.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/semver.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/chart/fields.h"
#include "core/value/print.h"

namespace chartplan::chart {
namespace {

// Each struct names its fields once, for reading and for writing. Helm cleans all text but the `verbatim`.
void each_field(auto& maintainer, auto& visit, const Maintainer* /*type*/) {
  visit("name", maintainer.name);
  visit("email", maintainer.email);
  visit("url", maintainer.url);
}

void each_field(auto& dependency, auto& visit, const Dependency* /*type*/) {
  visit("name", dependency.name);
  visit("version", dependency.version);
  visit("repository", dependency.repository);
  visit("condition", dependency.condition);
  visit("tags", dependency.tags);
  visit("enabled", dependency.enabled);
  visit("import-values", dependency.import_values);
  visit.verbatim("alias", dependency.alias);
}

void each_field(auto& metadata, auto& visit, const Metadata* /*type*/) {
  visit("name", metadata.name);
  visit("home", metadata.home);
  visit("sources", metadata.sources);
  visit.verbatim("version", metadata.version);
  visit("description", metadata.description);
  visit("keywords", metadata.keywords);
  visit("maintainers", metadata.maintainers);
  visit("icon", metadata.icon);
  visit.verbatim("apiVersion", metadata.api_version);
  visit("condition", metadata.condition);
  visit("tags", metadata.tags);
  visit("appVersion", metadata.app_version);
  visit("deprecated", metadata.deprecated);
  visit.verbatim("annotations", metadata.annotations);
  visit("kubeVersion", metadata.kube_version);
  visit("dependencies", metadata.dependencies);
  visit.verbatim("type", metadata.type);
}

template <typename T>
concept Struct = std::same_as<T, Maintainer> || std::same_as<T, Dependency> || std::same_as<T, Metadata>;

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const utf8::Rune rune = utf8::first(text);
    if (utf8::is_space(rune.code)) {
      out += ' ';
    } else if (utf8::is_print(rune.code)) {
      utf8::append(out, rune.code);
    }
    text.remove_prefix(rune.size);
  }
  return out;
}

class FieldReader {
 public:
  FieldReader(const Value& value, std::string place, bool cleans = true)
      : value_(value), place_(std::move(place)), cleans_(cleans) {}

  void operator()(std::string_view name, auto& field) const { read_field(name, field, true); }
  void verbatim(std::string_view name, auto& field) const { read_field(name, field, false); }

  void read(Struct auto& fields) const {
    expect(value_.is_map(), "a map");
    each_field(fields, *this, &fields);
  }
  void read(std::string& text) const {
    const auto scalar = scalar_text(value_);
    expect(scalar.has_value(), "a string");
    text = cleans_ ? printable(scalar.value_or("")) : scalar.value_or("");
  }
  void read(bool& flag) const {
    expect(value_.is_bool(), "true or false");
    flag = value_.boolean();
  }
  void read(Value& any) const { any = value_; }
  void read(std::map<std::string, std::string>& entries) const {
    expect(value_.is_map(), "a map");
    for (const auto& [key, value] : value_.map()) {
      FieldReader(value, concat(place_, '.', key.string()), cleans_).read(entries[std::string(key.string())]);
    }
  }
  template <typename Item>
  void read(std::vector<Item>& items) const {
    expect(value_.is_list(), "a list");
    items.assign(value_.list().size(), {});
    for (std::size_t i = 0; i < items.size(); ++i) {
      FieldReader(value_.list()[i], concat(place_, '[', i, ']')).read(items[i]);
    }
  }
  template <typename Field>
  void read(std::optional<Field>& field) const {
    read(field.emplace());
  }

 private:
  void read_field(std::string_view name, auto& field, bool cleans) const {
    const Value& value = field_of(value_, name);
    if (!value.is_nil()) FieldReader(value, concat(place_, place_.empty() ? "" : ".", name), cleans).read(field);
  }

  void expect(bool holds, std::string_view kind) const {
    if (holds) return;
    throw Error(ErrorCode::chart, concat(place_.empty() ? "the document" : concat('`', place_, '`'), " must be ", kind,
                                         ", not ", describe_kind(value_)));
  }

  const Value& value_;
  std::string place_;
  bool cleans_;
};

class FieldWriter {
 public:
  void operator()(std::string_view name, const auto& field) {
    if (!is_empty(field)) entries_.push_back({name, write(field)});
  }
  void verbatim(std::string_view name, const auto& field) { (*this)(name, field); }

  static Value write(const Struct auto& fields) {
    FieldWriter writer;
    each_field(fields, writer, &fields);
    return Value::of_map(std::move(writer.entries_));
  }

 private:
  static Value write(const std::string& text) { return text; }
  static Value write(bool flag) { return flag; }
  static Value write(const Value& any) { return deep_copy(any); }
  static Value write(const std::map<std::string, std::string>& entries) {
    const Value map = Value::of_map();
    for (const auto& [key, text] : entries) map.map().set(key, text);
    return map;
  }
  template <typename Item>
  static Value write(const std::vector<Item>& items) {
    std::vector<Value> values;
    values.reserve(items.size());
    for (const Item& item : items) values.push_back(write(item));
    return Value::of_list(std::move(values));
  }
  static Value write(const std::optional<std::vector<Dependency>>& items) { return items ? write(*items) : Value(); }

  static bool is_empty(bool flag) { return !flag; }
  static bool is_empty(const std::optional<std::vector<Dependency>>& items) { return !items; }
  static bool is_empty(const auto& collection) { return collection.empty(); }

  std::vector<Value::Entry> entries_;
};

void require_metadata(bool holds, const auto&... fault) {
  if (!holds) throw Error(ErrorCode::chart, concat(fault...));
}

void check_dependencies(const std::vector<Dependency>& dependencies) {
  std::set<std::string_view> names;
  for (const Dependency& dependency : dependencies) {
    require_metadata(std::ranges::all_of(dependency.alias, [](char c) { return is_alnum(c) || c == '_' || c == '-'; }),
                     "the alias ", go_quote(dependency.alias), " may hold only letters, digits, `_` and `-`");
    const std::string& name = dependency.alias.empty() ? dependency.name : dependency.alias;
    require_metadata(names.insert(name).second, "two dependencies have the name or alias ", go_quote(name));
  }
}

}  // namespace

void read_metadata(const Value& document, Metadata& metadata) {
  if (!document.is_nil()) FieldReader(document, "").read(metadata);
}

void check_metadata(const Metadata& metadata) {
  const std::string& name = metadata.name;
  require_metadata(!name.empty(), "`name` is required");
  require_metadata(name != "." && name != ".." && !contains(name, "/"), "the name ", go_quote(name), " is a path");
  require_metadata(!metadata.version.empty(), "`version` is required");
  require_metadata(semver::parse_version(metadata.version).has_value(), "the version ", go_quote(metadata.version),
                   " is not a semantic version");
  require_metadata(metadata.type.empty() || metadata.type == "application" || metadata.is_library(),
                   "`type` must be application or library");
  if (metadata.dependencies) check_dependencies(*metadata.dependencies);
}

Value to_document(const Metadata& metadata) { return FieldWriter::write(metadata); }

}  // namespace chartplan::chart
