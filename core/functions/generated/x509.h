// Issues X.509 certificates with the fields, extensions and encodings that Sprig's have.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/functions/generated/keys.h"

namespace chartplan::functions {

struct CertificateRequest {
  std::string_view common_name;
  std::int64_t days = 0;  // from now, by the system's clock
  bool is_authority = false;
  std::vector<std::string_view> dns_names = {};
  std::vector<std::string> addresses = {};  // of 4 or 16 bytes
};

struct Issuer {
  X509Certificate certificate;
  PrivateKey key;
};

// With no issuer, the certificate signs itself. Fails the template for a name or a key that Go refuses.
X509Certificate issue_certificate(const CertificateRequest& request, const PrivateKey& key, const Issuer* issuer);

}  // namespace chartplan::functions
