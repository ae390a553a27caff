// Random calls and templates must give what Helm gives, or fail where it fails.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "core/base/strings.h"
#include "core/functions/table.h"
#include "core/value/print.h"
#include "tests/functions/judge.h"
#include "tests/support/helm.h"

namespace chartplan::testing {
namespace {

unsigned long setting(const char* name, unsigned long usual) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoul(text) : usual;
}

std::vector<const tmpl::Function*> repeatable_functions() {
  constexpr std::string_view left_out =
      " ago date dateInZone date_in_zone htmlDate htmlDateInZone now"  // read the clock
      " keys values"                                                   // Helm's order is random
      " fail required derivePassword"                                  // cost a run of Helm, or as much, each
      " lookup"                                                        // needs a cluster
      " slice mustSlice"                                               // Helm can read a list's spare capacity
      " fromToml ";                                                    // we word its complaints differently
  std::vector<const tmpl::Function*> functions;
  for (const auto& [name, function] : functions::function_table(helm_versions().front())) {
    if (!function.draws && !contains(left_out, concat(' ', name, ' '))) functions.push_back(&function);
  }
  std::ranges::sort(functions, {}, &tmpl::Function::name);
  return functions;
}

class Author {
 public:
  // %#v shows every type inside the result, but of a time or a version it would show private fields.
  std::string call() {
    return concat("{{ $r := ", call_of(*functions_[below(functions_.size())], 1),
                  " }}{{ printf (has (kindOf $r) (list `struct` `ptr`) | ternary `%T %[1]v` `%T %#[1]v`) $r }}");
  }

  std::string format() {
    const auto directive = [&] {
      return concat('%', run_of("+|-|#| |0", 2), one_of("||||1|7|12|*|[2]"), one_of("||||.|.0|.2|.9|.*"),
                    one_of("v|v|v|s|d|q|x|X|f|e|g|G|b|o|O|c|U|t|T|%|!|[1]v"), '/');
    };
    return concat("{{ printf `", directive(), directive(), "` ", value(0), ' ', value(0), " }}");
  }

  std::string merge() {
    return concat("{{ $a := ", map(3), " }}{{ $b := ", map(3), " }}{{ ", one_of("merge|mergeOverwrite"), " $a $b ",
                  map(2), " }}{{ $a }}{{ $b }}");
  }

  std::string page() { return concat("{{ $v := ", value(0), " }}{{ define `t` }}<{{ . }}>{{ end }}", block(2, false)); }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }

  std::string one_of(std::string_view choices) {
    const auto parts = split(choices, "|");
    return std::string(parts[below(parts.size())]);
  }

  std::string run_of(std::string_view choices, std::size_t most) {
    std::string text;
    for (std::size_t count = below(most + 1); count > 0; --count) text += one_of(choices);
    return text;
  }

  std::string string() {
    return go_quote(run_of(one_of("0|1|2|3") == "0" ? "0|1|7|9|0|.|-|_|e|x|+" : prose, 1 + below(9)));
  }

  std::string regex() { return go_quote(run_of("a|b|.|^|$|\\b|\\d|\\s|[^a]|(a)|(b*)|(?P<n>.)|*|+|?|(?i)|(?m)|é", 4)); }
  std::string integer() { return one_of("0|1|1|2|3|4|5|7|8|12|-1|-2|-7|65"); }
  std::string floating() { return one_of("0.0|0.1|0.5|1.0|-2.5|3.999|1e6|1e-5|123456.789|1e21|-7e-9"); }

  std::string list(int depth) {
    if (below(3) == 0) return one_of(".letters|.mixed|.none|(until 3)|(concat)|(splitList `,` `a,b`)");
    std::string text = "(list";
    for (std::size_t count = below(5); count > 0; --count) append(text, ' ', value(depth - 1));
    return text + ')';
  }

  std::string map(int depth) {
    std::string text = "(dict";
    for (std::size_t count = below(4); count > 0; --count) {
      append(text, one_of(" `a` | `b` | `c` "), depth > 1 && below(2) == 0 ? map(depth - 1) : value(-1));
    }
    return text + ')';
  }

  std::string value(int depth) {
    switch (below(depth < 0 ? 5 : 7)) {
      case 0: return string();
      case 1: return integer();
      case 2: return floating();
      case 3: return one_of("true|false|.null|.missing|.blank|.zero|(int64 2)|(list)|(list 1)");
      case 4: return one_of(".text|.whole|.half|.letters|`a`|.million");
      case 5: return list(depth);
      default: return map(depth + 1);
    }
  }

  std::string argument(Param param, int depth) {
    switch (below(20) == 0 ? Param::any : param) {
      case Param::boolean: return one_of("true|false");
      case Param::int_:
      case Param::int64:
      case Param::uint32: return integer();
      case Param::float64: return floating();
      case Param::string: return string();
      case Param::list: return list(depth);
      case Param::map: return map(depth + 1);
      default: return below(3) == 0 ? list(depth) : value(depth);
    }
  }

  std::string call_of(const tmpl::Function& function, int depth) {
    std::string text(function.name);
    const std::size_t count = function.params.size() + (function.is_variadic ? below(4) - 1 : 0);
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_regex = i == 0 && contains(function.name, "egex");
      append(text, ' ', is_regex ? regex() : argument(function.params[std::min(i, function.params.size() - 1)], depth));
    }
    return text;
  }

  std::string pipeline() {
    std::string text = below(2) == 0 ? value(0) : one_of(".|$v|$|$.map|$.map.inner.y|$v.a|.a|($.map).b|$.mixed|$.no.x");
    if (below(4) == 0) text = concat(one_of("and |or |eq |default |list |index "), text, ' ', value(-1));
    if (below(4) == 0) append(text, " | ", one_of("not|len|quote|toJson|first|upper|kindOf|print 1|or 0|default 1"));
    return text;
  }

  std::string action(const std::string& inside) { return concat(one_of("{{|{{ |{{- "), inside, one_of("}}| }}| -}}")); }

  std::string control(const std::string& keyword, int depth, bool in_loop) {
    const bool is_loop = keyword == "range";
    const std::string declaration = one_of(is_loop ? "||$v := |$k, $v := |$v = " : "||$v := ");
    std::string text = action(concat(keyword, ' ', declaration, pipeline()));
    text += block(depth - 1, in_loop || is_loop);
    if (!is_loop && below(4) == 0) append(text, action(concat("else ", keyword, ' ', pipeline())), "or");
    if (below(2) == 0) append(text, "{{ else }}", block(depth - 1, in_loop));
    return text + action("end");
  }

  std::string block(int depth, bool in_loop) {
    std::string text;
    for (std::size_t count = 1 + below(3); count > 0; --count) {
      text += one_of("|a| |\n| b\n ");
      switch (below(depth > 0 ? 8 : 5)) {
        case 0: text += action(concat(one_of("$v = |$v := |template `t` |include `t` "), '(', pipeline(), ')')); break;
        case 1: text += action(in_loop ? one_of("break|continue|$v") : "$v"); break;
        case 2:
        case 3:
        case 4: text += action(pipeline()); break;
        default: text += control(one_of("if|with|range"), depth, in_loop);
      }
    }
    return text;
  }

  static constexpr std::string_view prose = "a|a|b|ab|A|B|Z|1|2| | |_|-|.|/|..|,|:|\n|é|É|中|$1|\"|<|=|%|ME";

  std::mt19937 random_{setting("CHARTPLAN_SEED", 1)};
  std::vector<const tmpl::Function*> functions_ = repeatable_functions();
};

void compare_with_helm(std::string (Author::*write)(), std::size_t count) {
  Author author;
  for (const Helm which : newest_helms()) {
    REQUIRE_HELM(which);
    const HelmVersion& helm = *which;
    std::vector<std::string> texts(count * setting("CHARTPLAN_ROUNDS", 1));
    std::ranges::generate(texts, [&] { return (author.*write)(); });
    const std::vector<Verdict> verdicts = helm_verdicts(texts, helm);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      for (const Dot dot : {Dot::plain, Dot::secret}) {
        const Verdict ours = our_verdict(texts[i], helm, dot);
        EXPECT_TRUE(ours.matches(verdicts[i]))
            << texts[i] << "\n  Helm " << helm.version << ": " << verdicts[i].shown() << "\n    ours: " << ours.shown()
            << (dot == Dot::secret ? " (with a secret dot)" : "");
      }
    }
    EXPECT_LT(std::ranges::count(verdicts, true, &Verdict::failed) * 4, std::ssize(texts) * 3) << "too few succeed";
  }
}

TEST(Random, CallsGiveWhatHelmGives) { compare_with_helm(&Author::call, 1000); }
TEST(Random, FormatsGiveWhatHelmGives) { compare_with_helm(&Author::format, 300); }
TEST(Random, MergesGiveWhatHelmGives) { compare_with_helm(&Author::merge, 200); }
TEST(Random, TemplatesGiveWhatHelmGives) { compare_with_helm(&Author::page, 400); }

}  // namespace
}  // namespace chartplan::testing
