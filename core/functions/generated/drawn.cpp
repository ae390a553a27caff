#include "core/functions/drawn.h"

#include <crypt.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <ctime>
#include <memory>

#include <utility>
#include <vector>
#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/strings.h"
#include "core/functions/generated/generated.h"
#include "core/functions/generated/keys.h"
#include "core/value/go_type.h"

namespace chartplan::functions {
namespace {

bool is_bcrypt_of(std::string_view hash, std::string_view password) {
  constexpr std::string_view setting = "$2a$10$";  // any other cost could take hours
  if (hash.size() != 60 || !hash.starts_with(setting)) return false;
  if (password.empty()) return true;
  const std::string as_libxcrypt_has_it = concat("$2b", hash.substr(3));
  const auto work = std::make_unique<crypt_data>();
  const char* again = crypt_rn(std::string(password).c_str(), as_libxcrypt_has_it.c_str(), work.get(), sizeof *work);
  return again != nullptr && as_libxcrypt_has_it == again;
}

bool is_key_of_type(std::string_view pem, std::string_view type) {
  const int id = EVP_PKEY_get_base_id(read_private_key(pem, "").get());
  return id == (type == "dsa"
                    ? EVP_PKEY_DSA
                    : (type == "ecdsa" ? EVP_PKEY_EC : (type == "ed25519" ? EVP_PKEY_ED25519 : EVP_PKEY_RSA)));
}

std::string_view text_in(const ASN1_STRING* string) {
  return {reinterpret_cast<const char*>(ASN1_STRING_get0_data(string)),
          static_cast<std::size_t>(ASN1_STRING_length(string))};
}

std::string_view common_name_of(X509* certificate) {
  const X509_NAME* subject = X509_get_subject_name(certificate);
  const int index = X509_NAME_get_index_by_NID(subject, NID_commonName, -1);
  return index < 0 ? "" : text_in(X509_NAME_ENTRY_get_data(X509_NAME_get_entry(subject, index)));
}

bool has_just_these_names(X509* certificate, std::span<const Value> addresses, std::span<const Value> dns_names) {
  const openssl::Owned<GENERAL_NAMES, GENERAL_NAMES_free> names(
      static_cast<GENERAL_NAMES*>(X509_get_ext_d2i(certificate, NID_subject_alt_name, nullptr, nullptr)));
  const int count = names ? sk_GENERAL_NAME_num(names.get()) : 0;
  if (static_cast<std::size_t>(count) != addresses.size() + dns_names.size()) return false;
  std::vector<std::string_view> has;
  for (int i = 0; i < count; ++i) {
    const GENERAL_NAME* name = sk_GENERAL_NAME_value(names.get(), i);
    if (name->type == GEN_DNS) has.push_back(text_in(name->d.dNSName));
  }
  const auto has_address = [&](const Value& address) {
    return X509_check_ip_asc(certificate, std::string(address.string_or()).c_str(), 0) == 1;
  };
  return std::ranges::all_of(addresses, has_address) && std::ranges::all_of(dns_names, [&](const Value& name) {
           return std::ranges::count(has, name.string_or()) > 0;
         });
}

bool lasts(X509* certificate, std::int64_t days) {
  int whole_days = 0;
  int seconds = 0;
  return ASN1_TIME_diff(&whole_days, &seconds, X509_get0_notBefore(certificate), X509_get0_notAfter(certificate)) ==
             1 &&
         whole_days == days;
}

// genCA takes (name, days), and the others (name, addresses, DNS names, days). Then come an authority, and a key.
bool could_have_issued(std::string_view function, std::span<const Value> arguments, const Value& drawn) {
  const bool is_authority = function.starts_with("genCA");
  const std::string_view given_key = function.ends_with("WithKey") ? arguments.back().string_or() : "";
  if (drawn["Cert"].string_or().empty()) return true;
  const X509Certificate owner = read_certificate(drawn["Cert"].string_or());
  X509* const certificate = owner.get();
  const Value& days = arguments[is_authority ? 1 : 3];
  if (common_name_of(certificate) != arguments[0].string_or() || !days.is_int() || !lasts(certificate, days.integer()))
    return false;
  if (is_authority ? X509_check_ca(certificate) != 1
                   : !has_just_these_names(certificate, arguments[1].items(), arguments[2].items()))
    return false;
  for (const std::string_view key : {drawn["Key"].string_or(), given_key}) {
    if (!key.empty() && X509_check_private_key(certificate, read_private_key(key, "").get()) != 1) return false;
  }
  if (!function.starts_with("genSigned")) return X509_verify(certificate, X509_get0_pubkey(certificate)) == 1;
  const Value* issuer = arguments[4].is_object() ? arguments[4].object().find("Cert") : nullptr;
  if (issuer == nullptr) return false;
  return issuer->string_or().empty() ||
         X509_verify(certificate, X509_get0_pubkey(read_certificate(issuer->string_or()).get())) == 1;
}

// A chart may cut one short.
bool is_random_text(std::string_view text, const Value& size, bool (*is_wanted)(char)) {
  return size.is_int() && std::cmp_less_equal(text.size(), size.integer()) && std::ranges::all_of(text, is_wanted);
}

bool could_have_given(std::string_view function, std::span<const Value> arguments, std::string_view text) {
  if (function == "randAlpha") return is_random_text(text, arguments[0], is_alpha);
  if (function == "randAlphaNum") return is_random_text(text, arguments[0], is_alnum);
  if (function == "randNumeric") return is_random_text(text, arguments[0], is_digit);
  if (function == "randAscii") return is_random_text(text, arguments[0], [](char c) { return c >= ' ' && c <= '~'; });
  if (function == "randBytes")
    return arguments[0].is_int() && std::cmp_equal(from_base64(text).value_or("").size(), arguments[0].integer());
  if (function == "uuidv4")
    return text.size() <= 36 && text.find_first_not_of("0123456789abcdefABCDEF-") == std::string_view::npos;
  if (function == "shuffle")
    return arguments[0].string_or().empty() || std::ranges::is_permutation(text, arguments[0].string_or());
  if (function == "bcrypt") return is_bcrypt_of(text, arguments[0].string_or());
  if (function == "genPrivateKey") return is_key_of_type(text, arguments[0].string_or());
  if (function == "htpasswd") {
    const std::string user = concat(arguments[0].string_or(), ':');
    return text.starts_with(user) && is_bcrypt_of(text.substr(user.size()), arguments[1].string_or());
  }
  if (function == "encryptAES") {
    const std::string_view password = arguments[0].string_or();
    return password.empty() || arguments[1].string_or().empty() ||
           decrypt_aes(password, text) == arguments[1].string_or();
  }
  const auto number = function == "randInt" ? parse_int(text) : std::nullopt;
  return number && arguments[0].is_int() && arguments[1].is_int() && arguments[0].integer() <= *number &&
         *number < arguments[1].integer();
}

}  // namespace

bool could_have_drawn(std::string_view function, std::span<const Value> arguments, const Value& drawn) {
  bool could = false;
  try {
    could = drawn.is_map() ? could_have_issued(function, arguments, drawn)
                           : drawn.string_or().empty() || could_have_given(function, arguments, drawn.string_or());
  } catch (const Error& error) {
    if (error.is_fatal()) throw;  // otherwise it is no key, certificate or cipher text at all
  }
  openssl::take_reason();
  return could;
}

std::optional<std::int64_t> expiry_of(std::string_view certificate) {
  try {
    std::tm end{};
    openssl::check(ASN1_TIME_to_tm(X509_get0_notAfter(read_certificate(certificate).get()), &end));
    return timegm(&end);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return std::nullopt;
  }
}

}  // namespace chartplan::functions
