// What a key says about its value, and whether a value bears that out.
#pragma once

#include <cstdint>
#include <string_view>

namespace chartplan::chart {

enum class Hint : std::uint8_t {
  against,   // `secretName`, `existingSecret`, `tokenTTL`: the key describes a secret or points to one
  none,      // `replicas`
  faint,     // `key`, `tlsSecret`: a secret only if it looks random
  doubtful,  // `secret`, `secretKey`: a secret unless it looks like the name of one
  address,   // `dsn`: a secret as a whole, unless the password in it can be told
  sure,      // `password`, `apiToken`
};

// Letter case and separators make no difference, so this reads variables and flags too.
Hint hint_of(std::string_view key);

// For the entries of a map that have no hint of their own, as under `passwords`.
Hint hint_for_entries_of(std::string_view key);

// Whether it stands for a secret that is kept elsewhere: `{{ .Values.pw }}`, `$(PASSWORD)`, `/run/secrets/pw`.
bool is_reference(std::string_view value);

// Whether all of `value` is taken for a secret. A boolean or a reference never is.
bool is_secret_under(Hint hint, std::string_view value);

}  // namespace chartplan::chart
