// A base against a head, with no cluster and no saved state.
//
// The base is installed and upgraded to itself once, with its clock at the start of 1970. A clock, a revision number or
// a hook's random name changes only if the inputs differ. If they do, an object that an unknown may leave out, and text
// that a loop over an unknown writes, count as possible changes. While the base has an unknown, a change to an
// immutable field is a warning.
#include "core/resolve/base_and_head.h"

#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

class BaseAndHead : public ::testing::Test {
 protected:
  BaseAndHead() { base.options.against = head.options.against = planner::Offline{}; }

  void write(const std::string& name, const std::string& text) {
    base.files["templates/" + name] = head.files["templates/" + name] = text;
  }
  void leave_unknown(const std::string& path, UnknownType type = UnknownType::string) {
    base.set_unknown(path, type);
    head.set_unknown(path, type);
  }

  // Every test also shows that a second run gives the same bytes.
  plan::Plan compared() const {
    const auto run = [this] { return write_plan(resolve::compare_with_base(base.request(), head.request())); };
    const std::string json = run();
    EXPECT_EQ(run(), json);
    return plan::read_plan(json);
  }

  // "name /pointer" for each field that changes, and "name" for an object that comes, goes or may.
  std::string changes() const {
    std::vector<std::string> all;
    for (const plan::Change& change : compared().changes) {
      const std::string name = display(change.identity.name);
      if (change.matters() && change.fields.empty()) all.push_back(name);
      for (const plan::FieldChange& field : change.fields) all.push_back(concat(name, ' ', pointer_of(field.path)));
    }
    return join(all, ", ");
  }

  ReleaseFixture base;
  ReleaseFixture head;
};

TEST_F(BaseAndHead, EqualInputsChangeNothing) {
  write("a.yaml", config_map("a",
                             "password: {{ randAlphaNum 9 | quote }}\n  time: {{ now | quote }}\n"
                             "  run: '{{ .Release.Revision }} {{ .Release.IsInstall }}'"));
  write("hook.yaml",
        "apiVersion: v1\nkind: Pod\nmetadata:\n  name: run-{{ randAlpha 5 | lower }}\n"
        "  annotations: {helm.sh/hook: pre-upgrade}\n");
  EXPECT_EQ(outline(compared()), "none");
  leave_unknown("host");
  EXPECT_EQ(outline(compared()), "none");
}

TEST_F(BaseAndHead, WhatEveryFirstUpgradeChangesIsLeftOut) {
  write("a.yaml",
        config_map("a", "k: '{{ .Values.k }}'\n  new: '{{ .Release.IsInstall }}'\n  pw: {{ randAlpha 9 | quote }}"));
  write("b.yaml", concat("{{ if .Release.IsUpgrade }}\n", config_map("b", "k: v"), "\n{{ end }}"));
  head.set("k", "new");
  EXPECT_EQ(changes(), "a /data/k");
  EXPECT_EQ(fates_of(compared()), "keep randAlpha");
  EXPECT_EQ(compared().release.revision, 0);
}

TEST_F(BaseAndHead, TheClockOfTheBaseStandsStill) {
  write("a.yaml", config_map("a", "k: '{{ .Values.k }}'\n  time: '{{ now | unixEpoch }}'"));
  head.set("k", "new");
  EXPECT_EQ(changes(), "a /data/k, a /data/time");
  EXPECT_EQ(display(compared().changes.at(0).before["data"]["time"]), "0");
}

TEST_F(BaseAndHead, AChartThatDemandsItsPasswordAgainIsComparedAsAnInstall) {
  write("a.yaml", concat("{{ if .Release.IsUpgrade }}{{ fail \"give the password\" }}{{ end }}\n",
                         config_map("a", "k: '{{ .Values.k }}'\n  pw: {{ randAlpha 9 | quote }}")));
  EXPECT_EQ(outline(compared()), "none");
  head.set("k", "new");
  EXPECT_EQ(changes(), "a /data/k");
  EXPECT_HAS(compared().assumptions.at(0).text, "does not render as an upgrade");
}

TEST_F(BaseAndHead, AMarkOnOneSideHoldsOnBoth) {
  write("a.yaml", config_map("a", "pin: '{{ .Values.pin }}'\n  k: '{{ .Values.k }}'"));
  head.set("k", "new");
  for (auto [marked, plain] : {std::pair(&base, &head), std::pair(&head, &base)}) {
    marked->set_secret("pin", "hunter2");
    plain->set("pin", "hunter2");
    EXPECT_EQ(changes(), "a /data/k");
    EXPECT_LACKS(all_output(compared()), "hunter2");
    plain->set("pin", "hunter3");
    EXPECT_EQ(changes(), "a /data/k, a /data/pin");
    EXPECT_LACKS(all_output(compared()), "hunter");
  }
}

TEST_F(BaseAndHead, AnUnknownOnBothSidesIsOneValue) {
  write("a.yaml",
        config_map("a", "host: {{ .Values.host | quote }}\n  url: 'db://{{ .Values.host }}:{{ .Values.port }}'"));
  write("b.yaml", config_map("'b-{{ .Values.host }}'", "sum: {{ sha256sum .Values.host | quote }}"));
  leave_unknown("host");
  base.set("port", "1");
  head.set("port", "2");
  EXPECT_EQ(changes(), "a /data/url");
  const plan::FieldChange url = compared().changes.at(0).fields.at(0);
  EXPECT_EQ(display(url.before), "db://(sensitive):1");
  EXPECT_EQ(display(url.after), "db://(known after apply):2");

  head.files["templates/b.yaml"] = config_map("'b-{{ .Values.host }}'", "sum: {{ sha1sum .Values.host | quote }}");
  EXPECT_EQ(changes(), "a /data/url, (known after apply) /data/sum");
}

TEST_F(BaseAndHead, AnUnknownOnOneSideMayChangeItsFields) {
  write("a.yaml", config_map("a", "host: {{ .Values.host | quote }}\n  k: v"));
  base.files["values.yaml"] = head.files["values.yaml"] = "host: preset";
  for (auto [open, known] : {std::pair(&base, &head), std::pair(&head, &base)}) {
    open->set_unknown("host");
    known->set("host", "preset");
    EXPECT_EQ(changes(), "a /data/host");
  }
}

TEST_F(BaseAndHead, AnEditBehindAnUnknownIsNotMissed) {
  const auto with_words = [](std::string_view in_branch, std::string_view in_loop) {
    return config_map("a", concat("branch: '{{ if .Values.flag }}", in_branch, "{{ else }}off{{ end }}'\n",
                                  "  loop: '{{ range .Values.list }}", in_loop, "{{ end }}'"));
  };
  write("a.yaml", with_words("x", "x"));
  leave_unknown("flag", UnknownType::boolean);
  leave_unknown("list", UnknownType::list);
  EXPECT_EQ(changes(), "");
  head.files["templates/a.yaml"] = with_words("x", "y");
  EXPECT_EQ(changes(), "a /data/loop");
  head.files["templates/a.yaml"] = with_words("y", "y");
  EXPECT_EQ(changes(), "a /data/branch, a /data/loop");
}

TEST_F(BaseAndHead, AnObjectThatAnUnknownDecidesMayComeOrGo) {
  write("a.yaml", concat("{{ if .Values.flag }}\n", config_map("a", "k: v"), "\n{{ end }}"));
  leave_unknown("flag", UnknownType::boolean);
  EXPECT_EQ(outline(compared()), "none");
  head.files["templates/a.yaml"] = replace_all(base.files["templates/a.yaml"], "if ", "if not ");
  EXPECT_EQ(changes(), "a");
}

TEST_F(BaseAndHead, ABaseThatTakesNoStandInIsComparedAllTheSame) {
  write("a.yaml",
        concat("{{ if not (hasPrefix \"arn:\" .Values.role) }}{{ fail \"no ARN\" }}{{ end }}\n",
               config_map(
                   "a", "role: {{ .Values.role | quote }}\n  k: '{{ .Values.k }}'\n  pw: {{ randAlpha 9 | quote }}")));
  leave_unknown("role");
  EXPECT_EQ(outline(compared()), "none");
  head.set("k", "new");
  EXPECT_EQ(changes(), "a /data/k");
  EXPECT_EQ(fates_of(compared()), "");
}

TEST_F(BaseAndHead, AStandInIsNeverJudged) {
  write("hook.yaml",
        "apiVersion: v1\nkind: Pod\nmetadata:\n  name: {{ .Values.name | quote }}\n"
        "  annotations: {helm.sh/hook: pre-upgrade}\n");
  write("a.yaml",
        concat(config_map("a", "name: {{ .Values.name | quote }}\n  k: '{{ .Values.k }}'"), "immutable: true\n"));
  write("b.yaml", config_map("b", "j: '{{ .Values.j }}'"));
  leave_unknown("name");
  head.set("j", "new");
  EXPECT_EQ(changes(), "b /data/j");
  EXPECT_EQ(codes_of(compared().warnings) + codes_of(compared().blockers), "");
  head.set("k", "new");
  EXPECT_EQ(codes_of(compared().warnings), "immutable_field");
  EXPECT_EQ(compared().warnings.at(0).pointer, "/data/k");
}

TEST_F(BaseAndHead, AChangeHasItsCauseAndASharedUnknownIsNone) {
  write("a.yaml", config_map("a", "url: 'db://{{ .Values.host }}:{{ .Values.port }}'"));
  const auto told = [this] {
    const plan::Plan plan = compared();
    std::vector<std::string> words;
    for (const Source& cause : plan.changes.at(0).fields.at(0).because) words.push_back(cause.name);
    for (const plan::FieldChange& it : plan.values) {
      words.push_back(concat(plan::input_name(it.path), '=', display(it.before), '>', display(it.after)));
    }
    return join(words, " ");
  };
  base.set("port", "1");
  head.set("port", "2");
  EXPECT_EQ(told(), "port port=1>2");
  leave_unknown("host");
  EXPECT_EQ(told(), "port port=1>2");
  head.set("port", "1");
  head.files["templates/a.yaml"] = replace_all(base.files["templates/a.yaml"], "db:", "tcp:");
  EXPECT_EQ(told(), "demo");
  head.files = base.files;
  head.set("host", "known");
  EXPECT_EQ(told(), "host host=(sensitive)>known");
}

TEST_F(BaseAndHead, AnUnknownNameOnBothSidesIsNoRisk) {
  write("a.yaml", R"(apiVersion: v1
kind: Secret
metadata:
  name: {{ .Values.name | quote }}
stringData:
  password: {{ randAlpha 9 | quote }}
  k: '{{ .Values.k }}'
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: r}
rules: [{apiGroups: [''], resources: [pods], verbs: [{{ .Values.verbs }}]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: r}
roleRef: {kind: Role, name: r}
subjects:
- kind: ServiceAccount
  name: {{ .Values.name | quote }}
)");
  leave_unknown("name");
  head.set("k", "new");
  base.set("verbs", "get, list");
  head.set("verbs", "list, get");
  ASSERT_TRUE(compared().has_changes());
  EXPECT_EQ(codes_of(compared().risks) + fates_of(compared()), "");
}

TEST_F(BaseAndHead, AnErrorSaysWhatIsWrongAndOnWhichSide) {
  base.files["templates/a.yaml"] = "{{ fail \"broken\" }}";
  EXPECT_HAS(error_of([&] { compared(); }).what(), "in the base: ");
  head.options.against = planner::UnknownCluster{};
  EXPECT_HAS(error_of([&] { compared(); }).message(), "with no cluster");
}

}  // namespace
}  // namespace chartplan::testing
