#include "core/helmfile/passage.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/helmfile/typed.h"
#include "core/value/tokens.h"
#include "core/yaml/marked.h"
#include "core/yaml/written.h"

namespace chartplan::helmfile {

Location Passage::locate(const Location& in_text) const {
  const Location start{.line = std::max(in_text.line, 1), .column = std::max(in_text.column, 1)};
  if (!line_that_wrote) return {file, lines_before + start.line, in_text.column};
  return {file, std::max(line_that_wrote(start), lines_before + 1)};
}

Value Passage::parse(Value (*reader)(std::string_view)) const {
  try {
    return with_marks_on_scalars(yaml::read_marked(text, reader));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::yaml && error.code() != ErrorCode::limit) throw;
    throw Error(error.code(), concat(line_that_wrote ? "in what this line renders to: " : "", error.gist()),
                locate(error.location()));
  }
}

Place::Place(Passage passage, std::size_t document)
    : passage_(std::make_shared<const Passage>(std::move(passage))), document_(document) {}

Place Place::in_document(std::size_t index) const {
  Place other = *this;
  other.document_ = index;
  return other;
}

Place Place::at(std::string_view key) const {
  return below(std::string(key.substr(key.starts_with(yaml::typed_key_sign) ? 1 : 0)), false);
}

Place Place::at(std::size_t index) const { return below(concat(index), true); }

Place Place::below(std::string name, bool is_index) const {
  Place child = *this;
  if (!is_hidden_) child.last_ = std::make_shared<const Step>(Step{last_, std::move(name), is_index});
  return child;
}

Place Place::hidden() const {
  Place same = *this;
  same.is_hidden_ = true;
  return same;
}

Location Place::location() const {
  std::vector<std::string> steps;
  std::string field;
  for (const Step* step = last_.get(); step != nullptr; step = step->outer.get()) {
    steps.push_back(step->name);
    field.insert(0, step->is_index ? concat('[', step->name, ']') : concat(step->outer ? "." : "", step->name));
  }
  steps.push_back(concat(document_));
  std::ranges::reverse(steps);
  if (!passage_) return {.field = field};

  const SeparateSteps whatever_is_spent;
  Location in_text;
  try {
    const Value text = Tokens({&passage_->text, 1}, View::real).substitute(passage_->text);
    in_text = yaml::locate(text.string(), steps);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;  // otherwise a hole stands for whole lines, and the passage's start has to do
  }
  Location found = passage_->locate(in_text);
  found.field = std::move(field);
  return found;
}

Error Place::error(std::string problem, ErrorCode code) const { return {code, std::move(problem), location()}; }

void Place::refuse(std::string problem, ErrorCode code) const { throw error(std::move(problem), code); }

std::string not_known_yet(const Value& value) {
  std::vector<std::string> names;
  for (const Source& source : sources_of(value)) names.push_back(source.name);
  return concat("is not known yet (it waits for ", join(names, ", "), ")");
}

}  // namespace chartplan::helmfile
