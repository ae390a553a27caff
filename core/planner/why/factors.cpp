#include "core/planner/why/factors.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/manifest/content.h"

namespace chartplan::planner {
namespace {

constexpr std::size_t most_inputs = 48;
constexpr std::size_t most_top_level_inputs = 200;  // beyond which all values are one factor

// The changed values that share the first `depth` keys of their paths.
struct Family {
  std::span<ChangedValue> values;
  std::size_t depth = 0;

  std::vector<Family> branches() const {
    std::vector<Family> branches;
    for (std::span rest = values; !rest.empty() && rest.front().path.size() > depth;) {
      const auto is_of_another = [&](const ChangedValue& it) {
        return it.path[depth].key != rest.front().path[depth].key;
      };
      const auto size = static_cast<std::size_t>(std::ranges::find_if(rest, is_of_another) - rest.begin());
      branches.push_back({rest.first(size), size == 1 ? rest.front().path.size() : depth + 1});
      rest = rest.subspan(size);
    }
    return branches;
  }

  // As with_value_at() for each of them, but that it copies a map once.
  Value put_into(const Value& old, const std::function<std::optional<Value>(const ChangedValue&)>& value_for) const {
    const Nesting nesting;
    const auto map = manifest::is_public_map(old) ? make<Map>(old.map()) : make<Map>();
    for (const Family& branch : branches()) {
      const ChangedValue& first = branch.values.front();
      const std::string& key = first.path[depth].key;
      const bool is_leaf = first.path.size() == depth + 1;
      const std::optional<Value> entry =
          is_leaf ? value_for(first) : Family{branch.values, depth + 1}.put_into(Value(map)[key], value_for);
      if (entry && (is_leaf || !entry->map().empty())) {
        map->set(key, *entry);
      } else {
        map->erase(key);
      }
    }
    return map;
  }
};

// Level by level, as far as there is room.
std::vector<Family> families_of(std::span<ChangedValue> values) {
  std::vector<Family> families = Family{values}.branches();
  if (families.size() > most_top_level_inputs) return {{values}};
  for (bool has_split = true; has_split;) {
    has_split = false;
    std::vector<Family> finer;
    for (std::size_t i = 0; i < families.size(); ++i) {
      spend_steps(families[i].values.size());
      const std::vector<Family> branches = families[i].branches();
      const bool fits = !branches.empty() && finer.size() + branches.size() + (families.size() - i - 1) <= most_inputs;
      has_split = has_split || fits;
      if (fits) finer.insert(finer.end(), branches.begin(), branches.end());
      if (!fits) finer.push_back(families[i]);
    }
    families = std::move(finer);
  }
  return families;
}

void add_history(const Situation& situation, const render::ClusterUse& use, std::vector<Factor>& factors) {
  const int revision = situation.history.deployed_number;
  render::FileSet readers = use.revision;
  if (revision == 1) readers.insert(use.is_upgrade.begin(), use.is_upgrade.end());
  if (readers.empty()) return;
  const auto restore = [revision](render::Inputs& inputs) {
    inputs.release.revision = revision;
    inputs.release.is_upgrade = revision > 1;
  };
  factors.push_back({{Source::Kind::cluster, "the release's history"}, {}, restore, std::move(readers)});
}

void add_capabilities(const render::Capabilities& now, const memory::Fingerprint& then, const render::FileSet& readers,
                      std::vector<Factor>& factors) {
  if (readers.empty()) return;
  if (now.kube_version != then.kube_version) {
    const auto restore = [&then](render::Inputs& inputs) {
      inputs.capabilities.kube_version = then.kube_version;
      inputs.capabilities.kube_minor.clear();
    };
    factors.push_back({{Source::Kind::cluster, "the Kubernetes version"}, {}, restore, readers});
  }
  if (now.api_versions != then.api_versions || now.is_discovered != then.is_discovered) {
    const auto restore = [&then](render::Inputs& inputs) {
      inputs.capabilities.api_versions = then.api_versions;
      inputs.capabilities.is_discovered = then.is_discovered;
    };
    factors.push_back({{Source::Kind::cluster, "the cluster's API versions"}, {}, restore, readers});
  }
}

void add_helm(const HelmVersion& now, std::string_view version_then, std::vector<Factor>& factors) {
  const HelmVersion* then = nearest_helm_version(version_then).helm;
  if (then == nullptr || then == &now) return;
  factors.push_back(
      {{Source::Kind::input, "the Helm version"}, {}, [then](render::Inputs& inputs) { inputs.helm = then; }});
}

}  // namespace

void Factor::undo(render::Inputs& inputs) const {
  if (restore) restore(inputs);
  if (!values.empty()) inputs.values = Family{values}.put_into(inputs.values, &ChangedValue::before);
}

void Factor::make_unknown(render::Inputs& inputs) const {
  if (restore) restore(inputs);
  const auto unknown = [](const ChangedValue& value) {
    return chartplan::make_unknown({Source::Kind::input, chart::spell(value.path)}, UnknownType::any);
  };
  if (!values.empty()) inputs.values = Family{values}.put_into(inputs.values, unknown);
}

std::vector<Factor> factors_of(const Situation& situation, const Rendering& desired, std::span<ChangedValue> values) {
  std::vector<Factor> factors;
  for (const Family& family : families_of(values)) {
    chart::Path path = family.values.front().path;
    path.resize(family.depth);
    factors.push_back({{Source::Kind::input, path.empty() ? "the values" : chart::spell(path)}, family.values});
  }
  add_history(situation, desired.cluster_use, factors);
  if (const auto& memory = situation.history.deployed->memory) {
    add_capabilities(situation.inputs.capabilities, memory->fingerprint, desired.cluster_use.capabilities, factors);
    add_helm(*situation.inputs.helm, memory->rendered_as, factors);
  }
  return factors;
}

}  // namespace chartplan::planner
