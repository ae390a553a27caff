#include "core/functions/generated/generated.h"

#include <openssl/rand.h>

#include "core/functions/generated/openssl.h"
#include "core/functions/groups.h"

namespace chartplan::functions {

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  openssl::check(RAND_priv_bytes_ex(nullptr, openssl::buffer_of(bytes), count, 0));
  return bytes;
}

void define_generated(FunctionTable& table) {
  define_random(table);
  define_passwords(table);
  define_aes(table);
  define_certificates(table);
}

}  // namespace chartplan::functions
