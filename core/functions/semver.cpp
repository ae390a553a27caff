// Sprig's semver and semverCompare, and the methods of a version.
#include "core/base/semver.h"
#include "core/base/budget.h"

#include <limits>
#include <utility>

#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/functions/objects.h"

namespace chartplan::functions {
namespace {

using semver::Version;
using VersionArguments = std::span<const Value>;

class VersionObject final : public GoObject {
 public:
  VersionObject(const GoType& type, Version version, std::string_view original)
      : GoObject(type), version_(std::move(version)), original_(original) {}

  const Version& version() const { return version_; }
  const std::string& original() const { return original_; }

  std::optional<std::string> to_string() const override { return version_.to_string(); }
  Value to_json() const override { return version_.to_string(); }

 private:
  Version version_;
  std::string original_;
};

const GoType& version_pointer_type();
const GoType& version_struct_type();

const VersionObject& version_object(const Value& value) {
  const auto* object = dynamic_cast<const VersionObject*>(&value.object());
  if (object == nullptr) fail_for_type(version_pointer_type().name, value);
  return *object;
}

Version require_version(std::string_view text) {
  std::string problem;
  auto version = semver::parse_version(text, &problem);
  if (!version) fail(problem);
  return std::move(*version);
}

Value derived_version(const Value& from, const Version& version) {
  const std::string_view prefix = version_object(from).original().starts_with('v') ? "v" : "";
  return make_object<VersionObject>(version_struct_type(), version, concat(prefix, version.to_string()));
}

template <std::uint64_t Version::* number>
Value version_number(const Value& self, VersionArguments /*none*/) {
  return Value::of_int(static_cast<std::int64_t>(version_object(self).version().*number), IntType::uint64);
}

template <std::string Version::* labels>
Value version_labels(const Value& self, VersionArguments /*none*/) {
  return version_object(self).version().*labels;
}

template <std::string Version::* labels, char introducer>
Value with_version_labels(const Value& self, VersionArguments arguments) {
  const std::string_view text = arguments[0].string();
  if (!text.empty() && require_version(concat('0', introducer, text)).*labels != text)
    fail("invalid prerelease string");
  Version version = version_object(self).version();
  version.*labels = text;
  return derived_version(self, version);
}

std::uint64_t successor(std::uint64_t number) {
  if (number == std::numeric_limits<std::uint64_t>::max()) fail("version increment would overflow uint64");
  return number + 1;
}

Value next_major(const Value& self, VersionArguments /*none*/) {
  return derived_version(self, {successor(version_object(self).version().major)});
}

Value next_minor(const Value& self, VersionArguments /*none*/) {
  const Version& version = version_object(self).version();
  return derived_version(self, {version.major, successor(version.minor)});
}

// What follows a prerelease is its release.
Value next_patch(const Value& self, VersionArguments /*none*/) {
  const Version& version = version_object(self).version();
  const std::uint64_t patch = version.prerelease.empty() ? successor(version.patch) : version.patch;
  return derived_version(self, {version.major, version.minor, patch});
}

int version_order(const Value& a, const Value& b) {
  const std::weak_ordering order = version_object(a).version() <=> version_object(b).version();
  if (std::is_eq(order)) return 0;
  return std::is_lt(order) ? -1 : 1;
}

template <int least, int most>
Value is_order_between(const Value& self, VersionArguments other) {
  const int order = version_order(self, other[0]);
  return order >= least && order <= most;
}

Value compared_versions(const Value& self, VersionArguments other) {
  return Value::of_int(version_order(self, other[0]));
}

Value original_version(const Value& self, VersionArguments /*none*/) { return version_object(self).original(); }

const GoType& version_struct_type() {
  static const GoType type{.name = "semver.Version",
                           .methods = {
                               string_method(),
                               {"Major", {}, version_number<&Version::major>},
                               {"Minor", {}, version_number<&Version::minor>},
                               {"Patch", {}, version_number<&Version::patch>},
                               {"Prerelease", {}, version_labels<&Version::prerelease>},
                               {"Metadata", {}, version_labels<&Version::metadata>},
                               {"IncMajor", {}, next_major},
                               {"IncMinor", {}, next_minor},
                               {"IncPatch", {}, next_patch},
                               {"SetPrerelease", {Param::string}, with_version_labels<&Version::prerelease, '-'>},
                               {"SetMetadata", {Param::string}, with_version_labels<&Version::metadata, '+'>},
                           }};
  return type;
}

// A pointer has the methods of its struct, and more.
const GoType& version_pointer_type() {
  static const GoType type = [] {
    GoType pointer{.name = "*semver.Version",
                   .methods = {
                       {"Original", {}, original_version},
                       {"Compare", {Param::object}, compared_versions},
                       {"LessThan", {Param::object}, is_order_between<-1, -1>},
                       {"LessThanEqual", {Param::object}, is_order_between<-1, 0>},
                       {"Equal", {Param::object}, is_order_between<0, 0>},
                       {"GreaterThanEqual", {Param::object}, is_order_between<0, 1>},
                       {"GreaterThan", {Param::object}, is_order_between<1, 1>},
                   }};
    const std::vector<Method>& inherited = version_struct_type().methods;
    pointer.methods.insert(pointer.methods.end(), inherited.begin(), inherited.end());
    return pointer;
  }();
  return type;
}

Value make_version(std::string_view text) {
  return make_object<VersionObject>(version_pointer_type(), require_version(text), text);
}

bool semver_compare(const Call& call, std::string_view constraint_text, std::string_view version) {
  spend_steps(16 + constraint_text.size());
  std::string problem;
  const auto constraint = semver::Constraint::parse(constraint_text, &problem);
  if (!constraint) fail(problem);
  return constraint->allows(require_version(version), call.helm().shares_prereleases);
}

}  // namespace

void define_semver(FunctionTable& table) {
  define<make_version>(table, "semver");
  define<semver_compare>(table, "semverCompare");
}

}  // namespace chartplan::functions
