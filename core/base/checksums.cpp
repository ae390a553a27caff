#include "core/base/checksums.h"

// As in digest.cpp, this avoids loading OpenSSL's providers.
#include <openssl/sha.h>
#include <zlib.h>

#include <array>

#include "core/base/encoding.h"

namespace chartplan {
namespace {

template <typename State, std::size_t size>
std::string hex_digest(std::string_view bytes, auto start, auto update, auto finish) {
  State state;
  std::array<unsigned char, size> digest{};
  start(&state);
  update(&state, bytes.data(), bytes.size());
  finish(digest.data(), &state);
  return to_hex({reinterpret_cast<const char*>(digest.data()), size});
}

}  // namespace

std::string sha1_hex(std::string_view bytes) {
  return hex_digest<SHA_CTX, SHA_DIGEST_LENGTH>(bytes, SHA1_Init, SHA1_Update, SHA1_Final);
}

std::string sha512_hex(std::string_view bytes) {
  return hex_digest<SHA512_CTX, SHA512_DIGEST_LENGTH>(bytes, SHA512_Init, SHA512_Update, SHA512_Final);
}

std::uint32_t adler32_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(adler32_z(1, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace chartplan
