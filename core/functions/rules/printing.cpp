// Functions that copy their arguments into a longer text, so that the text around a hole or a secret stays in view.
#include <algorithm>

#include "core/base/strings.h"
#include "core/functions/rules/rule.h"
#include "core/value/tokens.h"
#include "core/value/truth.h"

namespace chartplan::functions {
namespace {

using Carry = std::function<Ref<const Hole>(const Hole&)>;

Value print_with_tokens(const Call& call, const Carry& carry) {
  const bool may_be_secret = std::ranges::any_of(call.arguments, has_secrets);
  return compute_with_tokens(call.arguments, [&](auto plain) { return run_body(call, plain, may_be_secret); }, carry);
}

// Functions print strings alike, and other types each in its own way.
Carry as_printed_by(const Call& call) {
  return [&call](const Hole& hole) -> Ref<const Hole> {
    return hole.kind() == Kind::string ? Ref(&hole) : reprinted(call.function.name, hole).finish();
  };
}

Ref<const Hole> as_escaped(const Hole& hole) { return reprinted("escape", hole).within_scalar().finish(); }

// Some functions leave nil out, and with it the quotes or the separator that they would write.
bool may_be_nil(const Value& value) {
  return eventual_kind(value) == Kind::unknown || std::ranges::any_of(value.revealed().items(), may_be_nil);
}

Ruling print_rule(const Call& call) { return print_with_tokens(call, as_printed_by(call)); }

Ruling words_rule(const Call& call) {
  if (std::ranges::any_of(call.arguments, may_be_nil)) return std::nullopt;
  return print_rule(call);
}

Ruling join_rule(const Call& call) { return call.arguments[1].is_unknown() ? std::nullopt : words_rule(call); }

Ruling quote_rule(const Call& call) {
  if (std::ranges::none_of(call.arguments, may_be_nil)) return print_with_tokens(call, as_escaped);
  return unknown_result(call).within_scalar().value();
}

// Only verbs that copy their argument whole may meet a marked one.
Ruling printf_rule(const Call& call) {
  if (!call.arguments[0].is_plain() && call.arguments.size() > 1) return std::nullopt;
  if (!call.arguments[0].is_plain()) {
    // Charts write `printf $text` for `print $text`. They are the same unless the text has a percent sign.
    const Value& text = call.arguments[0];
    return is_open(text) || contains(reveal_text(text).bytes, "%") ? std::nullopt : Ruling(text);
  }
  std::string_view format = call.arguments[0].string();
  bool quotes = false;
  for (const Value& argument : call.arguments.subspan(1)) {
    std::size_t verb = format.find('%');
    while (verb != std::string_view::npos && format.substr(verb).starts_with("%%")) verb = format.find('%', verb + 2);
    if (verb == std::string_view::npos) return std::nullopt;
    format.remove_prefix(verb + 1);
    if (format.substr(0, format.find_first_not_of("+-# 0123456789.*[]")).find_first_of("*[") !=
        std::string_view::npos) {
      return std::nullopt;
    }
    if (!marks_of(argument).any()) continue;
    if (!format.starts_with('s') && !format.starts_with('v') && !format.starts_with('q')) return std::nullopt;
    if (!format.starts_with('q')) continue;
    if (has_holes(argument) && eventual_kind(argument) != Kind::string) return std::nullopt;  // it may get no quotes
    quotes = true;
  }
  if (!quotes) return print_rule(call);
  return print_with_tokens(call, [](const Hole& hole) { return reprinted("%q", hole).finish(); });
}

// For functions that start lines of their own.
Ruling lines_rule(const Call& call) {
  if (std::ranges::none_of(call.arguments, has_holes)) return std::nullopt;
  return unknown_result(call).laid_out(Lines()).value();
}

Ruling indent_rule(const Call& call) {
  if (!call.arguments[0].is_plain()) return lines_rule(call);
  const auto spaces = static_cast<int>(std::clamp<std::int64_t>(call.arguments[0].integer(), 0, 1 << 20));
  return print_with_tokens(call, [&](const Hole& hole) {
    NewHole moved = reprinted(concat("indent", spaces), hole).serializing(hole.known().serialized);
    if (const auto& lines = hole.taints().lines) moved.laid_out(lines->indented(spaces));
    return moved.finish();
  });
}

// The result is one word, whatever the argument holds.
template <bool may_be_empty>
Ruling word_rule(const Call& call) {
  if (!has_holes(call.arguments[0])) return std::nullopt;
  return unknown_result(call).as_word().non_empty(!may_be_empty || known_truth(call.arguments[0]) == true).value();
}

// No assumption about the argument says anything of what it decodes to.
Ruling decode_rule(const Call& call) {
  return has_holes(call.arguments[0]) ? Ruling(unknown_result(call).maybe_with_actions().value()) : std::nullopt;
}

}  // namespace

void add_printing_rules(FunctionTable& table) {
  refine(table, {"print", "println", "toString"}, Reads::everything, print_rule);
  refine(table, {"cat", "squote"}, Reads::everything, words_rule);
  refine(table, {"join"}, Reads::everything, join_rule);
  refine(table, {"quote"}, Reads::everything, quote_rule);
  refine(table, {"printf"}, Reads::everything, printf_rule);
  refine(table, {"indent", "nindent"}, Reads::everything, indent_rule);
  refine(table, {"wrap", "wrapWith", "toToml", "mustToToml"}, Reads::everything, lines_rule);
  refine(table, {"sha1sum", "sha256sum", "sha512sum", "adler32sum"}, Reads::everything, word_rule<false>);
  refine(table, {"b64enc", "b32enc"}, Reads::everything, word_rule<true>);
  refine(table, {"b64dec", "b32dec"}, Reads::everything, decode_rule);
}

}  // namespace chartplan::functions
