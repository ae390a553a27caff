// What `helmfile build` does not print. tests/e2e holds the rest against the real helmfile.
#include "core/helmfile/read.h"

#include <gmock/gmock.h>

#include "core/value/marks.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace chartplan::helmfile {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Helmfile : public ::testing::Test {
 protected:
  set::ReleaseSet read_text(const std::string& text) {
    options.directory = scratch.path();
    options.content = text;
    return read(options);
  }

  static std::string shown(const chart::ValueSources& sources) {
    return display(chart::merge_user_values(sources, default_helm_version()));
  }

  testing::Scratch scratch;
  Options options;
};

TEST_F(Helmfile, FindsEachKindOfChart) {
  scratch.write("charts/web/Chart.yaml", "");
  scratch.write("ca.pem", "authority");
  options.variables = {{"MY_REPO_PASSWORD", mark_sensitive("from the variable")}};
  const auto releases = read_text(R"(
repositories:
- {name: my-repo, url: "https://charts.invalid/a", username: me, caFile: ca.pem}
- {name: registry, url: registry.invalid/team, oci: true, password: word, plainHttp: true}
releases:
- {name: a, chart: my-repo/web, version: ~1.2, devel: true}
- {name: b, chart: registry/web, version: "1.0.0@sha256:12"}
- {name: c, chart: "oci://registry.invalid/other/web"}
- {name: d, chart: charts/web}
- {name: e, chart: ./charts/web, skipDeps: true}
- {name: f, chart: helms-own/web}
- {name: g, chart: "https://me:word@charts.invalid/web.tgz?token=1"}
)")
                            .releases;

  EXPECT_EQ(releases[0].chart.reference, "web");
  EXPECT_EQ(releases[0].chart.repository, "https://charts.invalid/a");
  EXPECT_EQ(releases[0].chart.wanted.version, "~1.2");
  EXPECT_TRUE(releases[0].chart.wanted.devel);
  EXPECT_EQ(releases[0].chart.settings.access.password, "from the variable");
  EXPECT_EQ(releases[0].chart.settings.access.tls.authority, "authority");
  EXPECT_EQ(releases[1].chart.reference, "oci://registry.invalid/team/web@sha256:12");
  EXPECT_TRUE(releases[1].chart.settings.plain_http);
  EXPECT_EQ(releases[2].chart.reference, "oci://registry.invalid/other/web");
  EXPECT_EQ(releases[2].chart.settings.access.password, "word");
  EXPECT_EQ(releases[3].chart.reference, scratch.path() + "/charts/web");
  EXPECT_TRUE(releases[3].chart.is_path && releases[3].chart.fetch_dependencies);
  EXPECT_FALSE(releases[4].chart.fetch_dependencies);
  EXPECT_EQ(releases[5].chart.reference, "helms-own/web");
  EXPECT_FALSE(releases[5].chart.settings.access.has_login());
  EXPECT_EQ(releases[6].chart_name, "https://charts.invalid/web.tgz");
}

TEST_F(Helmfile, AChildRunsFirstAndKnowsItsParentsRepositories) {
  scratch.write("child.yaml", "releases: [{name: child, chart: r/c}, {name: other, chart: r/c}]");
  scratch.write("hooks.yaml", "hooks: [{events: [cleanup], command: end}]");
  options.selectors = {"name!=other"};
  const set::ReleaseSet set = read_text(R"(
repositories: [{name: r, url: "https://charts.invalid"}]
helmfiles: [child.yaml, hooks.yaml]
releases: [{name: parent, chart: r/c}]
)");
  ASSERT_EQ(set.releases.size(), 2);
  EXPECT_EQ(set.releases[0].chart.repository, "https://charts.invalid");
  EXPECT_LT(set.releases[0].stage, set.releases[1].stage);
  EXPECT_EQ(set.hooks.size(), 1);  // of a helmfile with no release
  EXPECT_THAT(set.left_alone, ElementsAre(set::Target{.name = "other"}));
}

TEST_F(Helmfile, RendersAHookForEachOfItsEvents) {
  const set::ReleaseSet set = read_text(R"(
hooks: [{events: [prepare, presync], command: start}]
releases:
- name: web
  chart: r/c
  hooks:
  - {events: [postsync, presync], command: echo, args: ["{{`{{ .Event.Name }} {{ .Release.Name }}`}}"], showlogs: true}
  - {events: [preapply], kubectlApply: {filename: crds.yaml}}
)");
  ASSERT_EQ(set.hooks.size(), 1);
  std::vector<std::string> commands;
  for (const set::Hook& hook : set.releases[0].hooks) commands.push_back(display(Value::of_list(hook.command)));
  EXPECT_THAT(commands, ElementsAre("[echo presync web]", "[echo postsync web]", "[kubectl apply -f crds.yaml]"));
  EXPECT_EQ(set.releases[0].hooks[0].folder, scratch.path());
}

TEST_F(Helmfile, KeepsMarksThroughPartsChildrenAndFunctions) {
  scratch.write("child.yaml", "releases: [{name: a, chart: r/c, values: [v.gotmpl]}]");
  scratch.write("v.gotmpl", R"(
url: "{{ get "db.password" .Values }}@{{ .Values.db.host }}/{{ env "USER_NAME" }}"
copy: {{ .Values.db | toYaml | fromYaml | toJson }}
text: {{ tpl "{{ .Values.db.port }}" . }}
{{- if .Values.flag }}
maybe: 1
{{- end }}
)");
  options.placements = {{"db.host", make_unknown({Source::Kind::input, "host"}, UnknownType::string)},
                        {"flag", make_unknown({Source::Kind::input, "flag"}, UnknownType::boolean)}};
  options.sensitive_paths = {"db.password"};
  options.variables = {{"USER_NAME", "me"}};
  options.sensitive_variables = {"USER_*"};
  const std::string parent = R"(
values: [{db: {host: old, password: hunter2, port: 5432}}]
---
helmfiles:
- path: child.yaml
  values:
  - {{- toYaml .Values | nindent 4 }}
)";
  EXPECT_TRUE(read_text(parent).releases[0].values.documents[0].is_unknown);  // a branch may add any key

  options.placements[1].value = true;
  EXPECT_EQ(shown(read_text(parent).releases[0].values),
            "map[copy:map[host:(known after apply) password:(sensitive) port:5432] maybe:1 text:5432 "
            "url:(sensitive)@(known after apply)/(sensitive)]");
}

TEST_F(Helmfile, AnUnknownFileOfStateValuesMayReplaceAllThatIsWeaker) {
  options.values = {{.name = "file", .is_unknown = true}};
  options.set = {"stronger=1"};
  const set::ReleaseSet set = read_text(R"(
values: [{weaker: 1}]
---
releases:
- name: a
  chart: r/c
  values: [{a: "{{ .Values.weaker }}", b: "{{ get "other" 1 .Values }}", c: {{ .Values.stronger }}}]
)");
  EXPECT_EQ(shown(set.releases[0].values), "map[a:(known after apply) b:(known after apply) c:1]");
}

TEST_F(Helmfile, ASecretInSetHasTheTypeAndThePrecedenceOfAnyValue) {
  options.variables = {{"PIN", mark_sensitive("1234")}};
  const set::ReleaseSet set = read_text(R"(
releases:
- name: a
  chart: r/c
  set:
  - {name: number, value: {{ env "PIN" }}}
  - {name: text, value: "a,{{ env "PIN" }}"}
  - {name: loses, value: {{ env "PIN" }}}
  - {name: loses, value: public}
)");
  EXPECT_EQ(shown(set.releases[0].values), "map[loses:public number:(sensitive) text:a,(sensitive)]");
  const Value real = reveal(chart::merge_user_values(set.releases[0].values, default_helm_version()));
  EXPECT_EQ(real["number"].integer(), 1234);
  EXPECT_EQ(real["text"].string(), "a,1234");
}

TEST_F(Helmfile, ADrawIsAHoleInThePlanOfOnlyTheReleaseThatGetsIt) {
  const set::ReleaseSet set = read_text(R"(
releases:
- {name: drawn, chart: r/c, values: [{key: "{{ randAlpha 8 }}", year: "{{ now | date "2006" }}", same: 1}]}
- {name: steady, chart: r/c, values: [{same: 1}]}
)");
  EXPECT_THAT(shown(set.releases[0].values), HasSubstr("key:(sensitive) same:1 year:2"));
  EXPECT_EQ(shown(set.releases[0].planned_values.value()),
            "map[key:(known after apply) same:1 year:(known after apply)]");
  EXPECT_FALSE(set.releases[1].planned_values);
  ASSERT_EQ(set.warnings.size(), 1);
  EXPECT_EQ(set.warnings[0].code, NoticeCode::never_converges);
  EXPECT_THAT(set.warnings[0].message,
              HasSubstr("drawn changes at every apply: now in helmfile.yaml.gotmpl, randAlpha"));
}

TEST_F(Helmfile, NoErrorRepeatsASecret) {
  for (const std::string secret :
       {"hunter2", "hunter2: [", "hunter2: 1", "{{ hunter2 }}", "*hunter2", "a\n- hunter2"}) {
    options.variables = {{"S", mark_sensitive(secret)}};
    for (const std::string_view text : {
             R"(releases: [{name: {{ env "S" }}, chart: r/c}])",
             R"(releases: [{name: a, chart: r/c, values: [{{ env "S" | quote }}]}])",
             R"(releases: [{name: a, chart: r/c, {{ env "S" }}: 1}])",
             R"(releases: [{name: a, chart: r/c, needs: [{{ env "S" | quote }}]}])",
             R"(releases: [{name: a, chart: r/c, timeout: {{ env "S" }}}])",
             "releases: []\n{{ env \"S\" }}",
             R"(releases: {{ env "S" | readFile }})",
             R"(releases: {{ get (env "S") .Values }})",
             R"(releases: {{ env "S" | fail }})",
             R"(releases: {{ tpl (env "S") . | fromYaml | fail }})",
             R"(values: [{ {{ env "S" | quote }}: {1: 2} }])",
             R"(bases: [{{ env "S" | quote }}])",
         }) {
      const Error error = testing::error_of([&] { read_text(std::string(text)); });
      EXPECT_THAT(error.what(), Not(HasSubstr("hunter2"))) << text;
      EXPECT_GT(error.location().line, 0) << error.what();
    }
  }
}

}  // namespace
}  // namespace chartplan::helmfile
