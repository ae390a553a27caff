// Values as lines that read like YAML, with labels for holes and secrets, and comments on where holes come from.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/report/outline.h"
#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan::report {

constexpr std::size_t indent_step = 2;
std::string indentation(std::size_t columns);

// "1 line", "2 lines"
std::string count_of(std::size_t count, std::string_view noun);

// The first few by name.
std::string describe_sources(std::span<const Source> sources);

// What the holes of a value wait for, or "" if it has none.
std::string origin_comment(const Value& value);

// A string, known at least in part, that has a line break where it can be shown.
bool is_block_text(const Value& value);

// Anything but block text, or a list or map with something to show.
bool fits_on_line(const Value& value);
std::string line_text(const Value& value);

// What leads up to a value: "key:" for an entry of a map. For an item of a list it is "-".
std::string lead_of_key(std::string_view key);
constexpr std::string_view item_lead = "-";

// Puts the dash on the first line of an item that has several.
void mark_as_item(Line& line, std::size_t indent);

// Those that say what a map is about, such as `name`, come first. None unless it is a map.
std::vector<const Map::Entry*> entries_of(const Value& value);

// As in "{a: 1, b: [x, y]}". Unset for block text, and for a list or map that takes more than that width.
std::optional<std::string> flow_text(const Value& value, std::size_t width);

// `lead` is empty for a whole object.
void add_value(std::vector<Line>& lines, Symbol symbol, std::size_t indent, std::string_view lead, const Value& value);

// How many lines add_value() gives for a whole object, at a fraction of the cost.
std::size_t count_lines_of(const Value& value);

}  // namespace chartplan::report
