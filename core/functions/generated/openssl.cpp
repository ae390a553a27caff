#include "core/functions/generated/openssl.h"

#include <openssl/err.h>

#include <limits>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan::functions::openssl {

std::string take_reason() {
  const char* reason = ERR_reason_error_string(ERR_peek_error());
  ERR_clear_error();
  return reason == nullptr ? "malformed" : reason;
}

void fail_unexpectedly() { throw Error(ErrorCode::internal, concat("OpenSSL failed: ", take_reason())); }

int length_of(std::string_view text) {
  if (text.size() > std::numeric_limits<int>::max()) throw Error(ErrorCode::limit, "a string is too long for OpenSSL");
  return static_cast<int>(text.size());
}

}  // namespace chartplan::functions::openssl
