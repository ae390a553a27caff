#include "core/base/helm_version.h"

#include <array>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan {
namespace {

constexpr std::array versions{
    HelmVersion{
        .major = 4,
        .version = "4.2.0",
        .has_must_serializers = true,
        .has_toml_1_1 = true,
        .has_strict_url_hosts = true,
    },
    HelmVersion{
        .major = 3,
        .version = "3.19.0",
        .has_must_serializers = false,
        .has_toml_1_1 = false,
        .has_strict_url_hosts = false,
    },
};

}  // namespace

std::span<const HelmVersion> helm_versions() { return versions; }

const HelmVersion& helm_version(int major) {
  std::vector<std::string> supported;
  for (const auto& helm : versions) {
    if (helm.major == major) return helm;
    supported.push_back(concat(helm.major, " (", helm.version, ")"));
  }
  throw Error(ErrorCode::invalid_request, concat("Helm ", major, " is not supported; use ", join(supported, " or ")));
}

}  // namespace chartplan
