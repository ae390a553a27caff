#include "core/report/schema_lines.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/report/escapes.h"
#include "core/report/phrases.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

constexpr std::size_t widest_field_list = 150;
constexpr std::string_view schema_key = "openAPIV3Schema";

using Steps = std::span<const manifest::Step>;

bool is_in_versions(const manifest::Path& path) {
  return path.size() >= 3 && path[0].key == "spec" && path[1].key == "versions" && path[2].index;
}

// The steps after the root of a schema, if the path leads through one.
std::optional<Steps> steps_in_schema(const manifest::Path& path) {
  const auto root = std::ranges::find(path, schema_key, &manifest::Step::key);
  if (root == path.end() || root + 1 == path.end() || path[0].key != "spec") return std::nullopt;
  return Steps(root + 1, path.end());
}

std::string field_name(std::string_view parent, std::string_view key) {
  return concat(parent, parent.empty() ? "" : ".", printable(key));
}

std::size_t count_fields(const Value& schema) {
  if (!manifest::is_public_map(schema)) return 0;
  const Nesting nesting;
  std::size_t count = count_fields(schema["items"]) + count_fields(schema["additionalProperties"]);
  if (!manifest::is_public_map(schema["properties"])) return count;
  for (const auto& [key, property] : schema["properties"].map()) count += 1 + count_fields(property);
  return count;
}

std::string describe_version(const Value& version) {
  const auto is_set = [&](std::string_view key) { return display(manifest::field_of(version, key)) == "true"; };
  const std::size_t fields = count_fields(manifest::field_of(manifest::field_of(version, "schema"), schema_key));
  return concat("version ", line_text(manifest::field_of(version, "name")), ": ", is_set("served") ? "" : "not ",
                "served", is_set("storage") ? ", stored" : "", is_set("deprecated") ? ", deprecated" : "", ", ",
                count_of(fields, "field"));
}

// "spec.{a, b}" for the fields of one parent, those nearest to the root first.
std::vector<std::string> grouped(const std::set<std::string>& fields) {
  constexpr std::size_t most_siblings = 6;
  std::map<std::pair<std::ptrdiff_t, std::string>, std::vector<std::string>> children;
  for (const std::string& field : fields) {
    const std::size_t name = field.rfind('.') + 1;
    const std::string parent = field.substr(0, name);
    children[{std::ranges::count(parent, '.'), parent}].push_back(field.substr(name));
  }
  std::vector<std::string> groups;
  for (const auto& [parent, names] : children) {
    for (std::size_t at = 0; at < names.size(); at += most_siblings) {
      const auto some = std::span(names).subspan(at, std::min(most_siblings, names.size() - at));
      groups.push_back(parent.second + (some.size() == 1 ? some[0] : concat('{', join(some, ", "), '}')));
    }
  }
  return groups;
}

// What changes in the schema of one version.
class SchemaSummary {
 public:
  void add_column() { ++columns_; }

  void add(const plan::FieldChange& change, Steps steps) {
    std::string field;
    for (; steps.size() > 1; steps = steps.subspan(1)) {
      if (steps[0].key == "properties") {
        steps = steps.subspan(1);
        field = field_name(field, steps[0].key);
        if (steps.size() == 1) {
          fields_for(change.edit).insert(field);
          return;
        }
      } else if (steps[0].key == "items" || steps[0].key == "additionalProperties") {
        field += steps[0].key == "items" ? "[]" : ".*";
      } else {
        break;
      }
    }
    add_keyword(change, field, steps[0].key);
  }

  void write(std::vector<Line>& lines, const std::string& version) const {
    std::set<std::string> required;
    std::set<std::string> optional;
    for (const auto& [field, balance] : required_) {
      if (balance > 0) required.insert(field);
      if (balance < 0 && !removed_.contains(field)) optional.insert(field);
    }
    const std::size_t first = lines.size();
    lines.push_back({Symbol::none, version.empty() ? "schema:" : concat("version ", version, ':')});
    if (descriptions_ > 0) add_comment(lines[first].comment, count_of(descriptions_, "change") + " to descriptions");
    if (columns_ > 0) add_comment(lines[first].comment, count_of(columns_, "change") + " to printer columns");
    const auto add_line = [&](Symbol symbol, std::string_view what, const std::set<std::string>& fields,
                              bool is_whole) {
      if (fields.empty()) return;
      const std::string names = join(grouped(fields), ", ");
      lines.push_back({symbol, concat(indentation(indent_step), count_of(fields.size(), "field"), ' ', what, ": ",
                                      is_whole ? names : clipped(names, widest_field_list))});
    };
    // The first three can break or alter objects that exist, so each is named.
    add_line(Symbol::remove, "removed", removed_, true);
    add_line(Symbol::alert, "newly required", required, true);
    for (const auto& [how, fields] : redefined_) add_line(Symbol::change, how, fields, !is_harmless(how));
    add_line(Symbol::add, "added", added_, false);
    add_line(Symbol::change, "no longer required", optional, false);
    add_line(Symbol::change, "validated differently", validated_, false);
    if (lines.size() == first + 1) lines.pop_back();
  }

 private:
  // Generators add this to every name of a reference, at once.
  static bool is_harmless(std::string_view how) { return how == R"(with default none -> "")"; }

  std::set<std::string>& fields_for(manifest::Edit edit) {
    if (edit == manifest::Edit::change) return redefined_["defined anew"];
    return edit == manifest::Edit::add ? added_ : removed_;
  }

  void add_keyword(const plan::FieldChange& change, const std::string& field, std::string_view keyword) {
    const Value& whole = change.edit == manifest::Edit::remove ? change.before : change.after;
    const std::string subject = field.empty() ? "(root)" : field;
    if (keyword == "description" || keyword == "title" || keyword == "example" || keyword == "externalDocs") {
      ++descriptions_;
    } else if (keyword == "required") {
      add_required(field, change.before, -1);
      add_required(field, change.after, 1);
    } else if (keyword == "properties" && manifest::is_public_map(whole)) {
      for (const auto& [key, property] : whole.map()) fields_for(change.edit).insert(field_name(field, key.string()));
    } else if (keyword == "type" || keyword == "default") {
      const auto side = [](const Value& value) {
        return value.is_nil() ? "none" : flow_text(value, widest_field_list).value_or(std::string(ellipsis));
      };
      redefined_[concat("with ", keyword, ' ', side(change.before), " -> ", side(change.after))].insert(subject);
    } else {
      validated_.insert(subject);
    }
  }

  // A name that only moves within the list is removed once and added once.
  void add_required(const std::string& parent, const Value& names, int sign) {
    if (manifest::is_public_list(names)) {
      for (const Value& name : names.items()) required_[field_name(parent, display(name))] += sign;
    } else if (!names.is_nil()) {
      required_[field_name(parent, display(names))] += sign;
    }
  }

  std::set<std::string> added_;
  std::set<std::string> removed_;
  std::map<std::string, std::set<std::string>> redefined_;  // by how
  std::set<std::string> validated_;
  std::map<std::string, int> required_;
  std::size_t descriptions_ = 0;
  std::size_t columns_ = 0;
};

}  // namespace

bool is_crd(const plan::Identity& identity) {
  return manifest::public_string(identity.kind) == "CustomResourceDefinition";
}

bool is_about_schema(const plan::FieldChange& field) {
  const manifest::Path& path = field.path;
  if (steps_in_schema(path)) return true;
  if (!is_in_versions(path)) return false;
  return path.size() == 3 ? field.edit != manifest::Edit::change : path[3].key == "additionalPrinterColumns";
}

std::vector<Line> lines_of_schema_changes(std::span<const plan::FieldChange* const> fields) {
  std::vector<Line> lines;
  std::map<std::string, SchemaSummary> versions;
  for (const plan::FieldChange* field : fields) {
    const std::string version = is_in_versions(field->path) ? printable(field->path[2].label) : "";
    if (const auto steps = steps_in_schema(field->path)) {
      versions[version].add(*field, *steps);
    } else if (field->path.size() > 3) {
      versions[version].add_column();
    } else if (field->edit == manifest::Edit::add) {
      lines.push_back({Symbol::add, describe_version(field->after)});
    } else {
      lines.push_back({Symbol::remove, describe_version(field->before)});
    }
  }
  for (const auto& [version, summary] : versions) summary.write(lines, version);
  return lines;
}

std::vector<Line> lines_of_new_crd(const Value& crd) {
  const Value spec = manifest::field_of(crd, "spec");
  const Value versions = manifest::field_of(spec, "versions");
  std::vector<Line> lines = {
      {Symbol::add, concat("kind ", line_text(manifest::field_of(manifest::field_of(spec, "names"), "kind")),
                           ", scope ", line_text(manifest::field_of(spec, "scope")))}};
  if (!manifest::is_public_list(versions)) return lines;
  for (const Value& version : versions.items()) lines.push_back({Symbol::add, describe_version(version)});
  return lines;
}

}  // namespace chartplan::report
