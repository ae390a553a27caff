#include "core/functions/generated/generated.h"

#include <unistd.h>

#include <algorithm>

#include "core/functions/groups.h"

namespace chartplan::functions {

// From the kernel, since starting OpenSSL's generator takes longer than rendering most charts.
std::string random_bytes(std::size_t count) {
  constexpr std::size_t most_at_once = 256;
  std::string bytes(count, '\0');
  for (std::size_t at = 0; at < count; at += most_at_once) {
    if (getentropy(&bytes[at], std::min(count - at, most_at_once)) != 0) fail("the system gives no random bytes");
  }
  return bytes;
}

void define_generated(FunctionTable& table) {
  define_random(table);
  define_passwords(table);
  define_aes(table);
  define_certificates(table);
}

}  // namespace chartplan::functions
