// Everything in which the supported Helm versions differ. Code asks for a behaviour here, never for a version number.
#pragma once

#include <span>
#include <string_view>

namespace chartplan {

struct HelmVersion {
  int major;
  std::string_view version;

  // Functions
  bool has_must_serializers;  // mustToYaml and mustToToml
  bool has_toml_1_1;          // reads TOML 1.1, and writes large floats with an exponent
  bool has_strict_url_hosts;  // urlParse wants IPv6 between brackets, and one colon in an HTTP host
};

// Newest first; the first is the default.
std::span<const HelmVersion> helm_versions();

// Throws `invalid_request` if that major version is not supported.
const HelmVersion& helm_version(int major);

}  // namespace chartplan
