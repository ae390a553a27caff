// Reads and writes the PEM of keys and certificates.
#include <openssl/pem.h>

#include <optional>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/generated/keys.h"
#include "core/template/function.h"

namespace chartplan::functions {
namespace {

using openssl::check;
using MemoryStream = openssl::Owned<BIO, BIO_free>;

constexpr std::size_t steps_per_pem_block = 2'000;

struct PemBlock {
  std::string type;
  std::string der;
};

// Not OPENSSL_free, which would put this file's absolute path into the binary.
void free_openssl_memory(void* memory) { CRYPTO_free(memory, "", 0); }

std::optional<PemBlock> first_pem_block(std::string_view pem) {
  spend_steps(steps_per_pem_block);
  check_room_for(4 * pem.size());  // for the copies that OpenSSL makes
  const MemoryStream stream(check(BIO_new_mem_buf(pem.data(), openssl::length_of(pem))));
  char* type = nullptr;
  char* headers = nullptr;
  unsigned char* der = nullptr;
  long size = 0;
  if (PEM_read_bio(stream.get(), &type, &headers, &der, &size) <= 0) {
    openssl::take_reason();
    return std::nullopt;
  }
  using Memory = openssl::Owned<void, free_openssl_memory>;
  const std::array owners{Memory(type), Memory(headers), Memory(der)};
  return PemBlock{type, {der, der + size}};
}

PrivateKey decode_private_key(const PemBlock& block, std::string_view context) {
  const unsigned char* der = openssl::bytes_of(block.der);
  const long size = openssl::length_of(block.der);
  if (block.type == "RSA PRIVATE KEY") return PrivateKey(d2i_PrivateKey(EVP_PKEY_RSA, nullptr, &der, size));
  if (block.type == "EC PRIVATE KEY") return PrivateKey(d2i_PrivateKey(EVP_PKEY_EC, nullptr, &der, size));
  if (block.type == "DSA PRIVATE KEY") return PrivateKey(d2i_PrivateKey(EVP_PKEY_DSA, nullptr, &der, size));
  if (block.type == "PRIVATE KEY") {
    const openssl::Owned<PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free> info(
        d2i_PKCS8_PRIV_KEY_INFO(nullptr, &der, size));
    return PrivateKey(info ? EVP_PKCS82PKEY(info.get()) : nullptr);
  }
  const bool is_key = block.type.ends_with(" PRIVATE KEY");
  tmpl::fail(concat(context, is_key ? ": invalid private key type " : ": no private key data in PEM block of type ",
                    block.type));
}

std::string written_by(auto write) {
  const MemoryStream stream(check(BIO_new(BIO_s_mem())));
  check(write(stream.get()));
  std::string text(BIO_ctrl_pending(stream.get()), '\0');
  check(BIO_read(stream.get(), text.data(), openssl::length_of(text)));
  return text;
}

}  // namespace

PrivateKey read_private_key(std::string_view pem, std::string_view context) {
  constexpr int max_key_bits = 16'384;  // signing cannot be cancelled, and its time grows with the cube of this
  const auto block = first_pem_block(pem);
  if (!block) tmpl::fail(concat(context, ": no PEM data in input"));
  PrivateKey key = decode_private_key(*block, context);
  if (!key) tmpl::fail(concat(context, ": cannot decode the ", block->type, " block: ", openssl::take_reason()));
  if (EVP_PKEY_get_bits(key.get()) > max_key_bits) tmpl::fail(concat(context, ": over ", max_key_bits, " bits"));
  return key;
}

X509Certificate read_certificate(std::string_view pem) {
  const auto block = first_pem_block(pem);
  if (!block) tmpl::fail("unable to decode certificate");
  const unsigned char* der = openssl::bytes_of(block->der);
  X509Certificate certificate(d2i_X509(nullptr, &der, openssl::length_of(block->der)));
  if (!certificate) tmpl::fail(concat("error parsing certificate: ", openssl::take_reason()));
  return certificate;
}

// Sprig writes PKCS #8 only for keys that have no older form.
std::string to_pem(const PrivateKey& key) {
  const int type = EVP_PKEY_get_base_id(key.get());
  const bool has_older_form = type == EVP_PKEY_RSA || type == EVP_PKEY_EC || type == EVP_PKEY_DSA;
  const auto write = has_older_form ? PEM_write_bio_PrivateKey_traditional : PEM_write_bio_PrivateKey;
  return written_by([&](BIO* stream) { return write(stream, key.get(), nullptr, nullptr, 0, nullptr, nullptr); });
}

std::string to_pem(const X509Certificate& certificate) {
  return written_by([&](BIO* stream) { return PEM_write_bio_X509(stream, certificate.get()); });
}

}  // namespace chartplan::functions
