// Hashes and ciphertexts pass between Helm and us, and generating anything is bounded.
#include <crypt.h>
#include <gtest/gtest.h>

#include <memory>
#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/table.h"
#include "tests/functions/judge.h"
#include "tests/support/helm.h"

namespace chartplan::testing {
namespace {

std::string by_us(const std::string& action) { return our_verdict(concat("{{ ", action, " }}"), helm_version(4)).text; }
std::string by_helm(const std::string& action) {
  return helm_verdicts({concat("{{ ", action, " }}")}, helm_version(4))[0].text;
}

bool is_hash_of(const std::string& hash, const std::string& password) {
  const auto work = std::make_unique<crypt_data>();
  return hash == crypt_r(password.c_str(), hash.c_str(), work.get());
}

TEST(Bcrypt, OneVerifierAcceptsHelmsHashesAndOurs) {
  REQUIRE_HELM(4);
  for (const std::string& password : {std::string(), "pässword" + std::string(63, 'x')}) {
    const std::string action = concat("bcrypt `", password, '`');
    for (const std::string& hash : {by_us(action), by_helm(action)}) {
      EXPECT_TRUE(hash.starts_with("$2a$10$") && is_hash_of(hash, password)) << hash;
      EXPECT_FALSE(is_hash_of(hash, "other"));
    }
  }
}

TEST(Bcrypt, SaltsEachHash) { EXPECT_EQ(by_us("eq (bcrypt `a`) (bcrypt `a`)"), "false"); }

TEST(Bcrypt, RefusesToHashOnlyWhatComesBeforeANul) { EXPECT_TRUE(contains(by_us(R"(bcrypt "a\x00b")"), "NUL")); }

TEST(Aes, HelmDecryptsOursAndWeDecryptHelms) {
  REQUIRE_HELM(4);
  const std::string encrypting = "encryptAES `key` `more than one block of text`";
  const auto decrypting = [](const std::string& text) { return concat("decryptAES `key` `", text, '`'); };
  EXPECT_EQ(by_helm(decrypting(by_us(encrypting))), "more than one block of text");
  EXPECT_EQ(by_us(decrypting(by_helm(encrypting))), "more than one block of text");
  EXPECT_NE(by_us(encrypting), by_us(encrypting));
}

TEST(Generated, ExactlyTheRandomFunctionsDraw) {
  std::set<std::string_view> drawing;
  for (const auto& [name, function] : functions::function_table(helm_version(4))) {
    if (function.draws) drawing.insert(name);
  }
  EXPECT_EQ(join(drawing, " "),
            "bcrypt encryptAES genCA genCAWithKey genPrivateKey genSelfSignedCert genSelfSignedCertWithKey "
            "genSignedCert genSignedCertWithKey htpasswd randAlpha randAlphaNum randAscii randBytes randInt "
            "randNumeric shuffle uuidv4");
}

TEST(Generated, HugeResultsAreRefused) {
  for (const char* action : {"randAlphaNum 9223372036854775807", "randBytes 9223372036854775807"}) {
    EXPECT_TRUE(contains(by_us(action), "`string_bytes`")) << action;
  }
}

TEST(Generated, SlowFunctionsCountAsManySteps) {
  for (const char* action :
       {"genCA `a` 1", "genPrivateKey `dsa`", "bcrypt `a`", "derivePassword 1 `pin` `a` `b` `c`"}) {
    const Budget budget({.steps = 10'000});
    EXPECT_TRUE(contains(by_us(action), "`steps`")) << action;
  }
}

}  // namespace
}  // namespace chartplan::testing
