#include "core/base/digest.h"

// The EVP interface loads OpenSSL's providers on first use, which takes longer than rendering a small chart.
#include <openssl/sha.h>

#include "core/base/encoding.h"
#include "core/base/strings.h"

namespace chartplan {

Sha256::Sha256() : state_(std::make_unique<SHA256_CTX>()) { SHA256_Init(state_.get()); }
Sha256::~Sha256() = default;

void Sha256::add(std::string_view bytes) { SHA256_Update(state_.get(), bytes.data(), bytes.size()); }

void Sha256::add_field(std::string_view bytes) {
  add(concat(bytes.size(), ':'));
  add(bytes);
}

std::string Sha256::finish_hex() {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256_Final(reinterpret_cast<unsigned char*>(digest.data()), state_.get());
  return to_hex(digest);
}

std::string sha256_hex(std::string_view bytes) {
  Sha256 digest;
  digest.add(bytes);
  return digest.finish_hex();
}

}  // namespace chartplan
