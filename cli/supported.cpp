#include "cli/supported.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/library.h"

namespace chartplan::cli {
namespace {

const Json& library_description() {
  static const Json description = Json::parse(describe_library().json());
  return description;
}

}  // namespace

std::vector<std::string> helm_version_names() {
  std::vector<std::string> names;
  const Json& newest_first = library_description().at("helm_versions");
  for (const Json& helm : newest_first) names.push_back(helm.at("version"));
  for (const Json& helm : newest_first) names.insert(names.end(), helm.at("aliases").begin(), helm.at("aliases").end());
  std::ranges::reverse(names);
  names.emplace_back("auto");
  return names;
}

std::vector<std::string> fail_on_codes() { return library_description().at("fail_on_codes"); }

Flags::Choices choices_of(const char* request, const char* field) {
  return [request, field] {
    return library_description().at("requests").at(request).at(field).at("choices").get<std::vector<std::string>>();
  };
}

}  // namespace chartplan::cli
