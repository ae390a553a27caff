// What templates show of unknown and sensitive values. In the expected text, ? is a hole and * is a secret.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"
#include "tests/support/errors.h"
#include "tests/support/evaluate.h"

namespace chartplan::testing {
namespace {

Value marked_dot() {
  Value dot = yaml::read("{known: {a: 1, b: two}, letters: [a, b], state: {}}");
  for (const auto& [name, type] : {std::pair{"s", UnknownType::string},
                                   {"t", UnknownType::string},
                                   {"e", UnknownType::string_or_empty},
                                   {"b", UnknownType::boolean},
                                   {"n", UnknownType::number},
                                   {"list", UnknownType::list},
                                   {"map", UnknownType::map},
                                   {"any", UnknownType::any}}) {
    dot.map().set(name, make_unknown({Source::Kind::input, name}, type));
  }
  dot.map().set("secret", mark_sensitive("hunter2"));
  dot.map().set("pin", mark_sensitive(Value::of_int(4711)));
  return dot;
}

void expect_shown(std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
  for (const auto& [source, expected] : cases) {
    const std::string text = contains(source, "{{") ? std::string(source) : concat("{{ ", source, " }}");
    const std::string shown = evaluate(text, marked_dot());
    EXPECT_EQ(replace_all(replace_all(shown, unknown_label, "?"), sensitive_label, "*"), expected) << source;
  }
}

std::string really(std::string_view text) { return display(reveal(evaluate_marked(text, marked_dot()))); }

TEST(Holes, LeaveTheTextAroundThemInView) {
  expect_shown({
      {"a{{ .s }}b{{ .n }}", "a?b?"},
      {R"(printf "%s:%v/%d" .s .n 8)", "?:?/8"},
      {R"(printf "a%05s" .s)", "?"},
      {R"(print "a-" .s | quote)", R"("a-?")"},
      {R"(print "a\n" .s | nindent 2)", "\n  a\n  ?"},
      {R"(print " a " .s " " | trim)", "a ?"},
      {R"(print "demo-" .s | trunc 63 | trimSuffix "-")", "demo-?"},
      {R"(print "demo-" .e | trimSuffix "-")", "demo?"},
      {R"(print "demo-" .s | trunc 3)", "dem"},
      {R"(print "a+" .s | upper | replace "+" "_")", "A_?"},
      {R"(join "," (list "a" .s))", "a,?"},
      {R"(dict "a" .s "b" 1 | toYaml)", "a: ?\nb: 1"},
      {R"({{ tpl (print "{{ .known.a }}-" .s) . }})", "1-?"},
      {R"({{ tpl (print "{{ " .s " }}") . }})", "?"},
      {".s | sha256sum", "?"},
  });
}

TEST(Holes, AnswerWhatTheirFactsDecide) {
  expect_shown({
      {"empty .s", "false"},
      {"empty .e", "?"},
      {R"(eq .s "")", "false"},
      {"eq .s .s", "true"},
      {"eq .s .t", "?"},
      {R"(eq (print "a-" .s) "b-c")", "false"},
      {R"(hasPrefix "a" (print "ab" .s))", "true"},
      {R"({{ contains "{{" (toJson .s) }})", "false"},
      {R"({{ contains "{{" (replace "ab" "c" (print "{{" .s)) }})", "?"},
      {R"(kindIs "string" .s)", "true"},
      {R"(kindIs "string" .n)", "false"},
      {R"(kindIs "float64" .n)", "?"},
      {R"(kindIs "map" .any)", "?"},
      {"and .b false | not", "true"},
      {"or .b 1 | empty", "false"},
      {R"(.e | default "d" | empty)", "false"},
      {R"(ternary "a" "a" .b)", "a"},
      {R"(has "a" (list .s "a"))", "true"},
      {"list .s 1 | len", "2"},
      {"list .s 1 | last", "1"},
      {R"(dig "x" "y" "none" (dict "x" .map))", "?"},
      {R"(dig "z" "y" "none" (dict "x" .map))", "none"},
  });
}

TEST(Holes, SurviveARoundTripThroughYaml) {
  expect_shown({
      {R"((dict "a" .s "b" 1 | toYaml | fromYaml).b)", "1"},
      {R"((dict "a" .s | toYaml | fromYaml).a | eq .s)", "true"},
      {R"((dict "a" .map | toJson | fromJson).a | kindIs "map")", "true"},
      {R"((print "a: " .s | fromYaml).a | kindIs "string")", "?"},
      {R"((print "a: " (quote .s) | fromYaml).a | kindIs "string")", "true"},
      {R"((print .s ": 1\nb: 2" | fromYaml).b)", "?"},
  });
}

TEST(Branches, JoinOutputVariablesAndWrites) {
  expect_shown({
      {"{{ if .b }}same{{ else }}same{{ end }}", "same"},
      {"{{ if .b }}x-on-y{{ else }}x-off-y{{ end }}", "x-?-y"},
      {"{{ if .b }}{{ if .b }}a{{ else }}b{{ end }}{{ else }}a{{ end }}", "a"},
      {R"({{ if eq .s "a" }}{{ if eq .s "b" }}never{{ end }}{{ end }})", ""},
      {"{{ $x := 1 }}{{ $y := 2 }}{{ if .b }}{{ $x = 3 }}{{ end }}{{ $x }}{{ $y }}", "?2"},
      {R"({{ if .b }}{{ $_ := set .known "a" 5 }}{{ end }}{{ .known.a }}{{ .known.b }})", "?two"},
      {R"({{ if .b }}{{ $_ := set .known "c" 5 }}{{ end }}{{ hasKey .known "c" }}{{ len .known }})", "??"},
      {R"({{ if .b }}{{ $_ := set .known "c" 5 }}{{ else }}{{ $_ := set .known "c" 5 }}{{ end }}{{ .known.c }})", "5"},
      {R"({{ $_ := set (ternary .known .state .b) "a" 5 }}{{ .known.a }}{{ .state.a }}{{ .known.b }})", "??two"},
      {R"({{ $_ := set .known .s 5 }}{{ .known.b }}{{ .known.z }})", "??"},
      {R"({{ range append .list .known }}{{ $_ := set . "a" 5 }}{{ end }}{{ .known.a }}{{ .known.b }})", "?two"},
      {R"({{ $_ := set (merge .map (dict "k" .known)).k "a" 5 }}{{ .known.a }}{{ .known.b }})", "?two"},
      {R"({{ range ternary (list .known) (list) .b }}{{ $_ := set . "a" 5 }}{{ end }}{{ .known.a }}{{ .known.b }})",
       "?two"},
      {R"({{ $x := dict }}{{ range .list }}{{ $x = $.known }}{{ end }}{{ $_ := set $x "a" 5 }}{{ .known.a }})", "?"},
      {R"({{ $_ := set .state .s .known }}{{ $_ := set .state.x "a" 5 }}{{ .known.a }})", "?"},
      {R"({{ $_ := merge .known .map }}{{ .known.b }}{{ .known.z }})", "two?"},
      {R"({{ $_ := mergeOverwrite .known .map }}{{ .known.b }})", "?"},
      {R"({{ if .b }}{{ fail "no" }}{{ else }}yes{{ end }}{{ if .b }}never{{ end }})", "yes"},
      {"{{ $x := 1 }}{{ $y := 2 }}{{ range .list }}{{ $x = 3 }}{{ end }}{{ $x }}{{ $y }}", "?2"},
      {R"({{ range .map }}{{ $_ := set $.known "a" . }}{{ end }}{{ .known.a }}{{ .known.b }})", "?two"},
      {R"({{ range .list }}{{ if $.state.x }}{{ $_ := set $.known "b" 1 }}{{ end }}{{ $_ := set $.state "x" 1 }}{{ end }}{{ .known.b }})",
       "?"},
  });
}

TEST(Secrets, AreMaskedToTheSpan) {
  expect_shown({
      {"user:{{ .secret }}@host:{{ .pin }}", "user:*@host:*"},
      {R"(printf "a=%s" .secret | quote | indent 2)", R"(  "a=*")"},
      {R"(dict "a" (print "x\n" .secret "\n") "b" 1 | toYaml)", "a: |\n  x\n  *\nb: 1"},
      {R"((dict "a" .secret "b" 1 | toYaml | fromYaml).b)", "1"},
      {R"((dict "a" (print "x" .secret) | toYaml | fromYaml).a)", "x*"},
      {R"({{ tpl (print "{{ .known.a }}-" .secret) . }})", "1-*"},
      {R"({{ tpl (print "{{ " (quote .secret) " }}-a") . }})", "*"},
      {R"(list "a" .secret | first)", "a"},
      {R"(dict .secret 1 | keys | first)", "*"},
      {R"({{ range $k, $_ := dict .secret 1 }}{{ $k }}{{ end }})", "*"},
      {R"(index (dict "hunter2" "found") .secret)", "*"},
      {R"(dig .secret "none" .known)", "*"},
      {R"(eq .secret "x")", "*"},
      {R"({{ if eq .secret "x" }}a{{ else }}b{{ end }})", "b"},
  });
}

TEST(Secrets, KeepTheirRealContent) {
  EXPECT_EQ(really(R"({{ print "a-" .secret | upper | quote }} {{ add .pin 1 }})"), R"("A-HUNTER2" 4712)");
  EXPECT_EQ(really(R"({{ (dict "a" (print "x: " .secret) | toYaml | fromYaml).a }})"), "x: hunter2");
}

// Every function, in every position and arity up to three, must give a result and an error that are the same for two
// secrets, or else differ as the sides of a branch do: in whether the call fails.
TEST(Secrets, NeverShowThroughAnyFunction) {
  const std::vector<std::string> others{R"("a")", "1", ".known", ".letters"};
  std::vector<std::string> argument_lists{"X"};
  for (const std::string& a : others) {
    argument_lists.insert(argument_lists.end(), {concat("X ", a), concat(a, " X")});
    for (const std::string& b : {others[0], others[1]}) {
      argument_lists.insert(argument_lists.end(),
                            {concat("X ", a, ' ', b), concat(a, " X ", b), concat(a, ' ', b, " X")});
    }
  }
  const auto outcome = [](const std::string& text, std::string_view secret) {
    const Value dot = marked_dot();
    dot.map().set("secret", mark_sensitive(secret));
    dot.map().set("secret_list", Value::of_list({secret}).with_sensitive());
    dot.map().set("secret_map", Value::of_map({{"a", secret}, {secret, Value::of_map()}}).with_sensitive());
    dot.map().set("secret_number", mark_sensitive(Value::of_int(std::ssize(secret))));
    try {
      return std::pair(true, evaluate(text, dot));
    } catch (const Error& error) {
      return std::pair(false, std::string(error.what()));
    }
  };
  for (const auto& [name, function] : functions::function_table(helm_versions().front())) {
    if (function.draws || name == "derivePassword") continue;  // slow, and under one rule that the render tests cover
    for (const std::string_view wrapped :
         {".secret", "(list .secret)", R"((print "a: " .secret))", ".secret_list", ".secret_map", ".secret_number",
          "(dict .secret 1)", R"((dict "a" .secret_map))"}) {
      for (const std::string& arguments : argument_lists) {
        const auto count = static_cast<std::size_t>(std::ranges::count(arguments, ' ')) + 1;
        if (!function.is_variadic && count != function.params.size()) continue;
        const std::string text = concat("{{ ", name, ' ', replace_all(arguments, "X", wrapped), " }}");
        const auto one = outcome(text, "hunter2");
        const auto other = outcome(text, "correct horse");
        EXPECT_FALSE(contains(one.second, "hunter2")) << text;
        EXPECT_TRUE(one.first != other.first || one.second == other.second) << text << one.second << other.second;
      }
    }
  }
}

TEST(Errors, NameTheFileTheLineAndTheCause) {
  const auto message = [](std::string_view text) {
    return std::string(error_of([&] { evaluate(text, marked_dot()); }).what());
  };
  EXPECT_EQ(message(R"({{ required "" .known.z }})"),
            "test.yaml:1:4: the chart stops in `required`, and gives no reason");
  EXPECT_EQ(message("\n {{ .known.z.y }}"), "test.yaml:2:5: nil pointer evaluating interface {}.y");
  EXPECT_EQ(message("a\n{{ if 1 }}\n"), "test.yaml:2:7: this {{if}} has no {{end}}");
  EXPECT_EQ(message("{{ frobnicate }}"), R"(test.yaml:1:4: function "frobnicate" not defined)");
  EXPECT_EQ(message("{{ define \"d\" }}{{ fail \"no\" }}{{ end }}\n{{ include \"d\" . }}"),
            "test.yaml:1:20: no\n  called from test.yaml:2");
  EXPECT_EQ(message(R"({{ tpl "\n{{ fail `no` }}" . }})"), "test.yaml:1:4: in line 2 of the text given to tpl: no");
  EXPECT_EQ(message(R"({{ fail (print "bad " .secret) }})"), "test.yaml:1:4: bad (sensitive)");
  EXPECT_FALSE(contains(message(R"({{ tpl (print "{{ " .secret " }}") . }})"), "hunter2"));
}

}  // namespace
}  // namespace chartplan::testing
