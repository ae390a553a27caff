#include "core/chart/schema/violations.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/print.h"
#include "core/yaml/yaml.h"

namespace chartplan::chart::schema {

std::string show_path(const Step* last) {
  std::vector<std::string> tokens;
  for (const Step* step = last; step != nullptr; step = step->before) {
    const bool is_key = step->index == Step::no_index;
    tokens.push_back(is_key ? replace_all(replace_all(step->key, "~", "~0"), "/", "~1") : concat(step->index));
  }
  tokens.emplace_back();
  std::ranges::reverse(tokens);
  return show_text(join(tokens, "/"));
}

std::string show_text(std::string_view text) {
  const std::string quoted = go_quote(text);
  const std::string_view inside = std::string_view(quoted).substr(1, quoted.size() - 2);
  return concat("'", replace_all(replace_all(inside, R"(\")", R"(")"), "'", R"(\')"), "'");
}

std::string show_texts(const std::vector<std::string_view>& texts) {
  std::vector<std::string> shown(texts.size());
  std::ranges::transform(texts, shown.begin(), show_text);
  return join(shown, ", ");
}

std::string show_constant(const Value& scalar) {
  if (scalar.is_nil()) return "<nil>";
  return scalar.is_string() ? show_text(scalar.string()) : yaml::write_json(scalar);
}

std::string show_number(double number) {
  std::string text = format_float(number, 'f');
  const std::size_t first_digit = text.starts_with('-') ? 1 : 0;
  for (std::size_t at = std::min(text.find('.'), text.size()); at > first_digit + 3;) text.insert(at -= 3, ",");
  return text;
}

void Violations::add(const Step* place, std::string_view message, std::size_t causes) {
  std::string text = concat("- at ", show_path(place), ": ", message, "\n");
  bytes_ += text.size() + sizeof(Line) + (2 * (lines_.size() - causes));
  check_string_size(bytes_);
  for (Line& cause : std::span(lines_).subspan(causes)) ++cause.depth;
  lines_.insert(lines_.begin() + static_cast<std::ptrdiff_t>(causes), {.text = std::move(text)});
}

void Violations::gather(const Step* place, std::size_t mark) {
  if (count_since(mark) < 2) return;
  add(place, "validation failed", mark);
  lines_[mark].is_optional = true;
}

void Violations::keep_heading(std::size_t mark) {
  if (mark < lines_.size()) lines_[mark].is_optional = false;
}

void Violations::drop_lone_heading(std::size_t mark) {
  if (count_since(mark) != 1 || !lines_[mark].is_optional) return;
  lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(mark));
  for (Line& line : std::span(lines_).subspan(mark)) --line.depth;
}

std::size_t Violations::count_since(std::size_t mark) const {
  spend_steps((lines_.size() - mark) / 32);
  return static_cast<std::size_t>(std::ranges::count(std::span(lines_).subspan(mark), 0U, &Line::depth));
}

std::string Violations::text() const {
  std::string text;
  for (const Line& line : lines_) text.append(2 * line.depth, ' ').append(line.text);
  return text;
}

}  // namespace chartplan::chart::schema
