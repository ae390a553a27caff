#include "core/value/secret_texts.h"

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/value/pointer.h"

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

}  // namespace

void reveal_secret_texts(const Value& value, std::set<std::string>& texts) {
  for (const MarkedField& field : marked_fields(value)) add_strings(reveal(field.value), texts);
}

}  // namespace chartplan
