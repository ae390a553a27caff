// Every function, given a hole in every position: whatever its result claims must hold once the hole is filled.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/base/strings.h"
#include "core/value/truth.h"
#include "core/yaml/yaml.h"
#include "tests/support/evaluate.h"

namespace chartplan::testing {
namespace {

const Source hole_source{Source::Kind::input, "u"};

// A call in a template of its own.
class Trial {
 public:
  explicit Trial(const std::string& call, std::string_view afterwards = "") : name_(concat(call, afterwards)) {
    const std::string_view prelude =
        contains(call, ".perhaps") ? R"({{ if .u }}{{ $_ := set .perhaps "a" 1 }}{{ end }})" : "";
    library_.add(tmpl::parse(name_,
                             concat(R"({{ define "a" }}<{{ kindOf . }}>{{ end }})", prelude,
                                    R"({{ $_ := set . "result" ()", call, ") }}", afterwards),
                             host_.functions()));
  }

  // The result, and the maps that the call could write to; or nil if it fails. They last as long as the trial.
  Value with(const Value& unknown) {
    static const Value known = yaml::read(
        "{known: {a: 1, b: two}, other: {a: a}, target: {a: {b: 1}, c: "
        "}, perhaps: {}, letters: [a, b]}");
    Value dot = deep_copy(known);
    dot.map().set("u", deep_copy(unknown));
    try {
      tmpl::Execution(library_, host_, journal_).run(name_, dot);
    } catch (const Error& error) {
      EXPECT_NE(error.code(), ErrorCode::internal) << name_;
      return {};
    }
    dot.map().erase("u");
    return dot;
  }

 private:
  std::string name_;
  BareHost host_{helm_versions().front()};
  tmpl::Library library_;
  tmpl::Journal journal_;
};

// An unknown `.u`, values that keep what is assumed of it, and the arguments that are made of it.
struct Subject {
  std::string name;
  Value unknown;
  std::vector<Value> fillings;
  std::vector<std::string_view> arguments;
};

std::vector<Subject> subjects() {
  const auto of = [](UnknownType type) { return make_unknown(hole_source, type); };
  const auto each = [](std::string_view list) {
    const Value read = yaml::read(list);
    return std::vector(read.list().begin(), read.list().end());
  };
  const Value any_text =
      NewHole::waiting_for({&hole_source, 1}, Kind::string).laid_out({}).maybe_with_actions().value();
  return {
      {"string",
       of(UnknownType::string),
       each("[a, '7', X y-]"),
       {".u", R"((list .u "z"))", R"((dict "a" .u "z" 1))", R"((print "a-" .u "-z"))", R"((print "a: " .u))"}},
      {"string_or_empty", of(UnknownType::string_or_empty), each("['', a]"), {".u", R"((print .u "-"))", "(list .u)"}},
      {"text", any_text, {"", "a: 1\nb: '{{ 2 }}'"}, {".u", "(list .u)", R"((print "a" .u))"}},
      {"boolean",
       of(UnknownType::boolean),
       {true, false},
       {".u", R"((ternary "a" "b-c" .u))", "(ternary .known .other .u)", R"((ternary .letters (list) .u))",
        ".perhaps"}},
      {"number",
       of(UnknownType::number),
       {Value::of_float(0), Value::of_float(2.5), Value::of_int(2)},
       {".u", "(list .u 1)", "(toJson (list .u))"}},
      {"list", of(UnknownType::list), each("[[], [a, 1], [{a: 1}]]"), {".u", "(toYaml .u)", R"((dict "a" .u))"}},
      {"map",
       of(UnknownType::map),
       each("[{}, {a: a, c: {a: 1}}]"),
       {".u", "(toYaml .u)", R"((merge (dict "z" 1) .u))"}},
      {"duration or version", of(UnknownType::string), {"1h", "1.2.3"}, {".u"}},
      {"time",
       NewHole::waiting_for({&hole_source, 1}, Kind::object).value(),
       {Trial(R"(toDate "2006" "2020")").with({})["result"]},
       {".u"}},
      {"any", of(UnknownType::any), each("[null, a, false, [a], {a: 1}]"), {".u", "(list .u)"}},
  };
}

std::vector<std::string_view> known_arguments(const tmpl::Function& function, std::size_t position) {
  if (function.name == "printf" && position == 0) return {R"("a%s")", R"("%v-%v")", R"("%q")", R"("%d")"};
  if (function.name == "semverCompare") return {R"("1.2.3")"};
  if (function.name.ends_with("odify") && position == 0) return {R"("1h")"};
  switch (function.params[std::min(position, function.params.size() - 1)]) {
    case Param::any: return {R"("a")", "1", R"((dict "a" 1))", ".letters"};
    case Param::string: return {R"("a")", R"("-")"};
    case Param::boolean: return {"true", "false"};
    case Param::list: return {".letters"};
    case Param::map: return {".target"};
    case Param::object: return {R"((toDate "2006" "2020"))"};
    default: return {"2"};
  }
}

// Each list of arguments that the function takes, with an @ in one position.
std::vector<std::string> calls_of(const tmpl::Function& function) {
  const std::size_t declared = function.params.size();
  const std::size_t least = function.is_variadic ? declared - 1 : declared;
  const std::size_t most = function.name == "dig" ? 3
                           : function.is_variadic ? std::max<std::size_t>(declared, 2)
                                                  : declared;
  std::vector<std::string> calls;
  for (std::size_t count = least; count <= most; ++count) {
    for (std::size_t open = 0; open < count; ++open) {
      std::vector<std::string> starts{std::string(function.name)};
      for (std::size_t at = 0; at < count; ++at) {
        const auto arguments = at == open ? std::vector<std::string_view>{"@"} : known_arguments(function, at);
        for (const std::string& start : std::exchange(starts, {})) {
          for (const std::string_view argument : arguments) starts.push_back(concat(start, ' ', argument));
        }
      }
      calls.insert(calls.end(), starts.begin(), starts.end());
    }
  }
  return calls;
}

// Each of these gives the claim that the real value breaks, or nothing.
std::string broken_claim(const Value& planned, const Value& real);

bool spells(const Value& value, std::string_view part) { return value.is_string() && contains(value.string(), part); }

std::string broken_by_filling(const Hole& hole, const Value& real) {
  const auto& [kind, truth, choices, serialized] = hole.known();
  const bool has_kind = kind == Kind::unknown || kind == real.kind() || (kind == Kind::floating && real.is_int());
  if (!has_kind) return "its kind";
  if (truth && truth != known_truth(real)) return "its truth";
  const auto is_wrong = [&](const Value& choice) { return !broken_claim(choice, real).empty(); };
  if (!choices.empty() && std::ranges::all_of(choices, is_wrong)) return "its choices";
  if (spells(real, "\n") && !hole.taints().lines && !hole.taints().may_restyle) return "that it is one line";
  return spells(real, "{{") && !hole.taints().may_hold_actions ? "that it holds no action" : "";
}

// Whether the gaps from `gap` on can be filled so that the rest of the text is `real`.
bool can_fill(const Text& text, std::size_t gap, std::string_view real) {
  const std::size_t from = gap == 0 ? 0 : text.gaps[gap - 1].at;
  if (gap == text.gaps.size()) return real == text.bytes.substr(from);
  const std::string piece = text.bytes.substr(from, text.gaps[gap].at - from);
  if (!real.starts_with(piece)) return false;
  real.remove_prefix(piece.size());
  for (std::size_t size = 0; size <= real.size(); ++size) {
    const bool fits = !text.has_sure_bytes() || broken_by_filling(*text.gaps[gap].hole, real.substr(0, size)).empty();
    if (fits && can_fill(text, gap + 1, real.substr(size))) return true;
  }
  return false;
}

std::string broken_by_text(const Text& text, const Value& real) {
  if (!real.is_string()) return "that it is a string";
  // What a serializer wrote keeps an entry that may be absent, so that reading it back does. `resolve` allows for that,
  // and for the style of a scalar.
  const auto may_take_its_key = [](const Text::Gap& gap) { return may_be_absent(gap.hole->known().serialized); };
  if (std::ranges::any_of(text.gaps, may_take_its_key)) return "";
  const auto sure_part = [&](std::string_view piece) {
    std::string kept(piece);
    if (!text.has_sure_bytes()) std::erase_if(kept, [](char c) { return contains("\"'\\ \n|-", {&c, 1}); });
    return kept;
  };
  return can_fill(map_pieces(text, sure_part), 0, sure_part(real.string())) ? "" : "its text";
}

std::string broken_by_map(const Map& planned, const Map& real) {
  for (const auto& [key, entry] : planned) {
    const Value* found = real.find(key.string());
    if (found == nullptr && may_be_absent(entry)) continue;
    const std::string claim = found != nullptr ? broken_claim(entry, *found) : "that it is there";
    if (!claim.empty()) return concat(key.string(), ": ", claim);
  }
  const auto is_listed = [&](const Map::Entry& entry) { return planned.contains(entry.key.string()); };
  return !planned.unlisted().is_nil() || std::ranges::all_of(real, is_listed) ? "" : "its keys";
}

std::string broken_claim(const Value& planned, const Value& real) {
  if (planned.is_unknown()) return broken_by_filling(planned.hole(), real);
  if (planned.kind() == Kind::marked) return broken_by_text(reveal_text(planned), real);
  if (planned.is_map() && real.is_map()) return broken_by_map(planned.map(), real.map());
  if (!planned.is_list() || !real.is_list()) return identical(planned, real) ? "" : "its value";
  if (planned.list().size() != real.list().size()) return "its length";
  for (std::size_t at = 0; at < real.list().size(); ++at) {
    if (const auto claim = broken_claim(planned.list()[at], real.list()[at]); !claim.empty())
      return concat(at, ": ", claim);
  }
  return "";
}

class Sweep {
 public:
  explicit Sweep(const Subject& subject) : subject_(subject) {}

  // Gives how many fillings were compared.
  std::size_t check(const std::string& call) {
    Trial trial(call);
    const Value planned = trial.with(subject_.unknown);
    std::size_t compared = 0;
    for (const Value& filling : subject_.fillings) {
      const Value real = trial.with(filling);
      if (real.is_nil()) continue;  // errors wait until the hole is filled
      std::string claim = planned.is_nil() ? "that it fails" : broken_claim(planned, real);
      if (claim.empty()) claim = broken_by_namesake(planned["result"], real["result"], filling);
      EXPECT_EQ(claim, "") << call << " with the " << subject_.name << ' ' << display(filling) << " was planned as "
                           << display(planned["result"]) << " and is " << display(real["result"]);
      ++compared;
    }
    if (compared > 0 && !planned.is_nil()) check_taints(call, planned, trial.with(mark_sensitive(subject_.unknown)));
    if (compared > 0 && !planned["result"].is_unknown()) ++partly_known;
    return compared;
  }

  std::size_t partly_known = 0;

 private:
  // Holes of one id are filled alike, and conditions of one id have one answer.
  std::string broken_by_namesake(const Value& planned, const Value& real, const Value& filling) {
    if (!planned.is_unknown()) return "";
    const Hole& hole = planned.hole();
    const auto agrees = [&](auto& earlier, Lineage id, const auto& now) {
      return earlier.try_emplace({id, &filling}, now).first->second == now;
    };
    if (!agrees(contents_, hole.id(), display(real))) return "its id";
    return agrees(answers_, hole.condition().id, known_truth(real) != hole.is_negated()) ? "" : "its condition";
  }

  static void check_taints(const std::string& call, const Value& planned, const Value& planned_with_secret) {
    for_each_hole(planned, [&](const Hole& hole) {
      EXPECT_EQ(hole.sources(), std::vector{hole_source}) << call;
      EXPECT_FALSE(hole.taints().sensitive) << call;
    });
    // Which side of a branch a secret selects is no secret.
    if (contains(call, "ternary") || contains(call, ".perhaps")) return;
    for_each_hole(planned_with_secret, [&](const Hole& hole) {
      const auto& choices = hole.known().choices;
      EXPECT_TRUE(hole.taints().sensitive || (!choices.empty() && std::ranges::none_of(choices, has_secrets))) << call;
    });
  }

  const Subject& subject_;
  std::map<std::pair<Lineage, const Value*>, std::string> contents_;
  std::map<std::pair<Lineage, const Value*>, bool> answers_;
};

TEST(Holes, ClaimNothingFalseThroughAnyFunction) {
  std::map<std::string_view, std::size_t> compared;
  for (const Subject& subject : subjects()) {
    Sweep sweep(subject);
    for (const auto& [name, function] : functions::function_table(helm_versions().front())) {
      if (function.draws || function.params.empty()) continue;  // what draws is the render's: see its tests
      for (const std::string& call : calls_of(function)) {
        for (const std::string_view argument : subject.arguments) {
          compared[name] += sweep.check(replace_all(call, "@", argument));
        }
      }
    }
    EXPECT_GT(sweep.partly_known, 20U) << "a hole for every result would pass too: " << subject.name;
  }
  std::set<std::string_view> never_compared;
  for (const auto& [name, count] : compared) {
    if (count == 0) never_compared.insert(name);
  }
  // These fail with each of the fillings.
  EXPECT_EQ(never_compared, (std::set<std::string_view>{"buildCustomCert", "call", "fail"}));
}

// A result may be a known map, or hold one, although it is unknown which.
TEST(Holes, LetAWriteThroughAnyFunctionsResultReachItsMaps) {
  const Value unknown = make_unknown(hole_source, UnknownType::boolean);
  std::size_t reached = 0;
  for (const auto& [name, function] : functions::function_table(helm_versions().front())) {
    if (function.draws || function.params.empty() || function.result == Kind::string) continue;
    for (const std::string& pattern : calls_of(function)) {
      for (const std::string_view argument : {"(ternary .known .other .u)", "(ternary (list .known) (list .other) .u)",
                                              R"((ternary (dict "a" .known) (dict) .u))"}) {
        for (const std::string_view write :
             {R"({{ $_ := set .result "w" 1 }})", R"({{ range .result }}{{ $_ := set . "w" 1 }}{{ end }})"}) {
          const std::string call = replace_all(pattern, "@", argument);
          Trial trial(call, write);
          const Value real = trial.with(true);
          if (real["known"]["w"].is_nil()) continue;
          EXPECT_EQ(broken_claim(trial.with(unknown)["known"], real["known"]), "") << call << write;
          ++reached;
        }
      }
    }
  }
  EXPECT_GT(reached, 100U);
}

}  // namespace
}  // namespace chartplan::testing
