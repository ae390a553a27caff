#include "core/report/value_lines.h"

#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/line_diff.h"
#include "core/report/escapes.h"
#include "core/value/text.h"
#include "core/yaml/yaml.h"

namespace chartplan::report {
namespace {

constexpr std::size_t deepest_indent = 200;  // or deep nesting would make a report of quadratic size
constexpr std::size_t most_sources_named = 3;

// These say what a map is about, so they come first.
constexpr std::array<std::string_view, 5> leading_keys = {"apiVersion", "kind", "metadata", "name", "namespace"};

bool needs_quotes(std::string_view text) {
  constexpr std::string_view indicators = " !\"#%&'*,>@[]`{|}";
  if (text.empty() || contains(indicators, text.substr(0, 1)) || text.back() == ' ' || text.back() == ':') return true;
  return text == "-" || text.starts_with("- ") || contains(text, ": ") || contains(text, " #") ||
         contains(text, " -> ") || !yaml::reads_as_string(text);
}

// Nearly every key and most values are of this kind, which needs none of the checks below.
bool is_simple_word(std::string_view text) {
  const auto is_word_byte = [](char c) { return is_alnum(c) || c == '-' || c == '.' || c == '/' || c == '_'; };
  return !text.empty() && is_alpha(text[0]) && std::ranges::all_of(text, is_word_byte) && yaml::reads_as_string(text);
}

std::string in_quotes(std::string_view text) {
  return concat('"', printable(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"")), '"');
}

std::string string_text(std::string_view text, bool has_labels) {
  if (is_simple_word(text)) return std::string(text);
  // Quotes tell a string that merely reads like a label from the real thing.
  const bool imitates_label = !has_labels && (contains(text, sensitive_label) || contains(text, unknown_label));
  std::string shown = printable(text);
  if (shown.size() == text.size() && !imitates_label && !needs_quotes(text)) return shown;
  return in_quotes(text);
}

std::string describe_source(const Source& source) {
  switch (source.kind) {
    case Source::Kind::draw: return concat("generated value ", source.name);
    case Source::Kind::clock: return "the clock";
    case Source::Kind::cluster: return concat("the cluster (", source.name, ')');
    case Source::Kind::chart: return "the chart";
    case Source::Kind::input: break;
  }
  return source.name;
}

void add_block_text(std::vector<Line>& lines, Symbol symbol, std::size_t indent, std::string_view lead,
                    const Value& value) {
  const std::string text = display(value);
  lines.push_back(
      {symbol, concat(indentation(indent), lead, text.ends_with('\n') ? " |" : " |-"), origin_comment(value)});
  const std::string margin = indentation(indent + indent_step);
  for (const std::string_view part : manifest::lines_of(text)) lines.push_back({symbol, margin + printable(part)});
}

}  // namespace

std::string indentation(std::size_t columns) {
  std::string spaces(std::min(columns, deepest_indent), ' ');
  return spaces;
}

std::string count_of(std::size_t count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

std::string describe_sources(std::span<const Source> sources) {
  std::vector<std::string> names;
  for (const Source& source : sources) {
    std::string name = describe_source(source);
    if (names.empty() || names.back() != name) names.push_back(std::move(name));
  }
  const std::size_t unnamed = names.size() > most_sources_named + 1 ? names.size() - most_sources_named : 0;
  names.resize(names.size() - unnamed);
  return printable(concat(join(names, ", "), unnamed > 0 ? concat(" and ", unnamed, " more") : ""));
}

std::string origin_comment(const Value& value) {
  const Marks marks = marks_of(value);
  if (!marks.holes) return "";
  const std::vector<Source> sources = sources_of(value);
  std::vector<std::string> parts;
  if (marks.secrets && value.is_unknown()) parts.emplace_back("sensitive");
  if (!sources.empty()) parts.push_back("from " + describe_sources(sources));
  return join(parts, ", ");
}

bool is_block_text(const Value& value) {
  if (value.is_sensitive()) return false;
  if (value.is_string()) return contains(value.string(), "\n");
  return value.kind() == Kind::marked && contains(shown_text(value).bytes, "\n");
}

bool fits_on_line(const Value& value) {
  if (manifest::is_public_map(value)) return value.map().empty();
  if (manifest::is_public_list(value)) return value.list().empty();
  return !is_block_text(value);
}

std::string line_text(const Value& value) {
  if (value.is_unknown()) return std::string(unknown_label);
  if (value.is_sensitive()) return std::string(sensitive_label);
  if (!value.is_plain()) return string_text(display(value), true);
  if (value.is_string()) return string_text(value.string(), false);
  if (value.is_map()) return "{}";
  if (value.is_list()) return "[]";
  return manifest::reveal_scalar(value).value_or("null");
}

std::string lead_of_key(std::string_view key) { return string_text(key, false) + ':'; }

void mark_as_item(Line& line, std::size_t indent) {
  if (indent + indent_step <= deepest_indent) line.text[indent] = '-';
}

std::vector<const Map::Entry*> entries_of(const Value& value) {
  std::vector<const Map::Entry*> entries;
  if (!value.is_map()) return entries;
  for (const Map::Entry& entry : value.map()) entries.push_back(&entry);
  std::ranges::stable_sort(entries, {}, [](const Map::Entry* entry) {
    return std::ranges::find(leading_keys, entry->key.string()) - leading_keys.begin();
  });
  return entries;
}

std::optional<std::string> flow_text(const Value& value, std::size_t width) {
  if (is_block_text(value)) return std::nullopt;
  if (fits_on_line(value)) return line_text(value);
  const Nesting nesting;
  std::string text;
  const auto add = [&](std::string_view lead, const Value& part) {
    append(text, text.empty() ? "" : ", ", lead);
    std::optional<std::string> shown =
        text.size() + 2 < width ? flow_text(part, width - text.size() - 2) : std::nullopt;
    if (!shown) return false;
    const bool is_ambiguous = !manifest::is_collection(part) && !shown->starts_with('"') &&
                              shown->find_first_of(",[]{}") != std::string::npos;
    text += is_ambiguous ? in_quotes(display(part)) : *shown;
    return text.size() + 2 <= width;
  };
  for (const Map::Entry* entry : entries_of(value)) {
    if (!add(lead_of_key(entry->key.string()) + ' ', entry->value)) return std::nullopt;
  }
  for (const Value& item : value.items()) {
    if (!add("", item)) return std::nullopt;
  }
  return value.is_map() ? concat('{', text, '}') : concat('[', text, ']');
}

void add_value(std::vector<Line>& lines, Symbol symbol, std::size_t indent, std::string_view lead, const Value& value) {
  if (fits_on_line(value)) {
    lines.push_back(
        {symbol, concat(indentation(indent), lead, lead.empty() ? "" : " ", line_text(value)), origin_comment(value)});
    return;
  }
  if (is_block_text(value)) {
    add_block_text(lines, symbol, indent, lead, value);
    return;
  }
  const Nesting nesting;
  if (!lead.empty() && lead != item_lead) lines.push_back({symbol, concat(indentation(indent), lead)});
  const std::size_t first = lines.size();
  const std::size_t inner = lead.empty() ? indent : indent + indent_step;
  for (const Map::Entry* entry : entries_of(value)) {
    add_value(lines, symbol, inner, lead_of_key(entry->key.string()), entry->value);
  }
  for (const Value& item : value.items()) add_value(lines, symbol, inner, item_lead, item);
  if (lead == item_lead) mark_as_item(lines[first], indent);
}

std::size_t count_lines_of(const Value& value) {
  if (fits_on_line(value)) return 1;
  if (is_block_text(value)) return 1 + manifest::lines_of(display(value)).size();
  const Nesting nesting;
  std::size_t count = 0;
  for (const Value& item : value.items()) count += count_lines_of(item);
  if (!value.is_map()) return count;
  for (const auto& [key, entry] : value.map()) {
    const bool has_heading = manifest::is_collection(entry) && !fits_on_line(entry);
    count += count_lines_of(entry) + (has_heading ? 1 : 0);
  }
  return count;
}

}  // namespace chartplan::report
