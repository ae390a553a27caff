#include "cli/flags/ignore.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace chartplan::cli {

void IgnoreFlags::add_to(Flags& flags) {
  flags.add("--ignore", "RULE",
            "Differences to leave out: KIND[/[NAMESPACE/]NAME][:/POINTER],\nsuch as 'Deployment/*:/spec/replicas'",
            [this](const std::string& text) { rules_.push_back(parse_rule(text)); });
}

// Names may hold colons, as in "system:auth", but no slash.
IgnoreFlags::Rule IgnoreFlags::parse_rule(const std::string& text) {
  const std::size_t colon = text.find(":/");
  const std::string object = text.substr(0, colon);
  const auto slashes = std::ranges::count(object, '/');
  if (object.empty() || object.starts_with('/') || object.ends_with('/') || slashes > 2 ||
      object.substr(0, object.find('/')).find(':') != std::string::npos) {
    throw Failure("must be KIND[/[NAMESPACE/]NAME][:/POINTER]; * stands for any kind");
  }
  const std::size_t first = object.find('/');
  const std::size_t last = object.rfind('/');
  return {.kind = object.substr(0, first),
          .namespace_name = slashes == 2 ? object.substr(first + 1, last - first - 1) : "",
          .name = slashes > 0 ? object.substr(last + 1) : "",
          .path = colon == std::string::npos ? "" : text.substr(colon + 1)};
}

void IgnoreFlags::write_into(Json& request) const {
  for (const auto& [kind, namespace_name, name, path] : rules_) {
    request["ignore"].push_back({{"kind", kind}, {"namespace", namespace_name}, {"name", name}, {"path", path}});
  }
}

}  // namespace chartplan::cli
