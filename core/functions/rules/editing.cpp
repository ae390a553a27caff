// Functions that trim, cut or rewrite their last argument. The part of it that they leave alone stays in view.
#include <algorithm>

#include "core/base/strings.h"
#include "core/functions/rules/rule.h"
#include "core/value/tokens.h"
#include "core/value/truth.h"

namespace chartplan::functions {
namespace {

// An edit is given a text with gaps, and may decline.
using Edited = std::optional<Text>;
using Edit = Edited (*)(const Call&, Text);

// The function's own result for a known text.
std::string edit_known(const Call& call, std::string_view bytes, bool may_be_secret = false) {
  std::vector arguments(call.arguments.begin(), call.arguments.end());
  arguments.back() = bytes;
  const Value result = run_body(call, arguments, may_be_secret);
  return std::string(result.string());
}

template <Edit edit>
Ruling edit_rule(const Call& call) {
  if (!std::ranges::all_of(call.arguments.first(call.arguments.size() - 1), &Value::is_plain)) return std::nullopt;
  const Value string = print_marked(call.arguments.back());
  const auto apply = [&](Text text, bool may_be_secret) {
    return text.gaps.empty() ? Text{edit_known(call, text.bytes, may_be_secret)} : edit(call, std::move(text));
  };
  const Edited real = apply(reveal_text(string), has_secrets(string));
  const Edited shown = has_secrets(string) ? apply(shown_text(string), false) : real;
  if (!real || !shown) return std::nullopt;
  return make_string(*real, shown);
}

// Names this call apart from its last argument, so that the same edit of the same hole gives the same hole.
std::string operation_of(const Call& call) {
  Lineage settings = 0;
  for (const Value& argument : call.arguments.first(call.arguments.size() - 1))
    settings = lineage_of(argument, settings);
  return concat(call.function.name, settings);
}

// Puts one gap in place of the text from `byte` and `gap` on: a mask if that has one, or else a hole.
void replace_rest(const Call& call, Text& text, std::size_t byte, std::size_t gap, bool keeps_some) {
  Text rest{text.bytes.substr(byte), {text.gaps.begin() + static_cast<std::ptrdiff_t>(gap), text.gaps.end()}};
  for (auto& moved : rest.gaps) moved.at -= byte;
  text.bytes.resize(byte);
  text.gaps.resize(gap);
  if (rest.has_mask()) return text.append_mask();

  const Value replaced = make_string(rest);
  NewHole hole =
      NewHole::derived(concat(operation_of(call), '@', byte, '/', gap), call.arguments.last(1), Kind::string);
  hole.non_empty(keeps_some && known_truth(replaced) == true).revealed().sensitive(has_secrets(replaced));
  has_structure(replaced) ? hole.laid_out(lines_of(rest)) : hole.within_scalar();
  text.append_gap(hole.finish());
}

Edited trim_edit(const Call& call, Text text) {
  const std::size_t leading = text.head().size() - trim_leading_space(text.head()).size();
  text.bytes.resize(text.gaps.back().at + trim_trailing_space(text.tail()).size());
  text.bytes.erase(0, leading);
  if (!text.bytes.empty() && trim_space(text.bytes).empty()) return std::nullopt;  // the holes may be all that holds it
  for (auto& gap : text.gaps) {
    gap.at -= leading;
    if (!gap.hole || (gap.at != 0 && gap.at != text.bytes.size())) continue;
    const Value& serialized = gap.hole->known().serialized;
    NewHole trimmed = NewHole::text_of(operation_of(call), *gap.hole);
    trimmed.serializing(serialized).non_empty(!serialized.is_nil() && gap.hole->is_non_empty());
    if (auto lines = gap.hole->taints().lines; lines && gap.at == 0 && !lines->touches_line) {
      lines->touches_line = true;
      lines->starts_item = false;
      trimmed.laid_out(*lines);
    }
    gap.hole = trimmed.finish();
  }
  return text;
}

Edited trunc_edit(const Call& call, Text text) {
  const std::int64_t size = call.arguments[0].integer();
  if (size < 0) return std::nullopt;
  if (size <= std::ssize(text.head()))
    return text.has_sure_bytes() ? Edited(Text{edit_known(call, text.head())}) : std::nullopt;
  replace_rest(call, text, text.head().size(), 0, /*keeps_some=*/true);
  return text;
}

Edited trim_suffix_edit(const Call& call, Text text) {
  const std::string_view suffix = call.arguments[0].string();
  if (text.tail().size() >= suffix.size() || !suffix.ends_with(text.tail())) {
    text.bytes = text.bytes.substr(0, text.gaps.back().at) + edit_known(call, text.tail());
    return text;
  }
  // The suffix can reach back over any gap, and over as many of its own bytes as it has.
  std::size_t byte = text.bytes.size();
  std::size_t gap = text.gaps.size();
  for (std::size_t reach = suffix.size(); reach > 0;) {
    if (gap > 0 && text.gaps[gap - 1].at == byte) {
      const auto& hole = text.gaps[--gap].hole;
      if (!hole || hole->is_non_empty()) --reach;
    } else if (byte > 0 && contains(suffix, text.bytes.substr(byte - 1, 1))) {
      --byte;
      --reach;
    } else {
      break;
    }
  }
  replace_rest(call, text, byte, gap, /*keeps_some=*/false);
  return text;
}

// For functions that change each character by itself.
Edited piecewise_edit(const Call& call, Text text) {
  text = map_pieces(text, [&](std::string_view piece) { return edit_known(call, piece); });
  for (auto& gap : text.gaps) {
    if (gap.hole) gap.hole = reprinted(operation_of(call), *gap.hole).finish();
  }
  return text;
}

Edited replace_edit(const Call& call, Text text) {
  const std::string_view from = call.arguments[0].string();
  const Value& to = call.arguments[1];
  // A longer pattern could lie across the edge of a hole. Next to a mask, that only changes what is shown.
  const bool keeps_layout = from.size() == 1 && !contains(" \n", from) && !to.string().empty() && !has_structure(to) &&
                            !contains(to.string(), "{");
  if (from.empty() || (text.has_hole() && !keeps_layout)) return std::nullopt;
  return piecewise_edit(call, std::move(text));
}

}  // namespace

void add_editing_rules(FunctionTable& table) {
  refine(table, {"trim"}, Reads::everything, edit_rule<trim_edit>);
  refine(table, {"trunc"}, Reads::everything, edit_rule<trunc_edit>);
  refine(table, {"trimSuffix"}, Reads::everything, edit_rule<trim_suffix_edit>);
  refine(table, {"upper", "lower"}, Reads::everything, edit_rule<piecewise_edit>);
  refine(table, {"replace"}, Reads::everything, edit_rule<replace_edit>);
}

}  // namespace chartplan::functions
