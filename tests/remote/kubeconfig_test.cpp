// Kubeconfigs follow kubectl's rules. In a list of files, the first to define a name or the current context wins, and
// missing files are skipped. A relative path starts at the folder of the file that holds it. A token file wins over a
// token, and proxy-url over HTTPS_PROXY and NO_PROXY. SSL_CERT_FILE and SSL_CERT_DIR count for a cluster with no
// authority of its own. An exec plugin runs only if there is no other credential. It has the process's standard error,
// and may read a terminal unless interactiveMode is Never.
#include "core/remote/kubeconfig/kubeconfig.h"

#include <gtest/gtest.h>

#include "core/base/encoding.h"
#include "core/remote/cluster/settings.h"
#include "core/remote/kubeconfig/in_cluster.h"
#include "tests/remote/expect_error.h"
#include "tests/remote/scoped_variable.h"
#include "tests/support/scratch.h"

namespace chartplan::remote {
namespace {

using testing::expect_error;
using testing::ScopedVariable;
using testing::Scratch;

// One context, "main", whose cluster and user have these fields, in flow style.
std::string kubeconfig_with(std::string_view cluster, std::string_view user = "token: hunter2") {
  return concat("apiVersion: v1\nkind: Config\ncurrent-context: main\n",
                "contexts: [{name: main, context: {cluster: c, user: u, namespace: apps}}]\n",
                "clusters: [{name: c, cluster: {", cluster, "}}]\n", "users: [{name: u, user: {", user, "}}]\n");
}

const std::string plain_kubeconfig = kubeconfig_with("server: 'https://a.test'");

Access access_in(const std::string& content, Access overrides = {}) {
  return access_for({.kubeconfig_content = content, .overrides = std::move(overrides)});
}

TEST(Kubeconfig, GivesTheCurrentContextsClusterUserAndNamespace) {
  const Access access = access_in(kubeconfig_with(
      "server: 'https://a.test', certificate-authority-data: UEVN, tls-server-name: inner, proxy-url: 'http://p.test'",
      "token: 0123, as: jo, as-groups: [a, b], as-user-extra: {scope: [x, y]}"));
  EXPECT_EQ(join(std::vector{access.server, access.certificate_authority.data, access.tls_server_name, access.proxy_url,
                             access.token, access.as_user, join(access.as_groups, "+"), access.namespace_name},
                 " "),
            "https://a.test PEM inner http://p.test 0123 jo a+b apps");
  EXPECT_EQ(access.as_extra, (decltype(access.as_extra){{"scope", "x"}, {"scope", "y"}}));
}

TEST(Kubeconfig, ReadsEverySpellingThatKubectlReads) {
  for (const std::string& content : {
           concat("\xEF\xBB\xBF", plain_kubeconfig),
           replace_all(plain_kubeconfig, "\n", "\r\n"),
           concat("current-context: earlier\n", plain_kubeconfig),
           concat("shared: &shared {server: 'https://a.test'}\n", kubeconfig_with("<<: *shared")),
           kubeconfig_with("<<: [{server: 'https://a.test'}, {server: second}], proxy-url: null, extensions: null"),
           kubeconfig_with("server: 'https://a.test'", "auth-provider: {name: oidc, config: {id-token: hunter2}}"),
           std::string(
               R"({"current-context": "m", "contexts": [{"name": "m", "context": {"cluster": "c", "user": "u"}}],
               "clusters": [{"name": "c", "cluster": {"server": "https:\/\/a.test"}}],
               "users": [{"name": "u", "user": {"token": "hunter2"}}, {"name": "old", "user": {"auth-provider": {"name": "gcp"}}}]})"),
       }) {
    const Access access = access_in(content);
    EXPECT_EQ(concat(access.server, ' ', access.token), "https://a.test hunter2") << content;
  }
}

TEST(Kubeconfig, InAListTheFirstDefinitionWinsAndPathsStartAtTheirOwnFile) {
  const Scratch scratch;
  const std::string first = scratch.write("one/config", "users: [{name: u, user: {tokenFile: ../token, exec: null}}]");
  const std::string second =
      scratch.write("two/config", kubeconfig_with("server: second, certificate-authority: ca.crt"));
  const std::string third = scratch.write("config", replace_all(plain_kubeconfig, "main", "other"));
  const ScopedVariable list("KUBECONFIG", concat(first, "::", scratch.path(), "/missing:", second, ':', third));

  const Access access = access_for({.default_kubeconfig = true});
  EXPECT_EQ(access.server, "second");
  EXPECT_EQ(access.certificate_authority.file, scratch.path() + "/two/ca.crt");
  EXPECT_EQ(access.token_file, scratch.path() + "/token");
  EXPECT_EQ(access.token, "");
  EXPECT_EQ(access_for({.default_kubeconfig = true, .context = "other"}).server, "second");
  EXPECT_EQ(access_for({.kubeconfig_paths = {third}, .default_kubeconfig = true}).server, "https://a.test");
}

TEST(Kubeconfig, APluginIsFoundBesideTheFileOnlyIfItsCommandHasASlash) {
  const auto plugin_of = [](std::string_view command) {
    const std::string text = kubeconfig_with("", concat("exec: {command: ", command, "}"));
    return parse_kubeconfig(text, "/etc/kube/config").users.at("u").access.exec->command;
  };
  EXPECT_EQ(plugin_of("./bin/login"), "/etc/kube/bin/login");
  EXPECT_EQ(plugin_of("login"), "login");
}

TEST(Kubeconfig, TheHomeFolderIsTriedOnlyOnRequestAndNoAddressIsGuessed) {
  const Scratch home;
  const ScopedVariable no_list("KUBECONFIG", "");
  const ScopedVariable folder("HOME", home.path());
  expect_error(ErrorCode::kubeconfig, "no cluster is configured", [] { access_for({.default_kubeconfig = true}); });
  home.write(".kube/config", plain_kubeconfig);
  EXPECT_EQ(access_for({.default_kubeconfig = true}).server, "https://a.test");
  expect_error(ErrorCode::kubeconfig, "no cluster is configured", [] { access_for({}); });
}

TEST(Kubeconfig, OverridesDisplaceWhatWouldContradictThem) {
  const std::string content =
      kubeconfig_with("server: a, tls-server-name: inner, certificate-authority: /ca", "tokenFile: /t");
  const Access access = access_in(content, {.server = "b", .insecure_skip_tls_verify = true, .token = "given"});
  EXPECT_EQ(concat(access.server, access.tls_server_name, access.certificate_authority.file, access.token_file), "b");
  EXPECT_EQ(access.token, "given");
  EXPECT_FALSE(
      access_in(kubeconfig_with("server: a, insecure-skip-tls-verify: yes"), {.certificate_authority = {.file = "/ca"}})
          .insecure_skip_tls_verify);
  EXPECT_EQ(access_in("", {.server = "alone"}).server, "alone");
}

TEST(Kubeconfig, ContentInPlaceOfAPathIsNamedButNotRepeated) {
  for (const std::string& content :
       {plain_kubeconfig, replace_all(plain_kubeconfig, "\n", " "), to_base64(plain_kubeconfig),
        std::string(R"({"users":[{"user":{"token":"hunter2"}}]})")}) {
    constexpr std::string_view words = "the content of a kubeconfig was given where its path belongs";
    expect_error(ErrorCode::kubeconfig, words, [&] { access_for({.kubeconfig_paths = {content}}); });
    const ScopedVariable list("KUBECONFIG", content);
    expect_error(ErrorCode::kubeconfig, words, [] { access_for({.default_kubeconfig = true}); });
  }
}

TEST(Kubeconfig, AMissingFileOrContextIsNamed) {
  const Scratch scratch;
  const std::string missing = scratch.path() + "/missing";
  expect_error(ErrorCode::kubeconfig, missing + ": the kubeconfig cannot be read: No such file",
               [&] { access_for({.kubeconfig_paths = {missing}}); });
  const ScopedVariable list("KUBECONFIG", missing);
  expect_error(ErrorCode::kubeconfig, "KUBECONFIG names no file that exists",
               [] { access_for({.default_kubeconfig = true}); });
  expect_error(ErrorCode::kubeconfig, "no context named \"prod\"; it has main",
               [] { access_for({.kubeconfig_content = plain_kubeconfig, .context = "prod"}); });
  expect_error(ErrorCode::kubeconfig, "give only one of",
               [&] { access_for({.kubeconfig_paths = {missing}, .kubeconfig_content = ""}); });
}

TEST(Kubeconfig, EachMistakeHasItsOwnErrorWithNoCredentialInIt) {
  const auto with_user = [](std::string_view user) { return kubeconfig_with("server: a", user); };
  const std::pair<std::string, const char*> cases[] = {
      {"", "has no current context"},
      {"/home/hunter2/config", "was its path or its base64 given instead?"},
      {"a: 1\ntoken: \"hunter2\\q\"", "line 2: the kubeconfig is not valid YAML"},
      {"token: *hunter2", "not valid YAML"},
      {std::string(100'000, '['), "not valid YAML"},
      {"kind: Secret", "`kind` must be Config"},
      {"clusters: {token: hunter2}", "`clusters` must be a list of maps"},
      {"users: [{name: u}, {name: u}]", "repeats the user \"u\""},
      {replace_all(plain_kubeconfig, "name: c", "name: d"), "no cluster named \"c\"; it has d"},
      {replace_all(plain_kubeconfig, "name: u", "name: v"), "no user named \"u\"; it has v"},
      {kubeconfig_with(""), "names no server"},
      {kubeconfig_with("server: a, insecure-skip-tls-verify: hunter2"), "must be true or false"},
      {kubeconfig_with("server: a, insecure-skip-tls-verify: true, certificate-authority: ca"), "keep one"},
      {with_user("token: [hunter2]"), "line 6: the kubeconfig's `token` must be a string"},
      {with_user("client-key-data: hunter2!"), "`client-key-data` must be base64"},
      {with_user("client-key-data: UEVN, client-key: key"), "both client-key and client-key-data"},
      {with_user("client-certificate: crt"), "no client key"},
      {with_user("token: hunter2, username: jo"), "both a token and a username"},
      {with_user("as-groups: [admins]"), "but no user"},
      {with_user("auth-provider: {name: gcp, config: {access-token: hunter2}}"), "change it to an exec plugin"},
      {with_user("exec: {apiVersion: client.authentication.k8s.io/v1}"), "no command"},
      {with_user("exec: {command: a, apiVersion: client.authentication.k8s.io/v1alpha1}"), "v1 or v1beta1"},
      {with_user("exec: {command: a, apiVersion: client.authentication.k8s.io/v1, interactiveMode: x}"),
       "interactiveMode"},
  };
  for (const auto& mistake : cases)
    expect_error(ErrorCode::kubeconfig, mistake.second, [&] { access_in(mistake.first); });
}

TEST(Kubeconfig, AMapThatMergesItselfIsRefused) {
  expect_error(ErrorCode::kubeconfig, "nested too deeply", [] { access_in("&all {<<: *all}"); });
}

TEST(InCluster, TakesThePodsServiceAccountAndFailsOutsideAPod) {
  const Scratch account;
  account.write("namespace", "apps\n");
  const ScopedVariable host("KUBERNETES_SERVICE_HOST", "::1");
  const ScopedVariable port("KUBERNETES_SERVICE_PORT", "6443");
  const Access access = in_cluster_access(account.path());
  EXPECT_EQ(concat(access.server, ' ', access.namespace_name), "https://[::1]:6443 apps");
  EXPECT_EQ(access.token_file, account.path() + "/token");
  EXPECT_EQ(access.certificate_authority.file, account.path() + "/ca.crt");

  const ScopedVariable no_host("KUBERNETES_SERVICE_HOST", "");
  expect_error(ErrorCode::kubeconfig, "this is no pod", [&] { in_cluster_access(account.path()); });
}

}  // namespace
}  // namespace chartplan::remote
