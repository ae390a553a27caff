#include "core/value/secret_texts.h"

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/value/pointer.h"
#include "core/value/text.h"

namespace chartplan {
namespace {

void add_strings(const Value& value, std::set<std::string>& texts) {
  const Nesting nesting;
  if (value.is_string()) {
    const std::string text(value.string());
    for (const std::string& form : {text, to_base64(text), from_base64(text).value_or("")}) {
      if (!trim_space(form).empty()) texts.emplace(trim_space(form));
    }
  }
  for (const Value& item : value.items()) add_strings(item, texts);
  if (!value.is_map()) return;
  for (const auto& entry : value.map()) add_strings(entry.value, texts);
}

// What stands behind each mask, as far as the text that is shown around it can be found in the real one.
void add_masked_parts(const Value& string, std::set<std::string>& texts) {
  constexpr std::size_t shortest = 5;  // a shorter one would be found in much that is no secret
  const Text shown = shown_text(string);
  const std::string real = reveal_text(string).bytes;
  std::string_view rest = real;
  if (!take_prefix(rest, shown.head()) || !rest.ends_with(shown.tail())) return;
  rest.remove_suffix(shown.tail().size());
  for (std::size_t i = 0; i < shown.gaps.size(); ++i) {
    const bool is_last = i + 1 == shown.gaps.size();
    const std::size_t at = shown.gaps[i].at;
    const std::string_view next = std::string_view(shown.bytes).substr(at, is_last ? 0 : shown.gaps[i + 1].at - at);
    const std::string_view part = take_bytes(rest, is_last ? rest.size() : rest.find(next));
    if (!take_prefix(rest, next)) return;
    if (part.size() >= shortest) add_strings(part, texts);
  }
}

}  // namespace

void reveal_secret_texts(const Value& value, std::set<std::string>& texts) {
  for (const MarkedField& field : marked_fields(value)) add_strings(reveal(field.value), texts);
}

void reveal_secret_parts(const Value& value, std::set<std::string>& texts) {
  for (const MarkedField& field : marked_fields(value)) {
    if (field.value.kind() == Kind::marked && field.marks.secrets) add_masked_parts(field.value, texts);
  }
}

}  // namespace chartplan
