#include "core/report/rule_lines.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

constexpr std::size_t most_grants = 100'000;  // a rule stands for the product of its lists
constexpr std::array<std::string_view, 5> rule_keys = {"apiGroups", "nonResourceURLs", "resourceNames", "resources",
                                                       "verbs"};

// All of it is spelt for showing.
struct Target {
  std::string scope;  // what leads up to the resource: its API group, or that it is a URL
  std::string names;  // empty for every object
  std::string resource;

  auto operator<=>(const Target&) const = default;
};
using Grants = std::map<Target, std::set<std::string>>;  // the verbs on each

std::string word_of(const Value& word) { return word.string() == "*" ? "*" : line_text(word); }

bool is_ordinary_rule(const Value& rule) {
  return rule.is_map() && std::ranges::all_of(rule.map(), [](const Map::Entry& entry) {
           return std::ranges::count(rule_keys, entry.key.string()) > 0 &&
                  (entry.value.is_nil() || entry.value.is_list()) &&
                  std::ranges::all_of(entry.value.items(), &Value::is_string);
         });
}

std::vector<Target> targets_of(const Value& rule) {
  std::set<std::string> names;
  for (const Value& name : rule["resourceNames"].items()) names.insert(line_text(name));
  const std::string named = names.empty() ? "" : " named " + join(names, ", ");
  std::vector<Target> targets;
  for (const Value& group : rule["apiGroups"].items()) {
    const std::string scope = group.string().empty() ? "" : word_of(group) + ": ";
    for (const Value& resource : rule["resources"].items()) targets.push_back({scope, named, word_of(resource)});
  }
  for (const Value& url : rule["nonResourceURLs"].items()) targets.push_back({"URL ", "", word_of(url)});
  return targets;
}

std::optional<Grants> grants_of(const Value& rules) {
  if (marks_of(rules).any() || !(rules.is_nil() || rules.is_list())) return std::nullopt;
  Grants grants;
  std::size_t count = 0;
  for (const Value& rule : rules.items()) {
    if (!is_ordinary_rule(rule)) return std::nullopt;
    const auto size = [&](std::string_view key) { return std::min(rule[key].items().size(), most_grants); };
    const std::size_t product = (size("apiGroups") * size("resources") + size("nonResourceURLs")) * size("verbs");
    count += product * (size("resourceNames") + 1);
    if (product == 0 || count > most_grants) return std::nullopt;
    for (const Target& target : targets_of(rule)) {
      for (const Value& verb : rule["verbs"].items()) grants[target].insert(word_of(verb));
    }
  }
  return grants;
}

// One line for the resources of a group that have the same verbs.
void add_grants(std::vector<Line>& lines, Symbol symbol, const Grants& grants, const Grants& others) {
  std::map<std::array<std::string, 3>, std::vector<std::string>> resources;
  for (auto [target, verbs] : grants) {
    if (const auto other = others.find(target); other != others.end()) {
      std::erase_if(verbs, [&](const std::string& verb) { return other->second.contains(verb); });
    }
    if (!verbs.empty()) resources[{target.scope, target.names, join(verbs, ", ")}].push_back(target.resource);
  }
  for (const auto& [key, list] : resources) {
    const auto& [scope, names, verbs] = key;
    lines.push_back({symbol, concat(indentation(indent_step), verbs, " on ", scope, join(list, ", "), names)});
  }
}

}  // namespace

bool is_role(const plan::Identity& identity) {
  const std::string_view kind = manifest::public_string(identity.kind);
  return (kind == "Role" || kind == "ClusterRole") &&
         manifest::group_of(manifest::public_string(identity.api_version)) == "rbac.authorization.k8s.io";
}

std::optional<std::vector<Line>> lines_of_rules(const Value& before, const Value& after) {
  const std::optional<Grants> old_grants = grants_of(before);
  const std::optional<Grants> new_grants = grants_of(after);
  if (!old_grants || !new_grants) return std::nullopt;
  std::vector<Line> lines;
  add_grants(lines, Symbol::add, *new_grants, *old_grants);
  add_grants(lines, Symbol::remove, *old_grants, *new_grants);
  return lines;
}

}  // namespace chartplan::report
