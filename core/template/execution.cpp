#include "core/template/execution.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/template/lexer.h"
#include "core/template/trace.h"
#include "core/value/print.h"
#include "core/value/redacted.h"
#include "core/value/truth.h"

namespace chartplan::tmpl {
namespace {

constexpr int max_open_includes = 1001;  // Helm's limit, for each name
constexpr int max_callers_shown = 6;

}  // namespace

Value erase_no_value(const Value& string) {
  constexpr std::string_view words = "<no value>";
  if (string.is_string() && !contains(string.revealed().string(), words)) return string;
  const auto erase = [&](std::string_view piece) { return replace_all(piece, words, ""); };
  return make_string(map_pieces(reveal_text(string), erase), map_pieces(shown_text(string), erase));
}

Execution::Execution(const Library& library, Host& host, Journal& journal, Decisions decisions, Trace* trace)
    : library_(&library), host_(host), journal_(journal), decisions_(std::move(decisions)), trace_(trace) {}

Value Execution::run(std::string_view name, const Value& dot) {
  fresh_lineage_ = lineage_of_text(name, host_.hole_seed());
  try {
    return capture(template_named(name), dot);
  } catch (const Error& error) {
    if (!error.location().file.empty() || error.code() != ErrorCode::limit) throw;
    throw Error(error.code(), error.message(), {.file = std::string(name)});
  }
}

Value Execution::include(std::string_view name, const Value& dot) {
  const Template& callee = template_named(name);
  int& open = open_includes_[&callee];
  if (open == max_open_includes) fail(concat("template ", go_quote(name), " includes itself without end"));
  const Override deeper(open, open + 1);
  return capture(callee, dot);
}

Value Execution::run_text(const std::shared_ptr<const File>& file, const Value& dot) {
  if (file->definitions.empty()) return capture(file->main, dot);
  Library overlay(library_);
  overlay.add(file);
  const Override<const Library*> library(library_, &overlay);
  return capture(file->main, dot);
}

void Execution::assume(Assumption assumption) {
  assumptions_.push_back({std::move(assumption.text), redact(std::move(assumption.sources))});
}

Value Execution::choose(const Value& condition, const Value& if_true, const Value& if_false) const {
  if (const auto truth = decisions_.truth_of(condition)) return *truth ? if_true : if_false;
  return Join(decisions_.question_about(condition))(if_true, if_false);
}

void Execution::enter(const Template& callee, const Value& dot) {
  const std::size_t base = frame_.base + frame_.slots;
  const std::string* origin =
      callee.file->path.empty() && frame_.origin != nullptr ? frame_.origin : &callee.file->path;
  const Override frame(frame_, Frame{callee.file, origin, base, callee.slots});
  variables_.resize(base + callee.slots);
  variables_[base] = dot;
  if (unknown_range_ != nullptr) {
    descend(callee, dot);
  } else {
    execute(callee.body, dot);
  }
  variables_.resize(base);
}

Value Execution::capture(const Template& callee, const Value& dot) {
  StringBuilder text;
  const Override out(out_, &text);
  if (trace_ != nullptr) trace_->open(text);
  enter(callee, dot);
  Value whole = text.finish();
  if (trace_ != nullptr) trace_->close(text, whole);
  return whole;
}

const Template& Execution::template_named(std::string_view name) const {
  const Template* found = library_->find(name);
  if (found == nullptr) fail(concat("no template ", go_quote(name), " is defined"));
  return *found;
}

// The innermost place in a file becomes the error's location, and the places around it are listed as its callers.
Error Execution::placed(const Error& error, std::string_view place) const {
  const Location& inner = error.location();
  const bool is_placed = !inner.file.empty();
  if (is_placed && (frame_.file->path.empty() || error.callers() >= max_callers_shown)) {
    return error;
  }
  const Location here = locate(frame_.file->path, frame_.file->source.string(), place.data());
  if (is_placed) return error.called_from(here);
  if (inner.line == 0 || here.file.empty()) return error.with_message(error.message()).at(here);
  return error.with_message(concat("in line ", inner.line, " of the text given to tpl: ", error.message())).at(here);
}

void Execution::reject(std::string_view place, std::string message) const {
  throw placed(Error(ErrorCode::template_execution, std::move(message)), place);
}

}  // namespace chartplan::tmpl
