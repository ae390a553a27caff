// An explanation as JSON and as text.
#include <algorithm>

#include "core/base/strings.h"
#include "core/explain/explain.h"
#include "core/manifest/content.h"
#include "core/plan/names.h"
#include "core/release/stored_json.h"
#include "core/report/escapes.h"
#include "core/value/rewrite.h"
#include "core/yaml/yaml.h"

namespace chartplan::explain {
namespace {

using chart::Origin;

constexpr auto origin_names = plan::spelled("unset", "default", "file", "flag", "release");

Value line_or_null(int line) { return line == 0 ? Value() : Value::of_int(line); }

std::vector<Value::Entry> with_value(std::vector<Value::Entry> members, const Redacted& value) {
  const Marks marks = marks_of(value);
  members.insert(members.end(), {{"value", value.plain()}, {"unknown", marks.holes}, {"sensitive", marks.secrets}});
  return members;
}

Value write_dependency(const Dependency& it) {
  const Value origin = Value::of_map({{"kind", origin_names.at(static_cast<std::size_t>(it.origin.kind))},
                                      {"name", it.origin.name},
                                      {"line", line_or_null(it.origin.line)}});
  return Value::of_map(with_value({{"name", it.name}, {"set_by", origin}, {"switch", it.is_switch}}, it.value));
}

Value write_source(const Source& it) {
  return Value::of_map({{"kind", plan::spelling_of(it.kind)}, {"name", it.name}});
}

Value with_labels(const Value& value) {
  const auto inside = [](auto /*place*/, const Value& child) { return with_labels(child); };
  if (!value.is_plain()) return display(value);
  if (value.is_map()) return rewrite_entries(value, inside);
  return value.is_list() ? rewrite_items(value, inside) : value;
}

std::string one_line(const Value& value) {
  constexpr std::size_t longest = 160;
  const bool is_hidden = value.is_sensitive() || value.is_unknown();
  const std::string text = is_hidden ? display(value) : yaml::write_json(with_labels(value), {.escape_html = false});
  return text.size() > longest ? text.substr(0, text.find_last_of(" ,\"", longest) + 1).substr(0, longest) + "..."
                               : text;
}

std::string place_of(const std::string& file, int line) { return line == 0 ? file : concat(file, ':', line); }

std::string describe(const Origin& origin) {
  if (origin.kind == Origin::Kind::release) return concat("reused from ", origin.name);
  if (origin.kind != Origin::Kind::default_) return place_of(origin.name, origin.line);
  return origin.name.empty() ? "the chart's default"
                             : concat("the chart's default, ", place_of(origin.name, origin.line));
}

std::string describe(const Source& source) {
  if (source.kind == Source::Kind::chart) return "the chart";
  if (source.kind == Source::Kind::cluster) return concat("the cluster (", source.name, ')');
  return source.kind == Source::Kind::input ? source.name : concat("generated value ", source.name);
}

void add_section(std::string& text, std::string_view heading, const std::vector<std::string>& lines) {
  if (!lines.empty()) append(text, '\n', heading, '\n');
  for (const std::string& line : lines) append(text, "  ", report::printable(line), '\n');
}

std::vector<std::string> lines_of(const std::vector<Dependency>& values, bool are_switches) {
  constexpr std::size_t widest = 48;
  const auto setting = [](const Dependency& it) { return concat(it.name, " = ", one_line(it.value)); };
  std::vector<const Dependency*> chosen;
  std::size_t width = 0;
  for (const Dependency& it : values) {
    if (it.is_switch != are_switches || it.origin.kind == Origin::Kind::unset) continue;
    chosen.push_back(&it);
    width = std::min(widest, std::max(width, setting(it).size()));
  }
  std::vector<std::string> lines;
  for (const Dependency* it : chosen) {
    std::string line = setting(*it);
    line.resize(std::max(line.size(), width), ' ');
    lines.push_back(concat(line, "  ", describe(it->origin)));
  }
  return lines;
}

std::vector<std::string> lines_of(const std::vector<Source>& sources) {
  std::vector<std::string> lines;
  for (const Source& source : sources) lines.push_back(describe(source));
  return lines;
}

}  // namespace

std::vector<Value::Entry> members_of(const Explanation& explanation) {
  const auto write_line = [](const tmpl::Line& it) {
    return Value::of_map({{"file", it.file}, {"line", line_or_null(it.number)}});
  };
  return with_value({{"object", explanation.object},
                     {"pointer", manifest::pointer_of(explanation.path)},
                     {"waits_for", release::list_of(sources_of(explanation.value), write_source)},
                     {"values", release::list_of(explanation.values, write_dependency)},
                     {"complete", explanation.is_complete},
                     {"written_by", release::list_of(explanation.written_by, write_line)},
                     {"because", release::list_of(explanation.because, write_source)}},
                    explanation.value);
}

std::string text_of(const Explanation& explanation) {
  std::string text;
  add_section(text, report::printable(explanation.object),
              {concat(manifest::describe(explanation.path), ": ", one_line(explanation.value))});
  std::vector<std::string> writers;
  for (const tmpl::Line& line : explanation.written_by) writers.push_back(place_of(line.file, line.number));
  std::vector<std::string> unset;
  for (const Dependency& it : explanation.values) {
    if (it.origin.kind == Origin::Kind::unset) unset.push_back(it.name);
  }
  add_section(text, "Written by", writers);
  add_section(text, "Depends on", lines_of(explanation.values, /*are_switches=*/false));
  add_section(text, "Is there because of", lines_of(explanation.values, /*are_switches=*/true));
  add_section(text, "Would depend on these, which are not set", unset);
  add_section(text, "Waits for", lines_of(sources_of(explanation.value)));
  add_section(text, "Changes in this upgrade because of", lines_of(explanation.because));
  if (!explanation.is_complete) {
    text += "\nIt may depend on more values: the search reached a limit.\n";
  } else if (explanation.values.empty()) {
    text += "\nIt depends on no value.\n";
  }
  return text.substr(1);
}

}  // namespace chartplan::explain
