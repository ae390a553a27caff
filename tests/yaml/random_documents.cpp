#include "tests/yaml/random_documents.h"

#include <bit>
#include <cmath>

#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::testing {
namespace {

std::string_view word_of(Dice& dice, std::string_view words) { return dice.pick(split(words, " ")); }

std::string_view typed_word(Dice& dice) {
  return word_of(
      dice,
      "y N yes No on OFF true tRue null ~ Null << = 0 -0 1 +1 010 08 0o17 0o-1 0x1F -0X1f 0b11 0b-1 1_000 _1 "
      "1e3 1E-400 1e999 .5 .5_0 ._5 5. . -.inf .NaN 1.50 0.1234567891 1:30 1:60 190:20:30.15 2001-12-14 "
      "2001-2-30 2001-12-14T21:59:43Z 2001-12-14t1:2:3.10-05:00 9223372036854775808 18446744073709551616");
}

std::string_view piece_of_string(Dice& dice) {
  switch (dice.below(8)) {
    case 0: return typed_word(dice);
    case 1: return word_of(dice, R"(- ? : # , [ ] { } & * ! | > ' " % @ ` \ / < --- ...)");
    case 2: return dice.pick({"\n", "\n", "\n\n", " ", " ", "  ", ": ", " #", "\t"});
    case 3:
      if (!dice.one_in(3)) return word_of(dice, "é Ж 世界 ٣");
      return word_of(dice, "\r \x1B \x01 \u00A0 \u2028 \u2029 \uFEFF \uFFFD \U0001F600 \u0085 \x7F");
    case 4: return "a few words that go on for long enough to be folded";
    default: return word_of(dice, "a b B z _ name x1 value");
  }
}

std::string random_string(Dice& dice) {
  std::string text;
  for (std::size_t count = dice.below(dice.one_in(4) ? 12 : 4); count > 0; --count) text += piece_of_string(dice);
  return text;
}

// Digits stand only at the end, since go-yaml's order is not transitive otherwise, and so not repeatable.
std::string random_key(Dice& dice) {
  const std::string_view stem = word_of(dice, "a b B _ é a- a.b");
  return concat(stem, dice.pick({"", "", "0", "1", "2", "01", "10", "100", "007", "1_", "x", "-"}));
}

double random_number(Dice& dice) {
  const auto any = std::bit_cast<double>(dice.bits());
  if (dice.one_in(4) && std::isfinite(any)) return any;
  const double digits = static_cast<double>(dice.below(2000)) - 500;
  return dice.one_in(2) ? digits : digits * std::pow(10, static_cast<double>(dice.below(34)) - 11);
}

std::string scalar_in_yaml(Dice& dice, std::size_t indent) {
  const std::string margin = concat("\n", std::string(indent + 2, ' '));
  switch (dice.below(12)) {
    case 0: return std::string(typed_word(dice));
    case 1: return concat("\"", dice.pick({"", "1", "a b", R"(a\n\"b\\)", R"(\u00e9\t)", "a: #b", "é'"}), "\"");
    case 2: return concat("'", dice.pick({"", "true", "it''s", "a \\ \"b", " #"}), "'");
    case 3: {
      const std::string_view header = word_of(dice, "| | |- |- |+ > >- >+ |2");
      const std::string_view between = dice.pick({"", "", "\n", " ", "\n\n", "\n "});
      const std::string_view second = dice.pick({"two", "  deeper", "# no comment", "a: b", "- c", "\ttab", "é"});
      return concat(header, margin, "one", between, margin, second, dice.pick({"", "", "\n", "\n  "}));
    }
    case 4:
      return std::string(dice.pick({"{}", "[]", "[a, 1]", "{a: b, c: [d]}", R"(["a", 'b'])", R"({"a":1})", "[ ]"}));
    case 5: return concat("goes on", dice.pick({"", "\n", " "}), margin, dice.pick({"here", "- here", "'there'"}));
    case 6: return concat("\"goes on", dice.pick({"", "\n", " ", "\\"}), margin, "here\"");
    case 7: {
      if (!dice.one_in(4)) return "";
      const std::string_view tag = word_of(dice, "!!str !!int !!float !!bool !!null !!binary !!timestamp ! !own &s");
      return concat(tag, " ", typed_word(dice));
    }
    default:
      return std::string(dice.pick({"a", "nginx:1.2", "two words", "http://a/b#c", "--flag=x", "é", "a, [b]", "80"}));
  }
}

void append_block(std::string& out, Dice& dice, std::size_t indent, int depth, bool is_list, bool continues_line) {
  for (std::size_t count = 1 + dice.below(3); count > 0; --count) {
    if (!std::exchange(continues_line, false)) {
      if (dice.one_in(8)) out += dice.pick({"\n", "  \n", "# note\n", "    # note: é\n"});
      out.append(indent, ' ');
    }
    out += is_list ? "-" : concat(dice.pick({"a", "b", "c/d.e", "f g", "\"h\"", "'i' ", "80", "on", "-j", "k:l"}), ":");
    const bool holds_list = dice.one_in(3);
    if (depth == 0 || dice.one_in(2)) {
      append(out, " ", scalar_in_yaml(dice, indent));
      out += dice.pick({"\n", "\n", "\n", "\n", " \n", " # note\n"});
    } else if (is_list && !dice.one_in(4)) {
      out += ' ';
      append_block(out, dice, indent + 2, depth - 1, holds_list, true);
    } else {
      out += dice.pick({"\n", "\n", " # note\n"});
      append_block(out, dice, indent + dice.below(3) + (holds_list && !is_list ? 0 : 1), depth - 1, holds_list, false);
    }
  }
}

}  // namespace

std::string random_scalar_text(Dice& dice) {
  std::string text(typed_word(dice));
  if (dice.one_in(2)) text.insert(dice.below(text.size() + 1), word_of(dice, "0 1 9 _ . - + e x : T"));
  return text;
}

Value random_tree(Dice& dice, int depth) {
  switch (dice.below(depth > 0 ? 11 : 6)) {
    case 0: return dice.one_in(2) ? Value() : Value(dice.one_in(2));
    case 1: return Value::of_float(random_number(dice));
    case 2: return random_scalar_text(dice);
    case 6:
    case 7: {
      std::vector<Value> items(dice.below(4));
      for (Value& item : items) item = random_tree(dice, depth - 1);
      return Value::of_list(std::move(items));
    }
    case 8:
    case 9: {
      std::vector<Value::Entry> entries(dice.below(6));
      for (auto& entry : entries) entry = {random_key(dice), random_tree(dice, depth - 1)};
      return Value::of_map(std::move(entries));
    }
    case 10: return Value::of_map({{random_string(dice), random_tree(dice, depth - 1)}});
    default: return random_string(dice);
  }
}

std::string random_yaml(Dice& dice) {
  std::string text(dice.pick({"", "", "", "---\n", "# Source: a.yaml\n", "\n"}));
  append_block(text, dice, 0, 3, false, false);
  if (dice.one_in(8)) {
    text += "p: &p {a: 1, b: 2}\nq: &q\n  b: 3\nr:\n  a: 0\n";
    append(text, "  <<: ", dice.pick({"*p", "[*p, *q]", "[*q, {c: 4}]", "*none", "1"}), "\n");
  }
  if (dice.one_in(4)) text.pop_back();
  return text;
}

std::string with_typos(Dice& dice, std::string text) {
  for (std::size_t count = 1 + dice.below(2); count > 0;) {
    std::string changed = text;
    const std::size_t at = dice.below(text.size() + 1);
    const std::size_t dropped = dice.below(2);
    changed.replace(at, dropped,
                    dice.pick({"", "", " ", " ", "\n", "\t", ":", "-", "#", "\"", "'", "\\", ",", "]", "{", "e", "0"}));
    if (!utf8::is_valid(changed)) continue;
    text = changed;
    --count;
  }
  return text;
}

}  // namespace chartplan::testing
