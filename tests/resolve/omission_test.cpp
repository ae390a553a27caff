// A plan without the bodies of unchanged objects reads the same, and binds the apply as well.
#include "core/yaml/yaml.h"
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

class Omission : public ::testing::Test, public ReleaseFixture {
 protected:
  Omission() {
    files["templates/a.yaml"] = config_map("a", "x: '{{ .Values.a }}'");
    files["templates/b.yaml"] = config_map("b", "x: 'body {{ .Values.b }}'");
    files["templates/c.yaml"] = config_map("c", "x: '{{ .Values.c }}'");
    files["templates/d.yaml"] =
        "{apiVersion: v1, kind: Secret, metadata: {name: d}, stringData: {x: '{{ .Values.d }}'}}";
    for (const char* name : {"a", "b", "d"}) set(name, "1");
    set_secret("c", "hunter2");
    apply();
    set("a", "2");
    options.omit_unchanged = true;
  }
};

TEST_F(Omission, OnlyBodiesThatTheApplyDoesNotNeedAreLeftOut) {
  const plan::Plan plan = planned();
  const Value json = yaml::read_json(plan::write_plan(plan));
  std::string omitted;
  for (const Value& change : json["changes"].items()) {
    EXPECT_EQ(change["before"].is_nil(), !change["omitted"].is_nil());
    EXPECT_EQ(change["after"].is_nil(), !change["omitted"].is_nil());
    if (!change["omitted"].is_nil()) omitted += change["name"].string();
  }
  EXPECT_EQ(omitted, "db");
  EXPECT_LACKS(all_output(plan), "body");

  options.omit_unchanged = false;
  const auto reports_of = [](const plan::Plan& it) { return replace_all(all_output(it), plan::write_plan(it), ""); };
  EXPECT_EQ(reports_of(plan), reports_of(planned()));
  apply(plan);
  EXPECT_EQ(live("ConfigMap/a", "/data/x"), "2");
}

TEST_F(Omission, AnOmittedObjectMustNotChangeAfterAll) {
  const plan::Plan plan = planned();
  for (const char* name : {"b", "d"}) {
    set(name, "2");
    EXPECT_HAS(refusal_of(plan), "/data/x: ");
    EXPECT_HAS(refusal_of(plan), "it showed this object as unchanged");
    set(name, "1");
  }
  edit("ConfigMap/b", "/data", "x", "edited");
  EXPECT_HAS(refusal_of(plan), "it has been edited in the cluster since");
}

TEST_F(Omission, AnIgnoredFieldIsHeldToThePlanAllTheSame) {
  options.ignore = {{.name = "b", .path = "/data/x"}};
  const plan::Plan omitted = planned();
  set("b", "2");
  EXPECT_HAS(refusal_of(omitted), "it showed this object as unchanged");
  apply(planned());
  EXPECT_EQ(live("ConfigMap/b", "/data/x"), "body 2");
}

TEST_F(Omission, AReleaseOfPlainHelmIsOmittedAndAppliedToo) {
  cluster = {};
  apply_with_plain_helm();
  set("a", "3");
  const plan::Plan plan = planned();
  EXPECT_HAS(plan::write_plan(plan), R"("omitted":true)");
  apply(plan);
  EXPECT_EQ(live("ConfigMap/a", "/data/x"), "3");
}

TEST_F(Omission, AnObjectWithDriftKeepsItsBody) {
  edit("ConfigMap/b", "/data", "x", "edited");
  EXPECT_HAS(plan::write_plan(planned()), R"("x":"body 1")");
}

}  // namespace
}  // namespace chartplan::testing
