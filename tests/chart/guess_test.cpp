// What is guessed to be a secret, and how much of it is masked:
// - By key, in any case or spelling, or in a pair such as ["--password", "..."]: the value.
// - In a URL: the password. In a text, after `password:`, `token =` or `--api-key=`: what follows the key.
// - A private key in PEM: what is between its first and last lines, or all of it if it is in base64.
//
// Never a boolean, an empty string or a number below 1000; what names or describes a secret (existingSecret,
// secretName, secretKeyRef, passwordFile, tokenTTL); or a reference ({{ .Values.pw }}, $(PASSWORD), ${PASSWORD}, a
// file's path). Under `secret` or `secretKey`, a value is masked unless it reads like a name, as db-credentials does.
// Under `passwordKey`, `tlsSecret` or `key`, it is masked only if it looks random.
#include "core/chart/guess.h"

#include <gtest/gtest.h>

#include <random>

#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"

namespace chartplan::chart {
namespace {

// Each case is written as it is shown, with this where a secret stands.
constexpr std::string_view gap = "SECRET_";

void expect_masks(std::string_view document, std::string_view secret = "tiger42") {
  const Value values = yaml::read(replace_all(document, gap, secret));
  const Value marked = mark_guessed_secrets(values);
  EXPECT_EQ(display(marked), replace_all(display(yaml::read(document)), gap, sensitive_label));
  EXPECT_TRUE(identical(reveal(marked), values)) << document;
}

void expect_masks_in_text(std::string_view text, std::string_view secret = "tiger42") {
  expect_masks(yaml::write(Value::of_map({{"config", text}})), secret);
}

TEST(Guess, FindsASecretByItsKey) {
  for (const char* key :
       {"password", "adminPassword", "DB_PASSWORD", "PGPASSWORD", "smtp.pass", "MYSQL_PWD", "password2", "passwordHash",
        "passphrase", "api-token", "APIKey", "AWS_SECRET_ACCESS_KEY", "clientSecret", "secret", "secretKey",
        "SECRET_KEY_BASE", "licenseKey", "credentials", "sentryDsn"}) {
    const Value marked = mark_guessed_secrets(Value::of_map({{key, "tiger42"}}));
    EXPECT_TRUE(marked[key].is_sensitive()) << key;
  }
  expect_masks("password: SECRET_", "20240229");
  expect_masks("password: SECRET_", "correct-horse");
  expect_masks("key: SECRET_", "f3Zk91LmQ0x7Vb2RtY8w");
  expect_masks("secretKey: SECRET_", "/k3Jd9Zq+Lm20xVb7RtYw1aPs");
}

TEST(Guess, FindsASecretByWhatIsAroundIt) {
  for (const char* document : {
           "env: [{name: DB_PASSWORD, value: SECRET_}, {name: DB_HOST, value: db}]",
           "password: {value: SECRET_, length: long}",
           "passwords: [SECRET_, SECRET_]",
           "stringData: {login: SECRET_, tls.key: SECRET_}",
           "secrets: {smtp: SECRET_, name: mail, mountPath: /mail}",
           "args: [--user, shop, --password, SECRET_, --use-token, --verbose]",
       }) {
    expect_masks(document);
  }
  expect_masks("{accessKey: SECRET_, secretKey: SECRET_}", "minio-admin");
}

TEST(Guess, MasksOnlyTheSecretInAText) {
  for (const char* text : {
           "postgres://app:SECRET_@db:5432/app?sslmode=require",
           "redis://:SECRET_@a:6379,redis://:SECRET_@b:6379",
           "postgres://{{ .Values.user }}:SECRET_@{{ .Release.Name }}-db",
           "jdbc:mysql://db/app?user=app&password=SECRET_&ssl=true",
           "Server=db;Password=SECRET_;User Id=sa",
           "host=db password=SECRET_ dbname=app",
           "issuer: a\r\nclientSecret: SECRET_\r\nscope: b\r\n",
           "users:\n- password: SECRET_ # change it\n  name: a\n",
           "[smtp]\npassword = \"SECRET_\"\nuser = mail\n",
           "export API_TOKEN='SECRET_'",
           "--db-password=SECRET_",
           "serve --token SECRET_ --port 80",
           "-Xmx1g -Dtrust.password=SECRET_ -ea",
           R"({"user":"a","password":"SECRET_","port":1})",
           "{user: a, password: SECRET_}",
           "requirepass SECRET_\nmaxmemory 1gb\n",
           "- name: DB_PASSWORD\n  value: SECRET_\n- name: DB_HOST\n  value: db\n",
           "token: |\n  SECRET_\nnext: a\n",
           "-----BEGIN EC PRIVATE KEY-----\nSECRET_\n-----END EC PRIVATE KEY-----\n",
       }) {
    expect_masks_in_text(text);
  }
  for (const char* secret : {"p@ss:w", "a/b+c", "12ab"}) expect_masks_in_text("amqp://a:SECRET_@mq/v", secret);
  expect_masks("config: 'password: SECRET_'", "two words, a=b");
  expect_masks(R"(config: '{"password": "SECRET_", "a": 1}')", R"(a\"b)");
  expect_masks("dsn: postgres://app:SECRET_@db/app");
  expect_masks("tls.key: SECRET_", to_base64("-----BEGIN PRIVATE KEY-----\nMC4C\n-----END PRIVATE KEY-----\n"));
}

TEST(Guess, LeavesWhatOnlyNamesOrDescribesASecret) {
  for (const char* document : {
           "{automountServiceAccountToken: true, usePassword: 'false', ALLOW_EMPTY_PASSWORD: 'yes', password: ''}",
           "{existingSecret: db, secretName: db, existingPasswordSecret: db, existingSecretPasswordKey: pw}",
           "{tlsSecret: web, pullSecret: registry, extraEnvVarsSecret: env, secret: db-login}",
           "{imagePullSecrets: [registry, {name: mirror}], secrets: [etcd]}",
           "{name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}",
           "{existingSecret: {name: db, password: pw}, secretKeys: {adminPassword: admin}}",
           "{secretName: s3, accessKey: id, secretKey: key}",
           "{passwordKey: password, tokenSecretKey: token, topologyKey: kubernetes.io/hostname, publicKey: "
           "AAAA1234BBBB5678}",
           "{tokenTTL: 1h, token: 300, maxTokens: 4096, OPENAI_MAX_TOKENS: '4096', tokenUrl: 'https://a/token'}",
           "{passwordFile: pw.txt, privateKey: /etc/tls/tls.key, token: ./token}",
           "{password: '{{ .Values.global.pw }}', token: $(TOKEN), apiKey: '${KEY}', clientSecret: $oidc.secret}",
           "{nginx.ingress.kubernetes.io/auth-secret: htpasswd, bypass: cache, auth: basic}",
       }) {
    expect_masks(document);
  }
  for (const char* text : {
           "https://example.com:8443/a@b ssh://git@example.com/a.git postgres://app:$(PASSWORD)@db",
           "password: {{ .Values.pw | quote }}\n{{ $token := \"a\" }}{{ dict \"password\" \"a\" }}",
           "PASSWORD=$(cat /run/pw)\nTOKEN=\"$TOKEN\"\nbearer_token_file: /var/run/token\n",
           "proxy_pass backend;\nif password == other\npassword:\n  minLength: 8\n",
           "arn:aws:secretsmanager:eu-west-1:1:secret:shop",
           "Ask for a password if you need one",
           "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n",
       }) {
    expect_masks_in_text(text);
  }
}

TEST(Guess, ReadsNeitherSecretsNorHoles) {
  const Value hole = make_unknown({Source::Kind::input, "password"}, UnknownType::string);
  const Value values = Value::of_map(
      {{"password", hole}, {"name", mark_sensitive("TOKEN")}, {"value", "a"}, {"url", mark_sensitive("a://b:c@d")}});
  EXPECT_TRUE(identical(mark_guessed_secrets(values), values));
}

TEST(Guess, GivesTheTextOfEachSecretAlone) {
  std::set<std::string> texts;
  reveal_guessed_texts(yaml::read("{url: 'a://b:tiger42@c', pwd: 12345678, host: db}"), texts);
  for (const char* text : {"tiger42", "dGlnZXI0Mg==", "12345678"}) EXPECT_TRUE(texts.contains(text)) << text;
  for (const char* text : {"db", "a://b:tiger42@c"}) EXPECT_FALSE(texts.contains(text)) << text;
}

TEST(Guess, KeepsTheContentOfAnyText) {
  const std::vector<std::string_view> parts = {
      "password",  "name", "value", "--token", ":",   ": ", "=", " ", "\n", "\"",
      "'",         "\\",   "{{",    "}}",      "://", "@",  "|", ";", "x1", "-----BEGIN PRIVATE KEY-----",
      "-----END ", "\xFF"};
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (auto count = random() % 12; count > 0; --count) text += parts[random() % parts.size()];
    const Value values = Value::of_map({{"a", text}});
    ASSERT_TRUE(identical(reveal(mark_guessed_secrets(values)), values)) << text;
  }
}

}  // namespace
}  // namespace chartplan::chart
