#include "capi/request/helm_choice.h"

#include "core/apply/helm_program.h"
#include "core/base/strings.h"

namespace chartplan::capi {
namespace {

// A number can only be a major, since 3.20 and 3.2 are one number.
std::string helm_asked_for(const Value& given) {
  for (const HelmVersion& helm : helm_versions()) {
    if (given.is_number() && given.number() == helm.major) return concat(helm.major);
  }
  return std::string(given.string_or());
}

[[noreturn]] void refuse_helm_version(const Field& field) {
  std::vector<std::string_view> names;
  for (const HelmVersion& helm : helm_versions()) {
    if (helm.owns_major) names.insert(names.end(), {helm.name(), helm.version});
  }
  field.refuse(concat("must be one of: ", join(names, ", "), ", another version of those majors, or auto"));
}

}  // namespace

const HelmVersion& read_helm_version(const Field& field, const std::string& program, Notices& warnings) {
  if (!field.is_set()) return default_helm_version();
  std::string asked = helm_asked_for(field.value());
  if (asked == "auto") asked = apply::identify_helm(program).version;
  const NearestHelm nearest = nearest_helm_version(asked);
  if (nearest.helm == nullptr) refuse_helm_version(field);
  if (nearest.is_exact) return *nearest.helm;
  warnings.push_back({NoticeCode::nearest_helm,
                      concat("Helm ", asked, " is not a version that chartplan knows, so it behaves as the nearest, ",
                             nearest.helm->version, ". The two may render differently.")});
  return *nearest.helm;
}

}  // namespace chartplan::capi
