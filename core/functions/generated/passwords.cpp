// Sprig's bcrypt, htpasswd and derivePassword. Where Sprig returns the text of an error as the result, so do these.
#include <crypt.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <memory>
#include <vector>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/functions/generated/generated.h"
#include "core/functions/generated/openssl.h"

namespace chartplan::functions {
namespace {

constexpr std::size_t steps_per_password_hash = 100'000;  // they are slow on purpose

std::string bcrypt(std::string_view password) {
  constexpr unsigned long cost = 10;
  if (password.size() > 72) return "failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes";
  if (contains(password, {"\0", 1})) fail("the password holds a NUL byte, where most readers of the hash would end it");
  spend_steps(steps_per_password_hash);

  // What Go calls 2a is libxcrypt's 2b. Its own 2a alters the hashes of some passwords that are not UTF-8.
  const std::string salt = random_bytes(16);
  const auto work = std::make_unique<crypt_data>();
  const char* setting =
      crypt_gensalt_rn("$2b$", cost, salt.data(), openssl::length_of(salt), work->setting, sizeof work->setting);
  const char* hash =
      setting == nullptr ? nullptr : crypt_rn(std::string(password).c_str(), setting, work.get(), sizeof *work);
  if (hash == nullptr) throw Error(ErrorCode::internal, "this system's libxcrypt cannot compute bcrypt");
  return concat("$2a", std::string_view(hash).substr(3));
}

std::string htpasswd(std::string_view user, std::string_view password) {
  return contains(user, ":") ? concat("invalid username: ", user) : concat(user, ':', bcrypt(password));
}

// The rest is version 3 of the Master Password algorithm, whose tables decide every result.
std::string_view password_patterns(std::string_view type) {
  if (type == "maximum") return "anoxxxxxxxxxxxxxxxxx axxxxxxxxxxxxxxxxxno";
  if (type == "long") {
    return "CvcvnoCvcvCvcv CvcvCvcvnoCvcv CvcvCvcvCvcvno CvccnoCvcvCvcv CvccCvcvnoCvcv CvccCvcvCvcvno CvcvnoCvccCvcv "
           "CvcvCvccnoCvcv CvcvCvccCvcvno CvcvnoCvcvCvcc CvcvCvcvnoCvcc CvcvCvcvCvccno CvccnoCvccCvcv CvccCvccnoCvcv "
           "CvccCvccCvcvno CvcvnoCvccCvcc CvcvCvccnoCvcc CvcvCvccCvccno CvccnoCvcvCvcc CvccCvcvnoCvcc CvccCvcvCvccno";
  }
  if (type == "medium") return "CvcnoCvc CvcCvcno";
  if (type == "short") return "Cvcn";
  if (type == "basic") return "aaanaaan aannaaan aaannaaa";
  return type == "pin" ? "nnnn" : "";
}

std::string_view password_alphabet(char symbol) {
  constexpr std::string_view all = "AEIOUaeiouBCDFGHJKLMNPQRSTVWXYZbcdfghjklmnpqrstvwxyz0123456789!@#$%^&*()";
  const auto span = [&](char first, char last) { return all.substr(0, all.find(last) + 1).substr(all.find(first)); };
  switch (symbol) {
    case 'v': return span('a', 'u');
    case 'C': return span('B', 'Z');
    case 'c': return span('b', 'z');
    case 'a': return span('A', 'z');
    case 'n': return span('0', '9');
    case 'o': return "@&%?,=[]_:-+*$#!'^~;()/.";
    default: return all;
  }
}

std::string four_bytes(std::size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

std::string in_password_scope(std::string_view name) {
  return concat("com.lyndir.masterpassword", four_bytes(name.size()), name);
}

std::string derive_password(std::uint32_t counter, std::string_view type, std::string_view password,
                            std::string_view user, std::string_view site) {
  const std::string_view patterns = password_patterns(type);
  if (patterns.empty()) return concat("cannot find password template ", type);
  spend_steps(steps_per_password_hash);

  constexpr std::uint64_t scrypt_memory = 40U << 20U;
  const std::string salt = in_password_scope(user);
  check_room_for(scrypt_memory + (2 * (password.size() + salt.size())));
  std::array<unsigned char, 64> key{};
  openssl::check(EVP_PBE_scrypt(password.data(), password.size(), openssl::bytes_of(salt), salt.size(), 32768, 8, 2,
                                scrypt_memory, key.data(), key.size()));
  const std::string message = in_password_scope(site) + four_bytes(counter);
  std::array<unsigned char, 32> seed{};
  openssl::check(
      HMAC(EVP_sha256(), key.data(), key.size(), openssl::bytes_of(message), message.size(), seed.data(), nullptr));

  const std::vector<std::string_view> choices = split(patterns, " ");
  std::string derived;
  for (const char symbol : choices[seed[0] % choices.size()]) {
    const std::string_view alphabet = password_alphabet(symbol);
    derived += alphabet[seed[derived.size() + 1] % alphabet.size()];
  }
  return derived;
}

}  // namespace

void define_passwords(FunctionTable& table) {
  define_draw<bcrypt>(table, "bcrypt");
  define_draw<htpasswd>(table, "htpasswd");
  define<derive_password>(table, "derivePassword");
}

}  // namespace chartplan::functions
