// Generated values from one apply to the next.
#include <gmock/gmock.h>

#include "core/memory/memory.h"
#include "tests/fixture/release_fixture.h"
#include "tests/fixture/sample_charts.h"

namespace chartplan::testing {
namespace {

class GeneratedValues : public ::testing::Test, public ReleaseFixture {
 protected:
  GeneratedValues() {
    files["templates/deployment.yaml"] = deployment_template;
    files["templates/secret.yaml"] = password_template;
  }

  std::string password() const { return live("Secret/web", "/data/password"); }
  std::string authority() const { return live("Secret/web", "/data/ca.crt"); }
};

TEST_F(GeneratedValues, CertificatesAreUnknownUntilAppliedAndThenKeepMatching) {
  files["templates/secret.yaml"] = certificate_template;
  const plan::Plan first = planned();
  EXPECT_TRUE(has_holes(first.changes.at(0).after["data"]["ca.crt"]));
  apply(first);
  const std::string ca = authority();
  EXPECT_EQ(outline(planned()), "none");

  set("image", "web:2");
  EXPECT_EQ(outline(planned()),
            "upgrade\nupdate Deployment/web\n  spec.template.spec.containers[name=web].image: web:1 > web:2");
  apply();
  EXPECT_EQ(authority(), ca);
  EXPECT_EQ(live("ValidatingWebhookConfiguration/web", "/webhooks/0/clientConfig/caBundle"), ca);
}

TEST_F(GeneratedValues, ADrawWhoseArgumentsChangeIsAnnouncedAsRegenerated) {
  files["templates/secret.yaml"] = certificate_template;
  apply();
  const std::string ca = authority();
  set("host", "other");
  EXPECT_HAS(fates_of(planned()), "keep genCAWithKey");
  EXPECT_HAS(fates_of(planned()), "regenerate genSignedCertWithKey");
  apply();
  EXPECT_EQ(authority(), ca);
}

TEST_F(GeneratedValues, AChartThatReadsItsPasswordBackConvergesAndOutlivesTheSecret) {
  apply();
  const std::string first = password();
  EXPECT_EQ(outline(planned()), "none");
  set("image", "web:2");
  apply();
  cluster.objects.erase("Secret/web");
  set("image", "web:3");
  apply();
  EXPECT_EQ(password(), first);
}

TEST_F(GeneratedValues, ADrawThatNothingHoldsAnyMoreIsForgotten) {
  EXPECT_FALSE(memory::read_memory(apply().memory).draws.empty());
  files["templates/secret.yaml"] = api_key_template;
  EXPECT_TRUE(memory::read_memory(apply().memory).draws.empty());
}

TEST_F(GeneratedValues, AFailedRevisionLosesNoDraw) {
  files["templates/secret.yaml"] = certificate_template;
  const std::string manifest = apply(planned(), release::Status::failed).contents.manifests.at(0).text;
  set("image", "web:2");
  apply();
  EXPECT_HAS(manifest, authority());

  files["templates/secret.yaml"] = api_key_template;
  apply(planned(), release::Status::failed);
  files["templates/secret.yaml"] = certificate_template;
  apply();
  EXPECT_HAS(manifest, authority());
}

TEST_F(GeneratedValues, RotationReplacesOnlyWhatIsAskedForEvenBehindALookup) {
  files["templates/a.yaml"] = config_map("a", "id: x{{ uuidv4 }}");
  apply();
  const std::string first = password();
  const std::string id = live("ConfigMap/a", "/data/id");
  options.rotate = {"Secret/w*"};
  const plan::Plan plan = planned();
  EXPECT_EQ(fates_of(plan), "rotate randAlphaNum, rotate randAlphaNum, keep uuidv4");
  EXPECT_HAS(outline(plan), "annotations.checksum");

  options.rotate = {};
  EXPECT_HAS(refusal_of(plan), "and the apply would rotate nothing");
  options.rotate = {"randAlphaNum*"};
  apply(plan);
  EXPECT_NE(password(), first);
  EXPECT_EQ(live("ConfigMap/a", "/data/id"), id);

  options.rotate = {"Secret/typo"};
  const std::string complaint = error_of([&] { planned(); }).message();
  EXPECT_HAS(complaint, "nothing to rotate");
  EXPECT_HAS(complaint, "or one of these:\n  ");
}

TEST_F(GeneratedValues, ADrawThatLandsElsewhereIsAnnouncedAsMoved) {
  files["templates/a.yaml"] = config_map("a", "first: x{{ uuidv4 }}");
  apply();
  files["templates/a.yaml"] = config_map("a", "second: x{{ uuidv4 }}");
  const plan::Plan plan = planned();
  EXPECT_EQ(fates_of(plan), "move uuidv4");
  EXPECT_EQ(plan.generated.at(0).landings.at(0).pointer, "/data/second");
}

TEST_F(GeneratedValues, RotationTellsApartCallsThatDifferOnlyInTheirArguments) {
  files = {{"templates/a.yaml",
            config_map("a", "{key: {{ randAlpha 10 }} }") + "\n---\n" + config_map("b", "{key: {{ randAlpha 20 }} }")}};
  apply();
  const std::string a = live("ConfigMap/a", "/data/key");
  const std::string b = live("ConfigMap/b", "/data/key");
  options.rotate = {"ConfigMap/b"};
  apply();
  EXPECT_EQ(live("ConfigMap/a", "/data/key"), a);
  EXPECT_NE(live("ConfigMap/b", "/data/key"), b);
}

TEST_F(GeneratedValues, APasswordStaysWithItsUserWhenOthersComeAndGo) {
  const std::string draw = "{{ dig `data` `key` `` (lookup `v1` `ConfigMap` `apps` .) | default (randAlpha 16) }}";
  const std::string lazy_draw = "{{ or (dig `data` `key` `` (lookup `v1` `ConfigMap` `apps` .)) (randAlpha 16) }}";
  for (const std::string& password : {std::string("{{ randAlpha 16 }}"), draw, lazy_draw}) {
    cluster.objects.clear();
    cluster.records.clear();
    files = {{"templates/users.yaml", "{{ range splitList `,` .Values.users }}\n---\n" +
                                          config_map("{{ . }}", "{key: " + password + " }") + "\n{{ end }}"}};
    const auto key_of = [&](const std::string& user) { return live("ConfigMap/" + user, "/data/key"); };
    set("users", "alice,bob");
    apply();
    const std::string alice = key_of("alice");
    const std::string bob = key_of("bob");
    set("users", "aaron,bob,alice");
    apply();
    EXPECT_EQ(key_of("alice"), alice) << password;
    EXPECT_EQ(key_of("bob"), bob) << password;
    EXPECT_THAT(key_of("aaron"), ::testing::Not(::testing::AnyOf(alice, bob))) << password;
    set("users", "carol,bob");
    apply();
    EXPECT_EQ(key_of("bob"), bob) << password;
    EXPECT_THAT(key_of("carol"), ::testing::Not(::testing::AnyOf(alice, bob))) << password;
  }
}

TEST_F(GeneratedValues, APasswordStaysWithItsUserInAStringOrAListThatAllShare) {
  const std::string in_string = "{all: \"{{ range $users }}{{ .name }}={{ randAlpha 16 }} {{ end }}\"}";
  const std::string in_list = "{all: [{{ range $users }}\"{{ .name }}={{ randAlpha 16 }}\", {{ end }}]}";
  for (const std::string& data : {in_string, in_list}) {
    ReleaseFixture release;
    release.files["templates/a.yaml"] = "{{ $users := fromYamlArray .Values.users }}\n" + config_map("a", data);
    const auto password_of = [&](const std::string& user) {
      const std::string all = display(reveal(release.cluster.objects.at("ConfigMap/a")["data"]));
      return all.substr(all.find(user + '=') + user.size() + 1, 16);
    };
    release.set("users", "[{name: alice}, {name: bob}, {name: carol}]");
    release.apply();
    const std::array first{password_of("alice"), password_of("bob"), password_of("carol")};
    release.set("users", "[{name: carol}, {name: bob, role: admin}]");
    EXPECT_LACKS(fates_of(release.apply().plan), "create") << data;
    EXPECT_EQ(password_of("bob"), first[1]) << data;
    EXPECT_EQ(password_of("carol"), first[2]) << data;

    release.set("users", "[{name: dave}, {name: bob}]");
    EXPECT_HAS(fates_of(release.apply().plan), "create randAlpha") << data;
    EXPECT_EQ(password_of("bob"), first[1]) << data;
    EXPECT_THAT(first, ::testing::Not(::testing::Contains(password_of("dave")))) << data;

    release.set("users", "[{name: david}, {name: robert}]");
    EXPECT_EQ(fates_of(release.apply().plan), "create randAlpha, create randAlpha") << data;
    EXPECT_THAT(first, ::testing::Not(::testing::Contains(password_of("robert")))) << data;
  }
}

TEST_F(GeneratedValues, OverwritingWhatAnUninstallKeptIsAnnounced) {
  files = {{"templates/a.yaml", config_map("a", "id: x{{ uuidv4 }}")}};
  apply();
  cluster.records.clear();
  options.take_ownership = true;
  EXPECT_EQ(fates_of(planned()), "regenerate uuidv4");
}

TEST_F(GeneratedValues, RotatingWhatOnlyAnInstallHookHoldsIsAWarning) {
  files = {{"templates/a.yaml",
            "{apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {helm.sh/hook: pre-install} },\n"
            " stringData: {key: x{{ uuidv4 }} } }"}};
  apply();
  options.rotate = {"Secret/a"};
  EXPECT_EQ(codes_of(planned().warnings), "rotation_not_applied");
}

TEST_F(GeneratedValues, APasswordThatIsReadBackFromAnObjectWithASensitiveNameIsRotated) {
  files = {{"templates/secret.yaml", R"({{- $name := print "db-" .Values.tenant }}
{apiVersion: v1, kind: Secret, metadata: {name: {{ $name }} },
 data: {password: {{ lookup "v1" "Secret" "apps" $name | dig "data" "password" (randAlphaNum 16 | b64enc) }} } })"}};
  set_secret("tenant", "acme");
  apply();
  for (const char* pattern : {"*", "Secret/db-acme", "Secret/db-(sensitive)"}) {
    const std::string before = live("Secret/db-acme", "/data/password");
    options.rotate = {pattern};
    EXPECT_EQ(fates_of(planned()), "rotate randAlphaNum") << pattern;
    EXPECT_LACKS(all_output(apply().plan), "acme");
    EXPECT_NE(live("Secret/db-acme", "/data/password"), before) << pattern;
  }
}

TEST_F(GeneratedValues, TheClockAndHookNamesAreDrawnAgainOnlyWhenTheReleaseChangesAnyway) {
  files = {{"templates/a.yaml",
            config_map("a", "at: {{ now | date \"15:04:05.000000000\" | quote }}\n  x: {{ .Values.x }}z")},
           {"templates/hook.yaml", std::string(hook_template)}};
  set("hookName", "migrate-{{ randAlpha 12 | lower }}");
  const std::string first_hook = apply().contents.hooks.at(0).text;
  const std::string first_time = live("ConfigMap/a", "/data/at");
  set("unused", "x");
  EXPECT_EQ(outline(planned()), "none");

  set("x", "a");
  EXPECT_EQ(fates_of(planned()), "refresh now, refresh randAlpha");
  const std::string second_hook = apply().contents.hooks.at(0).text;
  EXPECT_NE(second_hook, first_hook);
  EXPECT_NE(live("ConfigMap/a", "/data/at"), first_time);
  EXPECT_EQ(outline(planned()), "none");

  cluster.objects.erase("ConfigMap/a");
  EXPECT_NE(apply().contents.hooks.at(0).text, second_hook);
}

TEST_F(GeneratedValues, APreviousStateAnswersLookupsOfTheReleasesOwnObjects) {
  options.against = planner::Offline{};
  files["templates/NOTES.txt"] =
      R"({{ if and .Release.IsUpgrade (not (lookup "v1" "Secret" "apps" "web")) }}{{ fail "lost" }}{{ end }})";
  apply();
  set("image", "web:2");
  EXPECT_LACKS(outline(apply().plan), "Secret");
}

}  // namespace
}  // namespace chartplan::testing
