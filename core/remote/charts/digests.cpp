#include "core/remote/charts/digests.h"

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::remote::charts {

std::string digest_of(std::string_view bytes) { return concat("sha256:", sha256_hex(bytes)); }

bool is_digest(std::string_view text) {
  constexpr std::size_t digits = 64;
  return take_prefix(text, "sha256:") && text.size() == digits &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

void require_digest(std::string_view text) {
  if (!is_digest(text)) {
    throw Error(ErrorCode::invalid_request, "a digest must be sha256: and 64 hex digits in lower case");
  }
}

void check_digest(const std::string& subject, std::string_view actual, std::string_view expected,
                  std::string_view authority) {
  if (expected.empty() || actual == expected) return;
  throw Error(ErrorCode::digest_mismatch, concat(subject, " has the digest ", actual, ", but ", authority, " says ",
                                                 expected, "; it was replaced or damaged"));
}

}  // namespace chartplan::remote::charts
