#include "core/plan/exponents.h"

#include <cmath>
#include <map>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/plan/situation.h"
#include "core/value/print.h"
#include "core/value/text.h"

namespace chartplan::plan {
namespace {

// The first file that each was printed in.
using Spellings = std::map<std::string, std::string>;

// Looks for '+', which is far rarer in a manifest than 'e'.
void find_exponents(std::string_view text, const std::string& source, Spellings& found) {
  for (std::size_t plus = text.find('+', 2); plus != std::string_view::npos; plus = text.find('+', plus + 1)) {
    if (text[plus - 1] != 'e' || !is_digit(text[plus - 2])) continue;
    const std::size_t start = text.find_last_not_of("0123456789.", plus - 2) + 1;
    const std::size_t end = text.find_first_not_of("0123456789", plus + 1);
    found.emplace(text.substr(start, end - start), source);
  }
}

void warn_of_values(const Value& value, const std::string& path, const Spellings& printed,
                    std::vector<Notice>& warnings) {
  if (!value.is_plain()) return;
  const Nesting nesting;
  if (value.is_float()) {
    const auto found = printed.find(print_value(Value::of_float(std::abs(value.floating()))));
    if (found == printed.end()) return;
    warnings.push_back(
        {"exponent", concat(found->second, " prints ", print_value(value), ", which is how Helm spells the value ",
                            format_float(value.floating(), 'f'), " of ", path,
                            ". Quote the value, or pass it through int64 in the template.")});
  } else if (value.is_map() && !value.map().has_secret_keys()) {
    for (const auto& [key, child] : value.map()) {
      warn_of_values(child, concat(path, path.empty() ? "" : ".", key.string()), printed, warnings);
    }
  }
  std::size_t index = 0;
  for (const Value& item : value.items()) warn_of_values(item, concat(path, '[', index++, ']'), printed, warnings);
}

}  // namespace

void warn_of_exponents(const std::vector<Rendered>& documents, const render::Inputs& inputs,
                       std::vector<Notice>& warnings) {
  Spellings printed;
  for (const Rendered& document : documents) {
    const Value& text = document.text;
    if (text.kind() == Kind::marked) find_exponents(shown_text(text).bytes, document.source, printed);
    if (text.is_plain()) find_exponents(text.string_or(), document.source, printed);
  }
  if (!printed.empty()) warn_of_values(effective_values(inputs), "", printed, warnings);
}

}  // namespace chartplan::plan
