#include "tests/plan/explore/random_chart.h"

#include "core/base/strings.h"
#include "core/yaml/yaml.h"

namespace chartplan::testing {
namespace {

using Rules = std::initializer_list<std::string_view>;

// A grammar: <S> is a string, <B> anything to branch on, <M> a map of strings and <L> a list of strings.
// <E> is entries of a YAML map and <C> those of its child, <K> a new key, <N> a new line and <J> the column of a child.
const Rules simple_strings{"$.Values.s", "$.Values.t", "$.Values.e", "$.Values.fixed",
                           "$x",         R"("alpha")", R"("b-")",    R"("")"};
const Rules strings{R"((printf "%s-%s" <S> <S>))",
                    "(print <S> <S>)",
                    "(upper <S>)",
                    "(trunc 6 <S>)",
                    R"((trimSuffix "-" <S>))",
                    "(trim <S>)",
                    R"((replace "a" "o" <S>))",
                    R"((replace "al" "" <S>))",
                    "(default <S> <S>)",
                    "(b64enc <S>)",
                    "(ternary <S> <S> (not <B>))",
                    "(toString (or <S> <S>))",
                    "(toString (and <S> <S>))",
                    "(coalesce <S> <S> `z`)",
                    "(toString $.Values.num)",
                    "(toString $.Values.b)",
                    R"((include "pick" (list <B> <S> <S>)))",
                    "(tpl <S> $)",
                    R"((tpl (print "{{ .Values.fixed }}" <S>) $))",
                    R"((toString (get <M> "k")))",
                    R"((toString (dig "k" "none" <M>)))",
                    R"((toString (index <M> <S> | default "none")))",
                    R"((join "." <L>))",
                    "(toString (len <L>))",
                    "(toString (len <M>))",
                    R"((toString (dict "k" <S> | toYaml | fromYaml).k))",
                    R"((toString ($state.k | default "unset")))",
                    R"((toString (first (append <L> "z"))))"};
const Rules simple_tests{"$.Values.b",   "$.Values.c", "$.Values.e", "$.Values.list",
                         "$.Values.map", "$flag",      "$state.k"};
const Rules tests{"(not <B>)",
                  "(and <B> <B>)",
                  "(or <B> <B>)",
                  "(eq <S> <S>)",
                  R"((eq <S> "alpha" "beta"))",
                  R"((ne <S> "beta"))",
                  "(empty <S>)",
                  "(contains <S> <S>)",
                  "(hasPrefix <S> <S>)",
                  "(hasSuffix <S> <S>)",
                  R"((hasKey <M> "k"))",
                  "(has <S> <L>)",
                  "(gt (int $.Values.num) 1)",
                  "<S>",
                  "<M>",
                  "<L>",
                  R"((kindIs "string" (index <M> "k")))",
                  "(any <B> <B>)",
                  "(all <B> <B>)"};
const Rules simple_maps{"$.Values.map", "$state", R"((dict "k" "alpha"))", "(dict)"};
const Rules maps{R"((dict "k" <S> "l" <S>))",           "(dict (print `k` <S>) <S>)", "(merge (dict) <M> <M>)",
                 "(mergeOverwrite (deepCopy <M>) <M>)", R"((omit <M> "l"))",          R"((pick <M> "k"))",
                 "(ternary <M> <M> (not <B>))",         "(default <M> <M>)",          "(toYaml <M> | fromYaml)"};
const Rules simple_lists{"$.Values.list", R"((list "alpha" "beta"))", "(list)"};
const Rules lists{"(list <S> <S>)",         "(append <L> <S>)",
                  "(compact <L>)",          "(uniq <L>)",
                  "(keys <M> | sortAlpha)", "(ternary <L> <L> (not <B>))",
                  R"((splitList "-" <S>))"};

const Rules simple_entries{
    "<N><K>: known",
    "<N><K>: {{ <S> | quote }}",
    "<N><K>: pre-{{ <S> }}-post",
    "<N><K>: v{{ if <B> }}one{{ else }}two{{ end }}",
    "<N><K>: {{ toJson <M> }}",
    "<N><K>:{{ toYaml <M> | nindent <J> }}",
    "<N><K>:{{ toYaml <L> | nindent <J> }}",
    "<N><K>: \"{{ range <L> }}{{ . }}, {{ end }}\"",
    "<N><K>: |<N>  first<N>  {{- if <B> }}<N>  {{ <S> }} middle<N>  {{- end }}<N>  last {{ <S> }}.",
    "<N><K>:<N>- first<N>{{- range <L> }}<N>- {{ quote . }}<N>{{- end }}<N>- last",
    "<N><K>:<N>{{- range $k, $v := <M> }}<N>  {{ quote $k }}: {{ quote $v }}<N>{{- end }}",
    "<N><K>:<N>{{- range <L> }}{{ if eq . <S> }}{{ break }}{{ end }}<N>- {{ quote . }}<N>{{- end }}",
    "<N>{{- $x = <S> }}",
    "<N>{{- $flag = <B> | not }}",
    R"(<N>{{- $_ := set $state "k" <S> }})",
    R"(<N>{{- $_ := unset $state "k" }})",
    "<N>{{- $_ := set $state <S> <S> }}",
    "<N>{{- $_ := merge $state <M> }}",
    R"(<N>{{- $_ := set (ternary $state (dict) (not <B>)) "l" <S> }})",
    R"(<N>{{- range <L> }}{{ $x = . }}{{ $_ := set $state "l" . }}{{ end }})"};
const Rules entries{"<E><E>",
                    "<E><E><E>",
                    "<N>{{- if <B> }}<E><N>{{- end }}",
                    "<N>{{ if <B> }}<E><N>{{ end }}",
                    "<N>{{- if <B> }}<E><N>{{- else }}<E><N>{{- end }}",
                    "<N>{{- with <S> }}<N><K>: {{ quote . }}<E><N>{{- end }}",
                    "<N><K>:<N>  fixed: 1<C>",
                    "<N><K>:<N>- name: a<C><N>{{- if <B> }}<N>- name: b<C><N>{{- end }}<N>- name: c"};

class Writer {
 public:
  explicit Writer(Dice& dice) : dice_(dice) {}

  std::string expand(std::string_view rule, int depth, int column) {
    std::string out;
    for (auto at = rule.find('<'); at != std::string_view::npos; at = rule.find('<')) {
      append(out, rule.substr(0, at), symbol(rule[at + 1], depth, column));
      rule.remove_prefix(at + 3);
    }
    return out.append(rule);
  }

 private:
  std::string symbol(char name, int depth, int column) {
    const auto one_of = [&](const Rules& simple, const Rules& compound) {
      return expand(dice_.pick(depth <= 0 || dice_.one_in(3) ? simple : compound), depth - 1, column);
    };
    switch (name) {
      case 'S': return one_of(simple_strings, strings);
      case 'B': return one_of(simple_tests, tests);
      case 'M': return one_of(simple_maps, maps);
      case 'L': return one_of(simple_lists, lists);
      case 'E':
        return depth <= 2 ? expand(dice_.pick(simple_entries), 2, column)
                          : expand(dice_.pick(entries), depth - 1, column);
      case 'C': return symbol('E', depth, column + 2);
      case 'K': return concat("key", ++keys_);
      case 'J': return concat(column + 2);
      default: return concat('\n', std::string(column, ' '));
    }
  }

  Dice& dice_;
  int keys_ = 0;
};

}  // namespace

ChartFiles random_chart(Dice& dice, int files, bool shares_state) {
  ChartFiles chart{
      {"values.yaml", "{fixed: beta, state: {l: gamma}}"},
      {"templates/_pick.tpl", R"({{ define "pick" }}{{ index . (ternary 2 1 (not (first .))) }}{{ end }})"}};
  for (int i = 0; i < files; ++i) {
    const std::string body =
        Writer(dice).expand("<N>fixed: 1<E><E><N>state: {{ toJson $state }}<N>x: {{ quote $x }}", 5, 2);
    const bool is_conditional = dice.one_in(5);
    chart[concat("templates/", i, ".yaml")] =
        concat(R"({{- $x := "start" }}{{ $flag := false }}{{ $state := )", shares_state ? "" : "deepCopy ",
               ".Values.state }}\n", is_conditional ? Writer(dice).expand("{{ if <B> }}", 2, 0) : "",
               "\napiVersion: v1\nkind: Sample\nmetadata:\n  name: n", i, "\nspec:", body,
               is_conditional ? "\n{{ end }}\n" : "\n");
  }
  return chart;
}

Value random_filling(Dice& dice) {
  const auto word = [&] {
    return dice.pick({"alpha", "beta", "b-", "-", "al", "k", "12", "true", "alpha-beta-gamma"});
  };
  const auto flag = [&] { return dice.one_in(2); };
  return Value::of_map({{"s", word()},
                        {"t", word()},
                        {"e", dice.one_in(2) ? "" : word()},
                        {"b", flag()},
                        {"c", flag()},
                        {"num", Value::of_float(static_cast<double>(dice.below(4)))},
                        {"list", yaml::read(dice.pick({"[]", "[alpha]", "[beta, '', alpha]"}))},
                        {"map", yaml::read(dice.pick({"{}", "{k: beta}", "{k: '', l: alpha, m: b-}"}))}});
}

}  // namespace chartplan::testing
