#include "core/chart/values/set_expression.h"

#include <charconv>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/values/merge.h"
#include "core/chart/values/path.h"
#include "core/yaml/yaml.h"

namespace chartplan::chart {

Value typed_value(std::string_view text) {
  const std::string word = text.size() <= 5 ? ascii_lower(text) : "";
  if (word == "true" || word == "false") return word == "true";
  if (word == "null") return {};
  if (text.size() > 1 && text[0] == '0') return text;
  const std::string_view digits = text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return error == std::errc() && end == digits.data() + digits.size() ? Value::of_int64(number) : Value(text);
}

namespace {

// Where the JSON value at the front ends, if it is well formed.
std::size_t json_length(std::string_view text) {
  for (const std::string_view word : {"true", "false", "null"}) {
    if (text.starts_with(word)) return word.size();
  }
  if (text.find_first_of("\"[{") != 0) return text.find_first_not_of("+-.0123456789Ee");
  std::size_t depth = 0;
  bool is_quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') is_quoted = !is_quoted;
    if (is_quoted && c == '\\') ++i;
    if (is_quoted) continue;
    if (c == '[' || c == '{') ++depth;
    if (c == ']' || c == '}') --depth;
    if (depth == 0) return i + 1;
  }
  return text.size();
}

Value read_set_json(std::string_view text) {
  try {
    return yaml::read_json(text);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    throw Error(ErrorCode::values, "a value is not valid JSON");
  }
}

class SetParser {
 public:
  SetParser(std::string_view text, SetForm form) : rest_(text), form_(form) {}

  bool is_done() const { return rest_.empty(); }

  Assignment next() {
    Assignment assignment{take_path(rest_, form_ == SetForm::literal ? Escapes::none : Escapes::backslash)};
    const Step& last = assignment.path.back();
    if (!take_prefix(rest_, "=")) {
      if (!rest_.empty() || !last.key.empty()) {
        throw Error(ErrorCode::values, "a key has no `=` and value; write a comma within a value as \\,");
      }
      assignment.is_cut_short = true;
    } else if (form_ == SetForm::json) {
      assignment.value = json();
    } else if (form_ == SetForm::literal) {
      assignment.value = take_until(rest_, "", Escapes::none);
    } else if (rest_.empty()) {
      assignment.value = "";
      assignment.is_cut_short = !last.index;
    } else {
      assignment.value = take_prefix(rest_, "{") ? list() : scalar(",");
      take_prefix(rest_, ",");
    }
    return assignment;
  }

 private:
  Value json() {
    rest_ = trim_leading_space(rest_);
    Value value;
    if (!rest_.empty() && rest_[0] != ',') value = read_set_json(take_bytes(rest_, json_length(rest_)));
    rest_ = trim_leading_space(rest_);
    take_prefix(rest_, ",");
    return value;
  }

  Value list() {
    std::vector<Value> items{scalar(",}")};
    while (take_prefix(rest_, ",")) items.push_back(scalar(",}"));
    if (!take_prefix(rest_, "}")) throw Error(ErrorCode::values, "a list has no closing }");
    return Value::of_list(std::move(items));
  }

  Value scalar(std::string_view stops) {
    const std::string text = take_until(rest_, stops, Escapes::backslash);
    if (form_ == SetForm::file) return read_file(trim_space(text) == "-" ? "/dev/stdin" : text);
    return form_ == SetForm::typed ? typed_value(text) : Value(text);
  }

  std::string_view rest_;
  SetForm form_;
};

}  // namespace

void apply_set(Map& values, std::string_view expression, SetForm form, const HelmVersion& helm) {
  if (form == SetForm::json && helm.set_json_takes_objects && trim_space(expression).starts_with('{')) {
    override_values(values, read_set_json(trim_space(expression)).map());
    return;
  }
  for (SetParser parser(expression, form); !parser.is_done();) {
    spend_steps();
    assign(values, parser.next());
  }
}

}  // namespace chartplan::chart
