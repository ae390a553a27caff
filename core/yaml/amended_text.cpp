#include "core/yaml/amended_text.h"

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::yaml {
namespace {

// Unicode keeps these for a program's internal use. To libyaml they are ordinary letters.
constexpr std::string_view slash_stand_in = "\uFDD0";
constexpr std::string_view colon_stand_in = "\uFDD1";
constexpr std::string_view mark_stand_in = "\uFDD2";

constexpr std::string_view byte_order_mark = "\uFEFF";

// libyaml counts characters, from after the byte order mark.
std::size_t offset_of(std::string_view text, std::size_t character) {
  std::string_view rest = text;
  take_prefix(rest, byte_order_mark);
  for (; character > 0 && !rest.empty(); --character) rest.remove_prefix(utf8::first(rest).size);
  return text.size() - rest.size();
}

}  // namespace

AmendedText::AmendedText(std::string_view original) : original_(original.empty() ? "" : original) {
  const bool has_inner_mark = original.find(byte_order_mark, 1) != std::string_view::npos;
  if (!(has_inner_mark || contains(original, "\\/")) || !can_take_stand_ins()) return;
  // go-yaml has no escape \/, and skips a byte order mark only on the first line.
  amended_ = replace_all(original, "\\/", concat("\\", slash_stand_in));
  amended_ = replace_all(amended_, concat("\n", byte_order_mark), concat("\n", mark_stand_in));
  has_stand_ins_ = true;
}

bool AmendedText::amend(std::string_view problem, std::size_t character) {
  spend_steps(view().size() / 8);
  const std::size_t at = offset_of(view(), character);
  const std::string_view rest = view().substr(at);
  const bool is_in_tag = problem.ends_with("expected tag URI") || problem.ends_with("whitespace or line break");
  std::string replacement;
  if (problem == "found unexpected ':'" && rest.starts_with(':') && can_take_stand_ins()) {
    replacement = colon_stand_in;  // before a bracket or a comma, it is part of a scalar
    has_stand_ins_ = true;
  } else if (is_in_tag && rest.find_first_of(",[]") == 0) {
    replacement = concat("%", to_hex(rest.substr(0, 1)));
  } else if (problem != "found unknown escape character" || !rest.starts_with("\\'")) {
    return false;
  }
  amended_ = concat(view().substr(0, at), replacement, rest.substr(1));
  return true;
}

std::string AmendedText::restore(std::string_view scalar) {
  const std::string text = replace_all(replace_all(scalar, slash_stand_in, "/"), colon_stand_in, ":");
  return replace_all(text, mark_stand_in, byte_order_mark);
}

bool AmendedText::can_take_stand_ins() const {
  const auto is_used = [this](std::string_view stand_in) { return contains(original_, stand_in); };
  return utf8::is_valid(original_) && !is_used(slash_stand_in) && !is_used(colon_stand_in) && !is_used(mark_stand_in);
}

}  // namespace chartplan::yaml
