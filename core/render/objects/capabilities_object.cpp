// .Capabilities
#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/semver.h"
#include "core/base/strings.h"
#include "core/render/objects/objects.h"
#include "core/render/objects/package_type.h"
#include "core/render/objects/struct.h"
#include "core/value/marks.h"
#include "core/value/print.h"

namespace chartplan::render {
namespace {

[[noreturn]] void refuse_kube_version(std::string_view version) {
  throw Error(ErrorCode::invalid_request,
              concat("the Kubernetes version ", go_quote(version), " is not valid; write it like 1.30 or v1.30.2"));
}

// The leading numbers of a version such as "v1.30.2-gke.1".
std::vector<std::string> version_numbers(std::string_view version) {
  std::string_view rest = trim_leading_space(version);
  take_prefix(rest, "v");
  bool is_valid = !rest.starts_with('0') || rest.starts_with("0.");
  std::vector<std::string> numbers;
  do {
    const std::string_view digits = take_while(rest, is_digit);
    std::uint64_t number = 0;
    is_valid &= std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc();
    numbers.push_back(concat(number));
  } while (take_prefix(rest, ".") && !rest.empty() && is_digit(rest[0]));
  if (is_valid && numbers.size() >= 2) return numbers;
  refuse_kube_version(version);
}

class KubeVersion final : public GoObject {
 public:
  struct Parts {
    Value version;
    Value major;
    Value minor;
    Value normalized = {};  // a private field: the version without its suffix; nil if Helm has no such field
  };

  KubeVersion(const GoType& type, const Parts& parts)
      : GoObject(type, {{"Version", parts.version}, {"Major", parts.major}, {"Minor", parts.minor}}), parts_(parts) {}

  static Value git_version(const Value& self, std::span<const Value> /*arguments*/) { return parts_of(self).version; }
  static Value string(const Value& self, std::span<const Value> /*arguments*/) {
    const Parts& parts = parts_of(self);
    return parts.normalized.string_or().empty() ? parts.version : parts.normalized;
  }

  // String has a pointer receiver, so functions print the fields, private ones too.
  std::optional<std::string> to_string() const override {
    if (parts_.normalized.is_nil()) return std::nullopt;
    return concat('{', parts_.version.string(), ' ', parts_.normalized.string(), ' ', parts_.major.string(), ' ',
                  parts_.minor.string(), '}');
  }

 private:
  static const Parts& parts_of(const Value& self) { return dynamic_cast<const KubeVersion&>(self.object()).parts_; }

  Parts parts_;
};

KubeVersion::Parts kube_version_parts(const Capabilities& capabilities, const HelmVersion& helm) {
  if (capabilities.kube_version.empty() && capabilities.is_unknown) {
    const Value version = make_unknown({Source::Kind::cluster, "the Kubernetes version"}, UnknownType::string);
    const auto part = [&](std::string_view name) { return derive_unknown(name, {&version, 1}, UnknownType::string); };
    return {version, part("Major"), part("Minor")};
  }
  const std::string_view given =
      capabilities.kube_version.empty() ? helm.default_kube_version : capabilities.kube_version;
  if (helm.kube_version_form == KubeVersionForm::semantic && !capabilities.is_discovered) {
    const std::optional<semver::Version> version = semver::parse_version(given);
    if (!version) refuse_kube_version(given);
    return {"v" + version->to_string(), concat(version->major), concat(version->minor)};
  }
  const bool is_as_given = helm.kube_version_form == KubeVersionForm::as_given;
  const auto numbers = version_numbers(given);
  const std::string normalized = "v" + join(numbers, ".");
  KubeVersion::Parts parts{normalized, numbers[0],
                           capabilities.kube_minor.empty() ? numbers[1] : capabilities.kube_minor};
  if (capabilities.is_discovered || is_as_given) {
    parts.version = concat(given.starts_with('v') ? "" : "v", given);
  }
  if (is_as_given) parts.normalized = capabilities.is_discovered ? "" : normalized;
  return parts;
}

Value make_kube_version(const Capabilities& capabilities, const HelmVersion& helm) {
  static const PackageType type({"PACKAGE.KubeVersion",
                                 Kind::nil,
                                 {{"GitVersion", {}, KubeVersion::git_version}, {"String", {}, KubeVersion::string}}});
  return make_object<KubeVersion>(type.in(helm), kube_version_parts(capabilities, helm));
}

Value has_api_version(const Value& self, std::span<const Value> arguments) {
  return std::ranges::count(self.list(), arguments[0].string(), &Value::string) > 0;
}

// Kubernetes keeps its own groups closed, all but a few, and no resource turns a cluster into OpenShift.
bool can_be_added(std::string_view api_version) {
  constexpr std::array<std::string_view, 6> open_groups{"autoscaling.k8s.io",      "gateway.networking.k8s.io",
                                                        "metrics.k8s.io",          "policy.networking.k8s.io",
                                                        "snapshot.storage.k8s.io", "app.k8s.io"};
  const std::string_view group = api_version.substr(0, api_version.find('/'));
  if (!group.ends_with(".k8s.io")) return contains(group, ".") && !group.ends_with(".openshift.io");
  return std::ranges::any_of(open_groups, [&](std::string_view open) { return group.ends_with(open); });
}

Value may_have_api_version(const Value& self, std::span<const Value> arguments) {
  Value has = has_api_version(self, arguments);
  if (has.boolean() || !can_be_added(arguments[0].string())) return has;
  return make_unknown({Source::Kind::cluster, concat("the API ", arguments[0].string())}, UnknownType::boolean);
}

Value make_api_versions(const Capabilities& capabilities, const HelmVersion& helm) {
  static const PackageType type({"PACKAGE.VersionSet", Kind::string, {{"Has", {Param::string}, has_api_version}}});
  static const PackageType growing(
      {"PACKAGE.VersionSet", Kind::string, {{"Has", {Param::string}, may_have_api_version}}});
  if (capabilities.api_versions.empty() && capabilities.is_unknown) {
    return make_unknown({Source::Kind::cluster, "the cluster's API versions"}, UnknownType::list);
  }
  std::vector<Value> versions;
  if (!capabilities.is_discovered) {
    for (const std::string_view version : helm.default_api_versions()) versions.emplace_back(version);
  }
  versions.insert(versions.end(), capabilities.api_versions.begin(), capabilities.api_versions.end());
  return Value::of_list(std::move(versions), &(capabilities.may_grow ? growing : type).in(helm));
}

// The commit differs from one build of Helm to the next, so it is left empty.
Value make_build_info(const HelmVersion& helm) {
  static const GoType type{"version.BuildInfo"};
  std::vector<TaggedField> fields{
      {"Version", "version", concat('v', helm.version)},
      {"GitCommit", "git_commit", ""},
      {"GitTreeState", "git_tree_state", "clean"},
      {"GoVersion", "go_version", helm.go_version},
  };
  if (!helm.kube_client_version.empty()) {
    fields.push_back({"KubeClientVersion", "kube_client_version", helm.kube_client_version});
  }
  return make_object<TaggedStruct>(type, std::move(fields));
}

}  // namespace

Value make_capabilities_object(const Capabilities& capabilities, const HelmVersion& helm) {
  static const PackageType type({"*PACKAGE.Capabilities",
                                 Kind::nil,
                                 {{"Copy", {}, [](const Value& self, std::span<const Value>) { return self; }}}});
  return make_object(type.in(helm), std::vector<GoObject::Field>{
                                        {"KubeVersion", make_kube_version(capabilities, helm)},
                                        {"APIVersions", make_api_versions(capabilities, helm)},
                                        {"HelmVersion", make_build_info(helm)},
                                    });
}

}  // namespace chartplan::render
