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

// libyaml has no other code for a problem than these fixed strings.
std::string_view gist_of(std::string_view problem) {
  if (problem == "found character that cannot start any token") {
    return "a tab indents the line, or an unquoted string starts with `, @ or %";
  }
  if (problem == "mapping values are not allowed in this context") {
    return "a key cannot stand here; check the indentation and the plain space after each colon, or quote the string";
  }
  return problem;
}

Error fault_at(std::size_t shown_line, std::string_view problem, const yaml_mark_t& mark) {
  const std::string where = shown_line == 0 ? "" : concat("line ", shown_line, ": ");
  return reading_error(concat("yaml: ", where, problem), gist_of(problem), location_of(mark));
}

}  // namespace

Error reading_error(std::string_view in_helms_words, std::string_view gist, Location location) {
  return Error(ErrorCode::yaml, concat("error converting YAML to JSON: ", in_helms_words), std::move(location))
      .with_gist(std::string(gist));
}

Error plain_reading_error(std::string_view problem, Location location) {
  return reading_error(concat("yaml: ", problem), problem, std::move(location));
}

Events::Events(std::string_view text) : text_(text) { start(); }

Events::~Events() {
  yaml_event_delete(&event_);
  yaml_parser_delete(&parser_);
}

yaml_event_type_t Events::next() {
  while (!advance()) {
    if (parser_.error != YAML_SCANNER_ERROR || !text_.amend(parser_.problem, parser_.problem_mark.index)) {
      throw syntax_error();
    }
    start();
    for (std::size_t seen = 0; seen < events_read_; ++seen) advance();
  }
  ++events_read_;
  refuse_what_go_refuses();
  return event_.type;
}

void Events::start() {
  spend_steps(32 + text_.view().size() / 16);
  check_room_for(2 * text_.view().size());  // it may all be one scalar, for which libyaml doubles a buffer
  yaml_parser_delete(&parser_);
  if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
  const std::string_view text = text_.view();
  yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
}

bool Events::advance() {
  // For each token, libyaml looks at every flow collection that is open.
  spend_steps(2 + (static_cast<std::size_t>(parser_.flow_level) / 8));
  yaml_event_delete(&event_);
  if (yaml_parser_parse(&parser_, &event_) != 0) return true;
  if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
  return false;
}

void Events::refuse_what_go_refuses() {
  const auto& data = event_.data;
  switch (event_.type) {
    case YAML_DOCUMENT_START_EVENT:
      if (data.document_start.version_directive != nullptr && data.document_start.version_directive->minor != 1) {
        throw fault_at(event_.start_mark.line, "found incompatible YAML document", event_.start_mark);
      }
      break;
    case YAML_SEQUENCE_START_EVENT:
      if (data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE) open_flows_.push_back(']');
      break;
    case YAML_MAPPING_START_EVENT:
      if (data.mapping_start.style == YAML_FLOW_MAPPING_STYLE) open_flows_.push_back('}');
      break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
      if (!open_flows_.empty()) open_flows_.pop_back();
      break;
    case YAML_SCALAR_EVENT:
      if (!open_flows_.empty() && data.scalar.style == YAML_PLAIN_SCALAR_STYLE && contains(text(), "?")) {
        const std::string problem = concat("did not find expected ',' or '", open_flows_.back(), "'");
        throw fault_at(event_.start_mark.line, problem, event_.start_mark);
      }
      break;
    default: break;
  }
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

std::string_view Events::text() {
  const std::string_view scalar(reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length);
  check_room_for(3 * scalar.size());  // libyaml still holds that buffer while the caller makes a copy
  if (!text_.has_stand_ins()) return scalar;
  restored_scalar_ = AmendedText::restore(scalar);
  return restored_scalar_;
}

std::string_view Events::tag() const { return view_of(event_.data.scalar.tag); }

Error Events::syntax_error() const {
  if (parser_.error == YAML_READER_ERROR) {
    const auto line = std::ranges::count(text_.view().substr(0, parser_.problem_offset), '\n') + 1;
    return plain_reading_error(parser_.problem, {.line = static_cast<int>(line)});
  }
  // The line in go-yaml's message counts from 0 unless the scanner found the fault, and is left out if it is the first.
  std::size_t line = parser_.problem_mark.line;
  if (line == 0) {
    line = parser_.context_mark.line;
  } else if (parser_.error == YAML_SCANNER_ERROR) {
    ++line;
  }
  return fault_at(line, parser_.problem, parser_.problem_mark);
}

}  // namespace chartplan::yaml
