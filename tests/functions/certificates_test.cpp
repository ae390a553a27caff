// Generated keys and certificates, as OpenSSL and the real Helm see them.
#include <gtest/gtest.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/generated/keys.h"
#include "core/functions/generated/primes.h"
#include "tests/functions/judge.h"
#include "tests/support/errors.h"
#include "tests/support/helm.h"

namespace chartplan::testing {
namespace {

using functions::PrivateKey;
using functions::read_certificate;
using functions::X509Certificate;
using functions::openssl::Owned;

// A template prints its results with this between them.
std::vector<std::string> pieces_of(const Verdict& verdict) {
  EXPECT_FALSE(verdict.failed) << verdict.text;
  const auto pieces = split(verdict.text, "|");
  return {pieces.begin(), pieces.end()};
}

std::vector<std::string> our_pieces(const std::string& text) { return pieces_of(our_verdict(text, helm_version(4))); }
std::vector<std::string> helm_pieces(const std::string& text) {
  return pieces_of(helm_verdicts({text}, helm_version(4))[0]);
}

// OpenSSL's verdict on a TLS server that presents the certificate for a host name or an address.
int verify_server(const std::string& leaf, const std::string& authority, const std::string& host) {
  const X509Certificate presented = read_certificate(leaf);
  const Owned<X509_STORE, X509_STORE_free> trusted(X509_STORE_new());
  X509_STORE_add_cert(trusted.get(), read_certificate(authority).get());
  X509_STORE_set_purpose(trusted.get(), X509_PURPOSE_SSL_SERVER);
  X509_STORE_set_flags(trusted.get(), X509_V_FLAG_CHECK_SS_SIGNATURE);
  X509_VERIFY_PARAM* wanted = X509_STORE_get0_param(trusted.get());
  if (X509_VERIFY_PARAM_set1_ip_asc(wanted, host.c_str()) != 1) X509_VERIFY_PARAM_set1_host(wanted, host.c_str(), 0);
  const Owned<X509_STORE_CTX, X509_STORE_CTX_free> context(X509_STORE_CTX_new());
  X509_STORE_CTX_init(context.get(), trusted.get(), presented.get(), nullptr);
  return X509_verify_cert(context.get()) == 1 ? X509_V_OK : X509_STORE_CTX_get_error(context.get());
}

void expect_sound_key(const PrivateKey& key, const char* type, int bits) {
  const Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free> context(EVP_PKEY_CTX_new(key.get(), nullptr));
  EXPECT_EQ(EVP_PKEY_check(context.get()), 1) << type;
  EXPECT_EQ(EVP_PKEY_is_a(key.get(), type), 1) << type;
  EXPECT_EQ(EVP_PKEY_get_bits(key.get()), bits) << type;
}

// All but the serial number, the dates and the signature, which differ each time.
std::string lasting_parts(const std::string& pem) {
  const X509Certificate certificate = read_certificate(pem);
  const Owned<BIO, BIO_free> text(BIO_new(BIO_s_mem()));
  X509_print_ex(text.get(), certificate.get(), XN_FLAG_ONELINE | ASN1_STRFLGS_SHOW_TYPE,
                X509_FLAG_NO_SERIAL | X509_FLAG_NO_VALIDITY | X509_FLAG_NO_SIGDUMP);
  int days = 0;
  int seconds = 0;
  ASN1_TIME_diff(&days, &seconds, X509_get0_notBefore(certificate.get()), X509_get0_notAfter(certificate.get()));
  std::string printed(BIO_ctrl_pending(text.get()), '\0');
  BIO_read(text.get(), printed.data(), static_cast<int>(printed.size()));
  return concat(printed, "days: ", days);
}

std::string signing_a_server(std::string_view authority) {
  return concat(
      "{{ $ca := ", authority, " }}",
      R"({{ $leaf := genSignedCert "web" (list "10.0.0.1" "fd00::1") (list "web.svc" "*.apps.svc") 30 $ca }})",
      "{{ $leaf.Cert }}|{{ $leaf.Key }}|{{ $ca.Cert }}");
}

TEST(Certificates, FormAChainForTheirNamesAlone) {
  const auto made = our_pieces(signing_a_server(R"(genCA "ca" 365)") + R"(|{{ (genCA "ca" 365).Cert }})");
  for (const char* host : {"web.svc", "a.apps.svc", "10.0.0.1", "fd00::1"}) {
    EXPECT_EQ(verify_server(made.at(0), made.at(2), host), X509_V_OK) << host;
  }
  EXPECT_EQ(verify_server(made[0], made[2], "other.svc"), X509_V_ERR_HOSTNAME_MISMATCH);
  EXPECT_NE(verify_server(made[0], made.at(3), "web.svc"), X509_V_OK);

  const PrivateKey key = functions::read_private_key(made[1], "key");
  EXPECT_EQ(X509_check_private_key(read_certificate(made[0]).get(), key.get()), 1);
  expect_sound_key(key, "RSA", 2048);
}

TEST(Certificates, ASelfSignedOneVerifiesAgainstItself) {
  const auto made = our_pieces(R"({{ (genSelfSignedCert "web" nil (list "web.svc") 1).Cert }})");
  EXPECT_EQ(verify_server(made[0], made[0], "web.svc"), X509_V_OK);
}

TEST(Certificates, AnAuthorityMadeByHelmSignsHereAndOursSignsInHelm) {
  REQUIRE_HELM(4);
  const std::string making = R"({{ $ca := genCA "ca" 9 }}{{ b64enc $ca.Cert }}|{{ b64enc $ca.Key }})";
  const auto reusing = [](const std::vector<std::string>& ca) {
    return signing_a_server(concat("buildCustomCert `", ca.at(0), "` `", ca.at(1), '`'));
  };
  for (const auto& made : {our_pieces(reusing(helm_pieces(making))), helm_pieces(reusing(our_pieces(making)))}) {
    EXPECT_EQ(verify_server(made.at(0), made.at(2), "web.svc"), X509_V_OK);
  }
}

TEST(Certificates, HaveHelmsFieldsGivenTheSameKey) {
  REQUIRE_HELM(4);
  const PrivateKey p384(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-384"));
  auto keys = our_pieces(R"({{ (genCA "" 1).Key }}|{{ genPrivateKey "ecdsa" }}|{{ genPrivateKey "ed25519" }})");
  keys.push_back(functions::to_pem(p384));
  const std::string text = concat("{{ range $key := list `", join(keys, "` `"), "` }}", R"(
    {{- $ca := genCAWithKey "My (1) CA" 36500 $key }}{{ $ca.Cert }}|
    {{- (genSignedCertWithKey "*.é" (list "::ffff:1.2.3.4" "::1") (list "a,DNS:b" "c") 1 $ca $key).Cert }}|
    {{- (genSignedCertWithKey "My (1) CA" nil nil 365000 $ca $key).Cert }}|
    {{- (genSelfSignedCertWithKey "" nil (list "a") 0 $key).Cert }}|
    {{- (genSelfSignedCertWithKey (repeat 70 "a") nil nil 2 $key).Cert }}|{{ end }})");
  const auto ours = our_pieces(text);
  const auto helms = helm_pieces(text);
  ASSERT_EQ(ours.size(), keys.size() * 5 + 1);
  for (std::size_t i = 0; i + 1 < ours.size(); ++i) EXPECT_EQ(lasting_parts(ours[i]), lasting_parts(helms.at(i)));
}

TEST(PrivateKeys, HaveSprigsTypesAndSizes) {
  struct Wanted {
    const char* name;
    const char* type;
    int bits;
    const char* label;
  };
  for (const auto& [name, type, bits, label] :
       {Wanted{"rsa", "RSA", 4096, "RSA "}, Wanted{"dsa", "DSA", 2048, "DSA "}, Wanted{"ecdsa", "EC", 256, "EC "},
        Wanted{"ed25519", "ED25519", 256, ""}}) {
    const std::string pem = our_pieces(concat("{{ genPrivateKey `", name, "` }}"))[0];
    EXPECT_TRUE(pem.starts_with(concat("-----BEGIN ", label, "PRIVATE KEY-----\n"))) << name;
    expect_sound_key(functions::read_private_key(pem, name), type, bits);
  }
}

TEST(RsaPrimes, PassOpenSslsOwnTestAndNeverRepeat) {
  std::set<std::string> seen;
  for (int round = 0; round < 10; ++round) {
    for (const auto& prime : functions::find_rsa_primes(1024)) {
      EXPECT_EQ(BN_check_prime(prime.get(), nullptr, nullptr), 1);
      EXPECT_NE(BN_mod_word(prime.get(), functions::rsa_exponent), 1U);
      std::string bytes(128, '\0');
      ASSERT_EQ(BN_bn2binpad(prime.get(), functions::openssl::buffer_of(bytes), 128), 128);
      EXPECT_GE(static_cast<unsigned char>(bytes[0]), 0xC0);
      EXPECT_TRUE(seen.insert(bytes.substr(0, 12)).second);
    }
  }
}

TEST(RsaPrimes, TheSearchCanBeCancelled) {
  const Cancellation cancellation = true;
  const Budget budget({}, &cancellation);
  EXPECT_EQ(error_of([] { functions::find_rsa_primes(2048); }).code(), ErrorCode::cancelled);
}

}  // namespace
}  // namespace chartplan::testing
