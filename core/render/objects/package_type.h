// A Go type that Helm has moved from one package to another, which changes the name that a template sees.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/helm_version.h"
#include "core/base/strings.h"
#include "core/value/go_type.h"

namespace chartplan::render {

// Values refer to their types, so one of these must be static.
class PackageType {
 public:
  // The type's name has "PACKAGE" in the place of the package.
  explicit PackageType(const GoType& type) : types_(helm_versions().size(), type) {
    for (const HelmVersion& helm : helm_versions())
      names_.push_back(replace_all(type.name, "PACKAGE", helm.go_package));
    for (std::size_t i = 0; i < names_.size(); ++i) types_[i].name = names_[i];
  }

  // The version must be one of helm_versions().
  const GoType& in(const HelmVersion& helm) const {
    return types_.at(static_cast<std::size_t>(&helm - helm_versions().data()));
  }

 private:
  std::vector<std::string> names_;
  std::vector<GoType> types_;
};

}  // namespace chartplan::render
