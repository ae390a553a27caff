// Sprig's functions that make keys and certificates.
#include <arpa/inet.h>

#include <utility>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/functions/certificate.h"
#include "core/functions/generated/generated.h"
#include "core/functions/generated/x509.h"
#include "core/functions/objects.h"
#include "core/value/print.h"

namespace chartplan::functions {

const GoType certificate_type{.name = "sprig.certificate"};

Value make_certificate(Value certificate, Value key) {
  return make_object(certificate_type,
                     std::vector<GoObject::Field>{{"Cert", std::move(certificate)}, {"Key", std::move(key)}});
}

namespace {

constexpr int certificate_key_bits = 2048;

// An IPv4 address that is written as IPv6 still gives four bytes.
std::string ip_address_bytes(const Value& address) {
  if (!address.is_string()) fail(concat("error parsing ip: ", print_value(address), " is not a string"));
  const std::string text(address.string());
  const bool is_version_6 = contains(text, ":");
  std::string bytes(is_version_6 ? sizeof(in6_addr) : sizeof(in_addr), '\0');
  if (contains(text, {"\0", 1}) || inet_pton(is_version_6 ? AF_INET6 : AF_INET, text.c_str(), bytes.data()) != 1) {
    fail(concat("error parsing ip: ", text));
  }
  constexpr std::string_view mapped_prefix("\0\0\0\0\0\0\0\0\0\0\xFF\xFF", 12);
  return bytes.starts_with(mapped_prefix) ? bytes.substr(mapped_prefix.size()) : bytes;
}

CertificateRequest leaf_request(std::string_view name, const List& addresses, const List& dns_names,
                                std::int64_t days) {
  spend_steps(addresses.size() + dns_names.size());
  CertificateRequest request{.common_name = name, .days = days};
  for (const Value& address : addresses) request.addresses.push_back(ip_address_bytes(address));
  std::size_t bytes = 0;
  for (const Value& dns_name : dns_names) {
    if (!dns_name.is_string()) {
      fail(concat("error processing alternate dns name: ", print_value(dns_name), " is not a string"));
    }
    check_string_size(bytes += dns_name.string().size());
    request.dns_names.push_back(dns_name.string());
  }
  return request;
}

Issuer read_issuer(std::string_view certificate, std::string_view key) {
  return {read_certificate(certificate), read_private_key(key, "error parsing private key")};
}

Issuer read_issuer(const Value& authority) {
  if (!authority.is_object() || &authority.object().type() != &certificate_type) {
    fail_for_type(certificate_type.name, authority);
  }
  return read_issuer(authority.object().find("Cert")->string(), authority.object().find("Key")->string());
}

PrivateKey new_certificate_key() { return generate_rsa_key(certificate_key_bits); }
PrivateKey given_key(std::string_view pem) { return read_private_key(pem, "parsing private key"); }

Value issue(const CertificateRequest& request, const PrivateKey& key, const Issuer* issuer = nullptr) {
  const X509Certificate certificate = issue_certificate(request, key, issuer);
  return make_certificate(to_pem(certificate), to_pem(key));
}

Value gen_ca(std::string_view name, std::int64_t days) {
  return issue({.common_name = name, .days = days, .is_authority = true}, new_certificate_key());
}

Value gen_ca_with_key(std::string_view name, std::int64_t days, std::string_view key) {
  return issue({.common_name = name, .days = days, .is_authority = true}, given_key(key));
}

Value gen_self_signed(std::string_view name, const List& addresses, const List& dns_names, std::int64_t days) {
  return issue(leaf_request(name, addresses, dns_names, days), new_certificate_key());
}

Value gen_self_signed_with_key(std::string_view name, const List& addresses, const List& dns_names, std::int64_t days,
                               std::string_view pem) {
  const PrivateKey key = given_key(pem);
  return issue(leaf_request(name, addresses, dns_names, days), key);
}

Value gen_signed(std::string_view name, const List& addresses, const List& dns_names, std::int64_t days,
                 const Value& authority) {
  const Issuer issuer = read_issuer(authority);
  return issue(leaf_request(name, addresses, dns_names, days), new_certificate_key(), &issuer);
}

Value gen_signed_with_key(std::string_view name, const List& addresses, const List& dns_names, std::int64_t days,
                          const Value& authority, std::string_view pem) {
  const PrivateKey key = given_key(pem);
  const Issuer issuer = read_issuer(authority);
  return issue(leaf_request(name, addresses, dns_names, days), key, &issuer);
}

Value build_custom_cert(std::string_view encoded_certificate, std::string_view encoded_key) {
  const auto certificate = from_base64(encoded_certificate);
  if (!certificate) fail("unable to decode base64 certificate");
  const auto key = from_base64(encoded_key);
  if (!key) fail("unable to decode base64 private key");
  read_issuer(*certificate, *key);
  return make_certificate(*certificate, *key);
}

std::string gen_private_key(std::string_view type) {
  const PrivateKey key = generate_key(type);
  return key ? to_pem(key) : concat("Unknown type ", type);
}

template <auto body>
void define_issuing(FunctionTable& table, std::string_view name) {
  define_draw<body>(table, name);
  table[name].result = Kind::object;
}

}  // namespace

void define_certificates(FunctionTable& table) {
  define_draw<gen_private_key>(table, "genPrivateKey");
  define_issuing<gen_ca>(table, "genCA");
  define_issuing<gen_ca_with_key>(table, "genCAWithKey");
  define_issuing<gen_self_signed>(table, "genSelfSignedCert");
  define_issuing<gen_self_signed_with_key>(table, "genSelfSignedCertWithKey");
  define_issuing<gen_signed>(table, "genSignedCert");
  define_issuing<gen_signed_with_key>(table, "genSignedCertWithKey");
  define<build_custom_cert>(table, "buildCustomCert");
  table["buildCustomCert"].result = Kind::object;
}

}  // namespace chartplan::functions
