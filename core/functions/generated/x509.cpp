#include "core/functions/generated/x509.h"

#include <openssl/x509v3.h>

#include <algorithm>
#include <ctime>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/functions/generated/primes.h"
#include "core/functions/time/calendar.h"
#include "core/template/function.h"
#include "core/value/print.h"

namespace chartplan::functions {
namespace {

using openssl::check;
using Asn1String = openssl::Owned<ASN1_STRING, ASN1_STRING_free>;

constexpr std::size_t steps_per_signature = 5'000;
constexpr int key_id_bytes = 20;
constexpr std::size_t longest_common_name = 1'000'000;  // OpenSSL reads no name above 1 MiB

[[noreturn]] void refuse_certificate(std::string_view why) { tmpl::fail(concat("error creating certificate: ", why)); }

Asn1String asn1_string(int type, const unsigned char* bytes, int size) {
  Asn1String string(check(ASN1_STRING_type_new(type)));
  check(ASN1_STRING_set(string.get(), bytes, size));
  return string;
}

void check_signature_key(const PrivateKey& key) {
  const int type = EVP_PKEY_get_base_id(key.get());
  if (type != EVP_PKEY_RSA && type != EVP_PKEY_EC && type != EVP_PKEY_ED25519) {
    refuse_certificate("x509: only RSA, ECDSA and Ed25519 keys supported");
  }
}

const EVP_MD* digest_for(const PrivateKey& key) {
  const int type = EVP_PKEY_get_base_id(key.get());
  const int bits = EVP_PKEY_get_bits(key.get());
  if (type == EVP_PKEY_ED25519) return nullptr;
  if (type == EVP_PKEY_RSA || bits <= 256) return EVP_sha256();
  return bits <= 384 ? EVP_sha384() : EVP_sha512();
}

void set_serial_number(X509* certificate) {
  const BigNumber serial(check(BN_new()));
  check(BN_rand(serial.get(), 128, BN_RAND_TOP_ANY, BN_RAND_BOTTOM_ANY));
  check(BN_to_ASN1_INTEGER(serial.get(), X509_get_serialNumber(certificate)));
}

// Beyond 292 years the span wraps round, as Sprig's does.
void set_validity(X509* certificate, std::int64_t days) {
  const Time now{std::time(nullptr)};
  check(ASN1_TIME_set(X509_getm_notBefore(certificate), now.seconds));
  check(ASN1_TIME_set(X509_getm_notAfter(certificate), now.plus(wrapping_multiply_add(days, one_day)).seconds));
}

// Naming the string's type also lifts OpenSSL's limit of 64 characters, which Go does not have.
void set_subject(X509* certificate, std::string_view name) {
  if (name.empty()) return;
  if (name.size() > longest_common_name) refuse_certificate("the common name is longer than 1,000,000 bytes");
  if (!utf8::is_valid(name)) refuse_certificate("asn1: string not valid UTF-8");
  const auto is_printable = [](char c) { return is_alnum(c) || contains(" '()+,-./:=?", {&c, 1}); };
  const int type = std::ranges::all_of(name, is_printable) ? V_ASN1_PRINTABLESTRING : V_ASN1_UTF8STRING;
  check(X509_NAME_add_entry_by_NID(X509_get_subject_name(certificate), NID_commonName, type, openssl::bytes_of(name),
                                   openssl::length_of(name), -1, 0));
}

// The settings are in OpenSSL's configuration syntax, so they must never hold text from a template.
void add_fixed_extension(X509* certificate, int id, const char* settings) {
  const openssl::Owned<X509_EXTENSION, X509_EXTENSION_free> extension(
      check(X509V3_EXT_nconf_nid(nullptr, nullptr, id, settings)));
  check(X509_add_ext(certificate, extension.get(), -1));
}

void add_extension(X509* certificate, int id, void* value, bool is_critical = false) {
  check(X509_add1_ext_i2d(certificate, id, value, is_critical ? 1 : 0, X509V3_ADD_APPEND));
}

void add_usages(X509* certificate, bool is_authority) {
  add_fixed_extension(certificate, NID_key_usage,
                      is_authority ? "critical,digitalSignature,keyEncipherment,keyCertSign"
                                   : "critical,digitalSignature,keyEncipherment");
  add_fixed_extension(certificate, NID_ext_key_usage, "serverAuth,clientAuth");
  add_fixed_extension(certificate, NID_basic_constraints, is_authority ? "critical,CA:TRUE" : "critical,CA:FALSE");
}

void add_subject_key_id(X509* certificate) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  check(X509_pubkey_digest(certificate, EVP_sha256(), digest.data(), nullptr));
  add_extension(certificate, NID_subject_key_identifier,
                asn1_string(V_ASN1_OCTET_STRING, digest.data(), key_id_bytes).get());
}

// Go takes a certificate that has its issuer's name for self-signed, and gives it none.
void add_authority_key_id(X509* certificate, X509* issuer) {
  const Asn1String id(
      static_cast<ASN1_STRING*>(X509_get_ext_d2i(issuer, NID_subject_key_identifier, nullptr, nullptr)));
  if (!id || X509_NAME_cmp(X509_get_subject_name(certificate), X509_get_subject_name(issuer)) == 0) return;
  AUTHORITY_KEYID authority{.keyid = id.get()};
  add_extension(certificate, NID_authority_key_identifier, &authority);
}

void add_alternative_names(X509* certificate, const CertificateRequest& request) {
  if (request.dns_names.empty() && request.addresses.empty()) return;
  const openssl::Owned<GENERAL_NAMES, GENERAL_NAMES_free> names(check(GENERAL_NAMES_new()));
  check(sk_GENERAL_NAME_reserve(names.get(), static_cast<int>(request.dns_names.size() + request.addresses.size())));
  const auto add = [&](int kind, int type, std::string_view bytes) {
    GENERAL_NAME* name = check(GENERAL_NAME_new());
    sk_GENERAL_NAME_push(names.get(), name);
    GENERAL_NAME_set0_value(name, kind,
                            asn1_string(type, openssl::bytes_of(bytes), openssl::length_of(bytes)).release());
  };
  for (const std::string_view name : request.dns_names) {
    if (std::ranges::any_of(name, [](unsigned char c) { return c >= 0x80; })) {
      refuse_certificate(concat("x509: ", go_quote(name), " cannot be encoded as an IA5String"));
    }
    add(GEN_DNS, V_ASN1_IA5STRING, name);
  }
  for (const std::string& address : request.addresses) add(GEN_IPADD, V_ASN1_OCTET_STRING, address);
  add_extension(certificate, NID_subject_alt_name, names.get(), request.common_name.empty());
}

// OpenSSL copies each name several times, as it encodes, signs and writes the certificate.
void check_room_for_names(const CertificateRequest& request) {
  std::size_t bytes = request.common_name.size() + (32 * (request.dns_names.size() + request.addresses.size()));
  for (const std::string_view name : request.dns_names) bytes += name.size();
  check_room_for(8 * bytes);
}

}  // namespace

X509Certificate issue_certificate(const CertificateRequest& request, const PrivateKey& key, const Issuer* issuer) {
  spend_steps(steps_per_signature);
  check_room_for_names(request);
  const PrivateKey& signing_key = issuer == nullptr ? key : issuer->key;
  check_signature_key(signing_key);
  check_signature_key(key);
  if (issuer != nullptr && X509_check_private_key(issuer->certificate.get(), signing_key.get()) != 1) {
    openssl::take_reason();
    refuse_certificate("x509: provided PrivateKey doesn't match parent's PublicKey");
  }

  X509Certificate owner(check(X509_new()));
  X509* const certificate = owner.get();
  X509* const parent = issuer == nullptr ? certificate : issuer->certificate.get();
  check(X509_set_version(certificate, X509_VERSION_3));
  set_serial_number(certificate);
  set_validity(certificate, request.days);
  set_subject(certificate, request.common_name);
  check(X509_set_issuer_name(certificate, X509_get_subject_name(parent)));
  check(X509_set_pubkey(certificate, key.get()));
  add_usages(certificate, request.is_authority);
  if (request.is_authority) add_subject_key_id(certificate);
  add_authority_key_id(certificate, parent);
  add_alternative_names(certificate, request);
  if (X509_sign(certificate, signing_key.get(), digest_for(signing_key)) <= 0)
    refuse_certificate(openssl::take_reason());
  return owner;
}

}  // namespace chartplan::functions
