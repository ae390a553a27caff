// The first change to a release that plain Helm made.
//
// A deployed value is taken only if the call can have given it: it has the right length and alphabet, a hash fits its
// password, and a certificate has the names that the chart asks for. Text from the release's own values is never taken.
// Previous manifests serve as well as a cluster.
#include "core/base/encoding.h"
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

class Adoption : public ::testing::Test, public ReleaseFixture {
 protected:
  // `data` is that of a Secret.
  void install(std::string_view preamble, std::string_view data) {
    files["templates/a.yaml"] =
        concat(preamble, "\napiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata:\n  ", data, '\n');
    files["templates/other.yaml"] = config_map("other", "v: x{{ .Values.v }}");
    apply_with_plain_helm();
  }

  std::string data() const { return display(cluster.objects.at("Secret/a")["data"]); }

  void expect_all_is_kept() {
    const std::string before = data();
    for (const char* v : {"1", "2"}) {
      set("v", v);
      const plan::Plan plan = planned();
      EXPECT_LACKS(outline(plan), "Secret") << files["templates/a.yaml"];
      EXPECT_LACKS(fates_of(plan), "regenerate") << files["templates/a.yaml"];
      apply(plan);
      EXPECT_EQ(data(), before);
    }
  }
};

constexpr std::string_view authority_and_certificate = R"({{ $ca := genCAWithKey "ca" 365 (genPrivateKey "ecdsa") }}
{{ $cert := genSignedCertWithKey "web" (list "10.0.0.1") (list (.Values.host | default "web")) 365 $ca (genPrivateKey "ecdsa") }})";

TEST_F(Adoption, RecoversWhatIsWrittenAsItIsOrEncoded) {
  for (const char* text : {"randAlphaNum 16",
                           "randAscii 24",
                           "randAlpha 8 | upper",
                           "randNumeric 6",
                           "randBytes 20",
                           "uuidv4",
                           "randInt 10 99999 | toString",
                           "shuffle `abcdefghijkl`",
                           "randAlphaNum 32 | trunc 12",
                           "randAlphaNum 16 | b64enc",
                           "encryptAES `key` `plain text`",
                           "printf `db://app:%s@host/app` (randAlphaNum 16)",
                           "print (randAlpha 8) (randNumeric 8)",
                           "dict `a` (randAlpha 10) `b` (randAlpha 10) `c` (uuidv4) | toJson",
                           "dict `auth` (print `app:` (randAlpha 12) | b64enc) | toJson",
                           "htpasswd `app` `given`",
                           "bcrypt (randAlpha 12)",
                           "(split `:` (htpasswd `` `given`))._1",
                           "print `a password: ` (randAlpha 1) (randAlphaNum 9)",
                           "list (lower (randAlpha 3)) (randNumeric 2) (upper (randAlpha 3)) | join `_`",
                           "genPrivateKey `ecdsa`",
                           "dict `key` (genPrivateKey `ed25519`) | toYaml"}) {
    cluster.objects.clear();
    cluster.records.clear();
    install("", concat("key: {{ ", text, " | b64enc | quote }}"));
    expect_all_is_kept();
  }
}

TEST_F(Adoption, RecoversAValueThatDecidesWhetherItsMapIsEmpty) {
  install("{{ $password := randAlpha 12 | quote | trimAll `\"` }}",
          "{{ if $password }}key: {{ b64enc $password }}{{ end }}");
  expect_all_is_kept();
}

TEST_F(Adoption, RecoversAPasswordWithItsHashes) {
  install("{{ $password := randAlphaNum 16 }}",
          "{plain: {{ b64enc $password }}, sum: {{ sha256sum $password | b64enc }}, users: {{ htpasswd `app` $password "
          "| b64enc }} }");
  expect_all_is_kept();
}

TEST_F(Adoption, RecoversAPasswordFromAFileThatChangesAroundIt) {
  install("", "file: {{ printf `level=%v;password=%s;other=%s` .Values.v (randAlpha 12) (randAlpha 12) | b64enc }}");
  const std::string before = from_base64(live("Secret/a", "/data/file")).value();
  set("v", "verbose");
  apply();
  EXPECT_EQ(from_base64(live("Secret/a", "/data/file")), "level=verbose" + before.substr(before.find(';')));
}

TEST_F(Adoption, GivesNoUserThePasswordOfAnother) {
  set("users", "ann,ben");
  install(
      "{{ $all := dict }}{{ range splitList `,` .Values.users }}{{ $_ := set $all . (dict `password` (randAlpha 12)) "
      "}}{{ end }}",
      "all: {{ toJson $all | b64enc }}");
  const auto password_of = [&](std::string_view user) {
    const std::string all = from_base64(live("Secret/a", "/data/all")).value();
    return all.substr(all.find(concat('"', user, '"')) + 19, 12);
  };
  const std::string ann = password_of("ann");
  const std::string ben = password_of("ben");
  set("users", "abe,ben");
  apply();
  EXPECT_EQ(password_of("ben"), ben);
  EXPECT_NE(password_of("abe"), ann);
}

TEST_F(Adoption, AnAuthorityWithoutItsKeyIsGoodUntilSomethingNewMustBeSigned) {
  install(authority_and_certificate,
          "{ca.crt: {{ b64enc $ca.Cert }}, tls.crt: {{ b64enc $cert.Cert }}, tls.key: {{ b64enc $cert.Key }} }");
  expect_all_is_kept();
  const std::string authority = live("Secret/a", "/data/ca.crt");
  set("host", "other");
  EXPECT_HAS(fates_of(planned()), "regenerate genCAWithKey");
  apply();
  EXPECT_NE(live("Secret/a", "/data/ca.crt"), authority);
  EXPECT_EQ(outline(planned()), "none");
}

TEST_F(Adoption, ACertificateIsKeptThoughItsAuthorityIsNowhere) {
  install(authority_and_certificate, "{tls.crt: {{ b64enc $cert.Cert }}, tls.key: {{ b64enc $cert.Key }} }");
  expect_all_is_kept();
}

TEST_F(Adoption, ACertificateForOtherNamesIsNotKept) {
  install(authority_and_certificate,
          "{ca.crt: {{ b64enc $ca.Cert }}, ca.key: {{ b64enc $ca.Key }}, tls.crt: {{ b64enc $cert.Cert }} }");
  const std::string authority = live("Secret/a", "/data/ca.crt");
  const std::string certificate = live("Secret/a", "/data/tls.crt");
  set("host", "other");
  EXPECT_HAS(fates_of(apply().plan), "regenerate genSignedCertWithKey");
  EXPECT_EQ(live("Secret/a", "/data/ca.crt"), authority);
  EXPECT_NE(live("Secret/a", "/data/tls.crt"), certificate);
}

TEST_F(Adoption, WhatTheUserHadGivenIsNotTakenForAGeneratedValue) {
  set("password", "twelveletter");
  install("", "key: {{ .Values.password | default (randAlpha 12) | b64enc }}");
  set("password", "");
  EXPECT_EQ(fates_of(apply().plan), "regenerate randAlpha");
  EXPECT_NE(live("Secret/a", "/data/key"), to_base64("twelveletter"));
}

TEST_F(Adoption, WorksInASubchartFromPreviousManifestsAndCanBeRotated) {
  files["charts/db/Chart.yaml"] = "{apiVersion: v2, name: db, version: 1.0.0}";
  files["charts/db/templates/a.yaml"] = config_map("db", "key: x{{ randAlpha 12 }}");
  install("", "key: {{ randAlpha 12 | b64enc }}");
  const std::string key = live("ConfigMap/db", "/data/key");
  options.against = planner::PreviousManifests{cluster.records.back().manifest};
  EXPECT_EQ(outline(planned()), "none");
  options.rotate = {"Secret/a"};
  const plan::Plan plan = planned();
  EXPECT_EQ(fates_of(plan), "keep randAlpha, rotate randAlpha");
  EXPECT_LACKS(all_output(plan), key);
  EXPECT_HAS(apply(plan).state, key);
}

TEST_F(Adoption, StillWorksAfterARevisionThatOnlyRepairedDrift) {
  install("", "key: {{ randAlpha 12 | b64enc }}");
  cluster.objects.erase("ConfigMap/other");
  EXPECT_FALSE(apply().plan.release.rendered);
  expect_all_is_kept();
}

}  // namespace
}  // namespace chartplan::testing
