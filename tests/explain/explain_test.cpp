// Where one field comes from.
//
// An object is named as KIND/NAME, KIND/NAMESPACE/NAME, or by a kind of which there is one. The writers follow an
// `include` as long as its line arrives unchanged but for indentation. A value that is not set is listed only if it
// would be written into the field or chosen for it, and not if it would replace the block around it.
#include "core/explain/explain.h"
#include "core/yaml/yaml.h"
#include "tests/fixture/release_fixture.h"
#include "tests/fixture/sample_charts.h"

namespace chartplan::testing {
namespace {

constexpr std::string_view defaults = R"(image:
  repository: nginx
  tag: "1.0"
replicas: 1
mode: single
metrics: {enabled: true, port: 9090}
env:
- {name: A, value: a}
- {name: B, value: b}
)";

constexpr std::string_view helpers = R"({{- define "labels" -}}
app: web
team: {{ .Values.team | default "none" }}
{{- end }}
{{- define "image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag }}
{{- end }}
)";

constexpr std::string_view deployment = R"(apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Values.nameOverride | default "web" }}
  labels:
    {{- include "labels" . | nindent 4 }}
spec:
  replicas: {{ if eq .Values.mode "cluster" }}3{{ else }}{{ .Values.replicas }}{{ end }}
  template:
    spec:
      containers:
      - name: web
        image: {{ include "image" . }}
        env: {{- toYaml .Values.env | nindent 8 }}
        {{- if .Values.metrics.enabled }}
        ports:
        - containerPort: {{ .Values.metrics.port }}
        {{- end }}
)";

class Explain : public ::testing::Test, public ReleaseFixture {
 protected:
  Explain() {
    files = {{"values.yaml", std::string(defaults)},
             {"templates/_helpers.tpl", std::string(helpers)},
             {"templates/web.yaml", std::string(deployment)}};
  }

  explain::Explanation of(std::string_view field, std::string_view object = "Deployment") const {
    return explain::explain(request(), object, field);
  }

  // "name=value@origin:line", with a question mark before a switch.
  static std::string values_of(const explain::Explanation& explanation) {
    std::vector<std::string> all;
    for (const explain::Dependency& it : explanation.values) {
      all.push_back(
          concat(it.is_switch ? "?" : "", it.name, '=', display(it.value), '@', it.origin.name, ':', it.origin.line));
    }
    return join(all, " ");
  }

  static std::string lines_of(const explain::Explanation& explanation) {
    std::vector<std::string> all;
    for (const tmpl::Line& it : explanation.written_by)
      all.push_back(concat(it.file.substr(it.file.rfind('/') + 1), ':', it.number));
    return join(all, " ");
  }

  static std::string output_of(const explain::Explanation& it) {
    return text_of(it) + yaml::write_json(Value::of_map(members_of(it)));
  }

  std::string error_for(std::string_view field, std::string_view object = "Deployment") const {
    try {
      return output_of(of(field, object));
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::invalid_request);
      return error.what();
    }
  }
};

constexpr std::string_view image = "spec.template.spec.containers[name=web].image";

TEST_F(Explain, NamesEachValueAndTheLastSourceThatSetIt) {
  values.documents = {{.name = "base.yaml", .text = "image: {tag: old}"},
                      {.name = "prod.yaml", .text = "replicas: 2\nimage:\n  tag: new\n"}};
  EXPECT_EQ(text_of(of(image)), R"(Deployment apps/web
  spec.template.spec.containers[name=web].image: "nginx:new"

Written by
  demo/templates/web.yaml:13
  demo/templates/_helpers.tpl:6

Depends on
  image.repository = "nginx"  the chart's default, demo/values.yaml:2
  image.tag = "new"           prod.yaml:3
)");
  values.set_string = {"image.tag=newer"};
  EXPECT_EQ(values_of(of("/spec/template/spec/containers/0/image")),
            "image.repository=nginx@demo/values.yaml:2 image.tag=newer@--set-string:0");
}

TEST_F(Explain, FindsAValueThatOnlyABranchReadsAndOneThatIsNotSet) {
  EXPECT_EQ(values_of(of("spec.replicas")), "mode=single@demo/values.yaml:5 replicas=1@demo/values.yaml:4");
  const explain::Explanation team = of("metadata.labels.team");
  EXPECT_EQ(values_of(team), "team=<nil>@:0");
  EXPECT_EQ(lines_of(team), "web.yaml:6 _helpers.tpl:3");
}

TEST_F(Explain, TellsASwitchFromAValueThatIsWritten) {
  const explain::Explanation port = of("spec.template.spec.containers[0].ports[0].containerPort");
  EXPECT_EQ(values_of(port), "?metrics.enabled=true@demo/values.yaml:6 metrics.port=9090@demo/values.yaml:6");
  EXPECT_EQ(lines_of(port), "web.yaml:17");
}

TEST_F(Explain, LooksIntoAListThatIsPassedOnWhole) {
  const explain::Explanation value = of("spec.template.spec.containers[0].env[name=B].value");
  EXPECT_HAS(values_of(value), "env[1].value=b@demo/values.yaml:9");
  EXPECT_LACKS(values_of(value), "env[0]");
  EXPECT_EQ(lines_of(value), "web.yaml:14");
}

TEST_F(Explain, AConstantDependsOnNothingThoughAValueNamesItsObject) {
  set("nameOverride", "other");
  const explain::Explanation app = of("metadata.labels.app", "deployment/apps/other");
  EXPECT_HAS(text_of(app), "It depends on no value.");
  EXPECT_EQ(lines_of(app), "web.yaml:6 _helpers.tpl:2");
}

TEST_F(Explain, FollowsAliasesGlobalsAndWhatAnotherFileWrites) {
  files["Chart.yaml"] =
      "apiVersion: v2\nname: demo\nversion: 1.0.0\ndependencies: [{name: db, version: 1.0.0, alias: store, condition: "
      "store.enabled}]\n";
  files["charts/db/Chart.yaml"] = "apiVersion: v2\nname: db\nversion: 1.0.0\n";
  files["charts/db/values.yaml"] = "enabled: true\nsize: 5\n";
  files["charts/db/templates/z.yaml"] = "{{ $_ := set .Values \"text\" (print .Values.size .Values.global.unit) }}";
  files["charts/db/templates/a.yaml"] = config_map("db", "size: {{ .Values.text }}");
  values.set = {"global.unit=Gi"};
  EXPECT_EQ(values_of(of("data.size", "ConfigMap/db")),
            "global.unit=Gi@--set:0 ?store.enabled=true@demo/charts/store/values.yaml:1 "
            "store.size=5@demo/charts/store/values.yaml:2");
}

TEST_F(Explain, TellsNothingOfASecretWhetherOrNotItIsMarked) {
  files["templates/secret.yaml"] =
      "apiVersion: v1\nkind: Secret\nmetadata: {name: web}\nstringData:\n  url: db://{{ .Values.word }}@{{ .Values.pin "
      "}}\n";
  const auto with = [&](const char* word, const char* pin) {
    values.set_string = {concat("word=", word)};
    set_secret("pin", pin);
    return of("data.url", "Secret/web");
  };
  EXPECT_EQ(values_of(with("hunter2", "1234")), "pin=(sensitive)@--set-sensitive:0 word=(sensitive)@--set-string:0");
  EXPECT_EQ(lines_of(with("hunter2", "1234")), "secret.yaml:5");
  EXPECT_EQ(output_of(with("hunter2", "1234")), output_of(with("a much longer word", "9")));
}

TEST_F(Explain, SaysWhatAFieldWaitsForAndWhyItChanges) {
  files["templates/secret.yaml"] = password_template;
  EXPECT_HAS(text_of(of("data.password", "Secret")), "secret.yaml:11\n\nWaits for\n  generated value randAlphaNum");
  set("replicas", Value::of_int(2));
  apply();
  values.placements.clear();
  set("image.tag", "2.0");
  options.old_values = planner::OldValues::reuse;
  EXPECT_HAS(text_of(of(image)), "Changes in this upgrade because of\n  image.tag\n");
  EXPECT_HAS(text_of(of("spec.replicas")), "reused from revision 1");
}

TEST_F(Explain, AWrongNameIsAnsweredWithWhatThereIs) {
  EXPECT_HAS(error_for("spec", "Service/web"), "the chart renders no Service/web; it has Deployment/web");
  EXPECT_HAS(error_for("spec.replica"), "has no `replica` there; spec has replicas, template");
  EXPECT_HAS(error_for("spec.template.spec.containers[name=db]"), "has name=web");
  EXPECT_HAS(error_for("spec[0"), "lacks a closing ]");
  EXPECT_HAS(error_for(""), "must be a path");
  files["templates/maps.yaml"] = config_map("a", "x: z") + "\n---\n" + config_map("b", "x: z");
  EXPECT_HAS(error_for("data", "ConfigMap"), "may be any of ConfigMap/a, ConfigMap/b");
}

}  // namespace
}  // namespace chartplan::testing
