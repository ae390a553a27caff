#include "core/yaml/events.h"

#include <algorithm>
#include <new>

#include "core/base/budget.h"
#include "core/base/strings.h"

namespace chartplan::yaml {
namespace {

std::string_view view_of(const yaml_char_t* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }

Location location_of(const yaml_mark_t& mark) {
  return {.line = static_cast<int>(mark.line + 1), .column = static_cast<int>(mark.column + 1)};
}

}  // namespace

Error reading_error(std::string_view problem, Location location) {
  return {ErrorCode::yaml, concat("error converting YAML to JSON: ", problem), std::move(location)};
}

Events::Events(std::string_view text) : text_(text.empty() ? "" : text) {
  if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
  yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text_.data()), text_.size());
}

Events::~Events() {
  yaml_event_delete(&event_);
  yaml_parser_delete(&parser_);
}

yaml_event_type_t Events::next() {
  // For each token, libyaml looks at every flow collection that is open.
  spend_steps(1 + (static_cast<std::size_t>(parser_.flow_level) / 8));
  yaml_event_delete(&event_);
  if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
  if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
  throw syntax_error();
}

std::string_view Events::anchor() const {
  switch (event_.type) {
    case YAML_ALIAS_EVENT: return view_of(event_.data.alias.anchor);
    case YAML_SCALAR_EVENT: return view_of(event_.data.scalar.anchor);
    case YAML_SEQUENCE_START_EVENT: return view_of(event_.data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT: return view_of(event_.data.mapping_start.anchor);
    default: return {};
  }
}

Location Events::location() const { return location_of(event_.start_mark); }

std::string_view Events::text() const {
  return {reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length};
}

std::string_view Events::tag() const { return view_of(event_.data.scalar.tag); }

Error Events::syntax_error() const {
  if (parser_.error == YAML_READER_ERROR) {
    const auto line = std::ranges::count(text_.substr(0, parser_.problem_offset), '\n') + 1;
    return reading_error(concat("yaml: ", parser_.problem), {.line = static_cast<int>(line)});
  }
  // The line in go-yaml's message counts from 0 unless the scanner found the fault, and is left out if it is the first.
  std::size_t line = parser_.problem_mark.line;
  if (line == 0) {
    line = parser_.context_mark.line;
  } else if (parser_.error == YAML_SCANNER_ERROR) {
    ++line;
  }
  const std::string where = line == 0 ? "" : concat("line ", line, ": ");
  return reading_error(concat("yaml: ", where, parser_.problem), location_of(parser_.problem_mark));
}

}  // namespace chartplan::yaml
