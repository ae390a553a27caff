// Sprig's encryptAES and decryptAES: AES-256-CBC in base64, with the IV in front. The key is the password itself, cut
// or filled with zeros.
#include <openssl/evp.h>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/functions/generated/generated.h"
#include "core/functions/generated/openssl.h"

namespace chartplan::functions {
namespace {

constexpr std::size_t aes_block = 16;
constexpr std::size_t aes_key = 32;

enum class Cipher : std::uint8_t { decrypt = 0, encrypt = 1 };

std::string run_aes(Cipher direction, std::string_view password, std::string_view iv, std::string_view blocks) {
  std::string key(password.substr(0, aes_key));
  key.resize(aes_key);
  const openssl::Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context(openssl::check(EVP_CIPHER_CTX_new()));
  openssl::check(EVP_CipherInit_ex2(context.get(), EVP_aes_256_cbc(), openssl::bytes_of(key), openssl::bytes_of(iv),
                                    static_cast<int>(direction), nullptr));
  openssl::check(EVP_CIPHER_CTX_set_padding(context.get(), 0));
  std::string out(blocks.size(), '\0');
  int written = 0;
  openssl::check(EVP_CipherUpdate(context.get(), openssl::buffer_of(out), &written, openssl::bytes_of(blocks),
                                  openssl::length_of(blocks)));
  return out;
}

std::string encrypt_aes(std::string_view password, std::string_view text) {
  if (text.empty()) return "";
  check_string_size(text.size() / 3 * 4);
  const std::size_t padding = aes_block - text.size() % aes_block;
  const std::string iv = random_bytes(aes_block);
  const std::string blocks = concat(text, std::string(padding, static_cast<char>(padding)));
  return to_base64(iv + run_aes(Cipher::encrypt, password, iv, blocks));
}

}  // namespace

// Sprig trusts the last byte to count the padding, so a wrong password may give rubbish instead of an error.
std::string decrypt_aes(std::string_view password, std::string_view encoded) {
  if (encoded.empty()) return "";
  std::size_t bad_offset = 0;
  const auto bytes = from_base64(encoded, &bad_offset);
  if (!bytes) fail(concat("illegal base64 data at input byte ", bad_offset));
  if (bytes->size() <= aes_block || bytes->size() % aes_block != 0) fail("crypto/cipher: input not full blocks");

  const std::string_view message = *bytes;
  std::string text = run_aes(Cipher::decrypt, password, message.substr(0, aes_block), message.substr(aes_block));
  const std::size_t padding = static_cast<unsigned char>(text.back());
  if (padding > text.size()) fail("the padding is longer than the text; the password is probably wrong");
  text.resize(text.size() - padding);
  return text;
}

void define_aes(FunctionTable& table) {
  define_draw<encrypt_aes>(table, "encryptAES");
  define<decrypt_aes>(table, "decryptAES");
}

}  // namespace chartplan::functions
