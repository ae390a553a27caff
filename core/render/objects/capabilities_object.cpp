// .Capabilities
#include <algorithm>
#include <charconv>

#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/render/objects/objects.h"
#include "core/render/objects/package_type.h"
#include "core/render/objects/struct.h"
#include "core/value/marks.h"
#include "core/value/print.h"

namespace chartplan::render {
namespace {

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
  throw Error(ErrorCode::invalid_request,
              concat("the Kubernetes version ", go_quote(version), " is not valid; write it like 1.30 or v1.30.2"));
}

class KubeVersion final : public Object {
 public:
  // `printed` is what its String method gives.
  KubeVersion(const GoType& type, Value version, Value major, Value minor, Value printed)
      : Object(type, {{"Version", std::move(version)}, {"Major", std::move(major)}, {"Minor", std::move(minor)}}),
        printed_(std::move(printed)) {}

  static Value git_version(const Value& self, std::span<const Value> /*arguments*/) {
    return self.object().fields().front().value;
  }
  static Value string(const Value& self, std::span<const Value> /*arguments*/) {
    return dynamic_cast<const KubeVersion&>(self.object()).printed_;
  }

  std::optional<std::string> to_string() const override { return display(printed_); }

 private:
  Value printed_;
};

Value make_kube_version(const Capabilities& capabilities, const HelmVersion& helm) {
  static const PackageType type({"PACKAGE.KubeVersion",
                                 Kind::nil,
                                 {{"GitVersion", {}, KubeVersion::git_version}, {"String", {}, KubeVersion::string}}});
  const std::string& given = capabilities.kube_version;
  if (given.empty() && capabilities.is_unknown) {
    const Value version = make_unknown({Source::Kind::cluster, "the Kubernetes version"}, UnknownType::string);
    const auto part = [&](std::string_view name) { return derive_unknown(name, {&version, 1}, UnknownType::string); };
    return make_object<KubeVersion>(type.in(helm), version, part("Major"), part("Minor"), version);
  }
  const auto numbers = version_numbers(given.empty() ? helm.default_kube_version : given);
  const std::string normal = capabilities.is_discovered && !given.empty() ? given : "v" + join(numbers, ".");
  const bool keeps_text = !given.empty() && helm.keeps_kube_version_suffix;
  return make_object<KubeVersion>(type.in(helm), keeps_text ? concat(given.starts_with('v') ? "" : "v", given) : normal,
                                  numbers[0], capabilities.kube_minor.empty() ? numbers[1] : capabilities.kube_minor,
                                  normal);
}

Value has_api_version(const Value& self, std::span<const Value> arguments) {
  return std::ranges::count(self.list(), arguments[0].string(), &Value::string) > 0;
}

Value make_api_versions(const Capabilities& capabilities, const HelmVersion& helm) {
  static const PackageType type({"PACKAGE.VersionSet", Kind::string, {{"Has", {Param::string}, has_api_version}}});
  if (capabilities.api_versions.empty() && capabilities.is_unknown) {
    return make_unknown({Source::Kind::cluster, "the cluster's API versions"}, UnknownType::list);
  }
  std::vector<Value> versions;
  if (!capabilities.is_discovered) {
    for (const std::string_view version : split(helm.default_api_versions, " ")) versions.emplace_back(version);
  }
  versions.insert(versions.end(), capabilities.api_versions.begin(), capabilities.api_versions.end());
  return Value::of_list(std::move(versions), &type.in(helm));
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
  return make_object(type.in(helm), std::vector<Object::Field>{
                                        {"KubeVersion", make_kube_version(capabilities, helm)},
                                        {"APIVersions", make_api_versions(capabilities, helm)},
                                        {"HelmVersion", make_build_info(helm)},
                                    });
}

}  // namespace chartplan::render
