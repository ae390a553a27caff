// Digests as registries write them: "sha256:" and 64 hex digits in lower case.
#pragma once

#include <string>
#include <string_view>

namespace chartplan::remote::charts {

std::string digest_of(std::string_view bytes);

// One that passes is safe in a file's name and in a URL.
bool is_digest(std::string_view text);
void require_digest(std::string_view text);  // throws `invalid_request`

// Throws `digest_mismatch` unless `expected` is `actual`, or empty. `authority` is who expects it: "the index".
void check_digest(const std::string& subject, std::string_view actual, std::string_view expected,
                  std::string_view authority);

}  // namespace chartplan::remote::charts
