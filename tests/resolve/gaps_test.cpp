// A gap in a plan stands for what a secret or an unknown puts there, and for nothing else.
//
// A known input may change unnoticed where it goes only into a gap: a Secret's data, a branch that an unknown selects,
// or a hash or a merge with an unknown. So may a field that waits for an input which `unknown_inputs` lacks, as in a
// plan of format 1.0. Another version of chartplan may see further into a gap, and then asks for a new plan.
#include <algorithm>

#include "core/yaml/yaml.h"
#include "tests/fixture/random_chart.h"
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

constexpr std::string_view new_text = "text here that the plan did not show";

class Gaps : public ::testing::Test, public ReleaseFixture {
 protected:
  void write(std::string_view data) { files["templates/a.yaml"] = config_map("a", data); }

  // Refused with the value, and applied without it.
  void expect_held(const plan::Plan& plan, const std::string& path, const Value& value) {
    const chart::ValueSources honest = values;
    set(path, value);
    const std::string refusal = refusal_of(plan);
    EXPECT_HAS(refusal, new_text);
    EXPECT_LACKS(refusal, "opensesame");
    values = honest;
    EXPECT_TRUE(resolve::resolve(request(), &plan).plan.has_changes());
  }
};

TEST_F(Gaps, AnEntryThatIsAddedBesideASecretOrAnUnknownIsRefused) {
  for (const char* serializer : {"toYaml", "toJson", "toPrettyJson"}) {
    for (const bool is_unknown : {false, true}) {
      SCOPED_TRACE(concat(serializer, is_unknown ? ", unknown" : ", sensitive"));
      write(concat("conf: |{{ ", serializer, " .Values.mail | nindent 4 }}"));
      values = {.set = {"mail.host=relay,mail.sender=ops"}};
      is_unknown ? set_unknown("mail.login") : set_secret("mail.login", "opensesame");
      const plan::Plan plan = planned();
      if (is_unknown) set("mail.login", "it's: a \"long\" one");
      expect_held(plan, "mail.plaintext", "allowed");
    }
  }
}

TEST_F(Gaps, TextThatIsAddedBesideAnyKindOfGapIsRefused) {
  for (const char* gap :
       {".Values.given", "randAlpha 8", "now | date `2006`", ".Release.Revision", "ternary `on` `off` .Values.flag",
        ".Values.given | sha256sum", "dig `data` `k` `none` (lookup `v1` `ConfigMap` `apps` `other`)"}) {
    for (const char* form : {"id={{ % }}{{ .Values.more }};", "{{ .Values.more }}{{ % }}"}) {
      SCOPED_TRACE(concat(gap, " in ", form));
      write(concat("line: '", replace_all(form, "%", gap), "'"));
      options.against = planner::UnknownCluster{};
      set("more", "");
      set_unknown("given");
      set_unknown("flag", UnknownType::boolean);
      const plan::Plan plan = planned();
      options.against = planner::LiveCluster{&cluster};
      set("given", "g");
      set("flag", true);
      expect_held(plan, "more", " debug ");
    }
  }
}

TEST_F(Gaps, OnlySpaceOrQuotesBesideAGapAreRefusedToo) {
  write("line: |\n    key={{ .Values.more }}{{ .Values.key }}");
  set("more", "");
  set_secret("key", "opensesame");
  expect_held(planned(), "more", "\" ");
}

TEST_F(Gaps, AFieldThatWasHiddenWholeTakesNoOtherPublicValue) {
  write("x: {{ .Values.own | default .Values.given | toJson }}");
  set_unknown("given");
  const plan::Plan plan = planned();
  set("given", "g");
  for (const char* own : {"text", "7", "{a: b}"}) expect_held(plan, "own", yaml::read(own));

  write("x: {{ .Values.own | default (randAlpha 8) | quote }}");
  expect_held(planned(), "own", "text");

  write("x: {{ print (.Values.own | default ``) .Values.given | quote }}");
  set_secret("given", "opensesame");
  expect_held(planned(), "own", "text");
}

TEST_F(Gaps, TheKeyBeforeAnUnknownIsHeld) {
  write("conf: |\n    {{ .Values.key }}: {{ .Values.given }}");
  set("key", "label");
  set_unknown("given");
  const plan::Plan plan = planned();
  set("given", "g");
  expect_held(plan, "key", "command");
}

TEST_F(Gaps, AnUnknownIsLeftOpenAgainInAListAndWhereItTurnedOutAbsent) {
  write("line: '{{ .Values.more }}{{ join `,` .Values.hosts }}'\n  other: 'x{{ .Values.more }}{{ (.Values.a).b }}'");
  set("more", "");
  set("hosts[0]", "first");
  set_unknown("hosts[1]");
  set_unknown("a.b", UnknownType::any);
  const plan::Plan plan = planned();
  EXPECT_HAS(plan::write_plan(plan), R"({"name":"hosts[1]","pointer":"/hosts/1","type":"string"})");
  set("hosts[1]", "second");
  values.placements.erase(std::ranges::find(values.placements, "a.b", &chart::Placement::path));
  EXPECT_TRUE(apply(plan).plan.has_changes());
}

TEST_F(Gaps, AnApplyMayMarkMoreThanItsPlan) {
  write("conf: |{{ toYaml .Values.mail | nindent 4 }}");
  set("mail.host", "true");
  set("mail.note", "one\ntwo");
  set_unknown("mail.login");
  const plan::Plan plan = planned();
  set("mail.login", "g");
  values.secrecy.paths = {"mail.host", "mail.note"};
  EXPECT_TRUE(apply(plan).plan.has_changes());
}

TEST_F(Gaps, AGeneratedValueMayTurnOutToBeInTheCluster) {
  write(R"(url: "db://{{ dig `data` `p` (randAlpha 8) (lookup `v1` `Secret` `apps` `db`) }}@{{ .Values.host }}")");
  set_unknown("host");
  const plan::Plan plan = planned();
  set("host", "h");
  cluster.put("{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {p: b3Blbg==}}");
  apply(plan);
  EXPECT_EQ(live("ConfigMap/a", "/data/url"), "db://b3Blbg==@h");
}

TEST_F(Gaps, APlanThatDoesNotListItsUnknownsStillHoldsTheRest) {
  write("given: 'x{{ .Values.given }}'\n  drawn: 'x{{ randAlpha 8 }}{{ .Values.more }}'");
  set("more", "");
  set_unknown("given");
  plan::Plan plan = planned();
  plan.unknown_inputs.clear();
  set("given", "g");
  expect_held(plan, "more", "text");
}

bool shows_word(const plan::Plan& plan, std::string_view word) {
  return std::ranges::any_of(plan.changes, [&](const plan::Change& change) {
    return !change.conditional && contains(display(change.after), word);
  });
}

// A random chart that prints the value `more` beside other values, any of which may be unknown or sensitive.
class RandomApply : public ReleaseFixture {
 public:
  std::string story;

  explicit RandomApply(Dice& dice) : has_unknown_cluster_(dice.one_in(4)) {
    cluster.serve("v1", "Sample");
    cluster.put("{apiVersion: v1, kind: ConfigMap, metadata: {name: alpha}, data: {k: found}}");
    files = random_chart(dice, {.subchart = dice.one_in(4), .draws = dice.one_in(2)});
    std::string& text = files["templates/0.yaml"];
    text = replace_all(text, "-post", "{{ $.Values.more }}");
    story = text = replace_all(text, " | quote }}", " | print $.Values.more | quote }}");

    using enum UnknownType;
    const Value filling = random_filling(dice);
    for (const auto& [name, type] : {std::pair{"s", string},
                                     {"t", string},
                                     {"e", string_or_empty},
                                     {"b", boolean},
                                     {"c", boolean},
                                     {"num", number},
                                     {"list", list},
                                     {"map", map}}) {
      const bool is_secret = dice.one_in(4);
      const bool is_unknown = dice.one_in(2);
      const auto marked = [&](const Value& value) { return is_secret ? mark_sensitive(value) : value; };
      append(story, '\n', name, '=', display(filling[name]), is_secret ? " secret" : "", is_unknown ? " unknown" : "");
      for (const std::string& path : {std::string(name), concat("sub.", name)}) {
        filled_.push_back({path, marked(filling[name])});
        open_.push_back({path, marked(is_unknown ? make_unknown({Source::Kind::input, path}, type) : filling[name])});
      }
    }
  }

  plan::Plan planned_with(std::string_view more) {
    values.placements = open_;
    set("more", more);
    if (has_unknown_cluster_) options.against = planner::UnknownCluster{};
    return planned();
  }

  void fill_in(std::string_view more) {
    values.placements = filled_;
    set("more", more);
    options.against = planner::LiveCluster{&cluster};
  }

 private:
  bool has_unknown_cluster_;
  std::vector<chart::Placement> open_;
  std::vector<chart::Placement> filled_;
};

TEST(RandomGaps, AnHonestApplyPassesAndOneWithTextThatAPlanWouldShowIsRefused) {
  Dice dice;
  int caught_in_a_gap = 0;
  for (int round = 0; round < 80 && !HasFailure(); ++round) {
    RandomApply release(dice);
    SCOPED_TRACE(release.story);
    const plan::Plan plan = release.planned_with("");
    release.fill_in("");
    EXPECT_TRUE(resolve::resolve(release.request(), &plan).plan.has_changes());

    if (!shows_word(release.planned_with("smuggled"), "smuggled")) continue;
    release.fill_in("smuggled");
    if (contains(release.refusal_of(plan), new_text)) ++caught_in_a_gap;
  }
  EXPECT_GT(caught_in_a_gap, 5);
}

}  // namespace
}  // namespace chartplan::testing
