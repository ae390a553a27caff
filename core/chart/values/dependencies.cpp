#include "core/chart/values/dependencies.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/values/coalesce.h"
#include "core/chart/values/tables.h"
#include "core/value/marks.h"

namespace chartplan::chart {
namespace {

bool satisfies(const Node& node, const Dependency& dependency, const HelmVersion& helm) {
  spend_steps();
  return node.name == dependency.name && is_in_range(node.chart->metadata.version, dependency.version, helm);
}

class Selection {
 public:
  Selection(Tree& tree, const Decide& decide) : tree_(tree), decide_(decide) {}

  // `prefix` leads from the root's values to the node's.
  void select(Node& node, const Value& given, const std::string& prefix) {
    const Nesting nesting;
    Requirements& requirements = *node.requirements;
    if (!requirements.is_listed) return;
    apply_aliases(node);
    // Below the root, this lays the root's values over a subchart's defaults. That is how Helm does it.
    const Value values = coalesce(node, given, Nulls::remove, tree_.helm());
    std::set<std::string> disabled;
    for (Dependency* dependency : requirements.items) {
      const auto condition = by_condition(*dependency, values, prefix);
      dependency->enabled = condition ? *condition : by_tags(*dependency, values, prefix);
      if (!dependency->enabled) disabled.insert(dependency->name);
    }
    std::erase_if(node.children, [&](const Node* child) { return disabled.contains(child->name); });
    std::erase_if(requirements.items, [&](const Dependency* item) { return disabled.contains(item->name); });
    requirements.is_listed = !requirements.items.empty();
    for (Node* child : node.children) select(*child, values, concat(prefix, child->name, '.'));
  }

 private:
  // A subchart that no dependency asks for stays, under its own name.
  void apply_aliases(Node& node) {
    const auto& items = node.requirements->items;
    std::vector<Node*> children = node.children;
    std::erase_if(children, [&](const Node* child) {
      return std::ranges::any_of(items, [&](const Dependency* item) { return satisfies(*child, *item, tree_.helm()); });
    });
    for (Dependency* item : items) {
      const auto found = std::ranges::find_if(
          node.children, [&](const Node* child) { return satisfies(*child, *item, tree_.helm()); });
      if (found != node.children.end()) children.push_back(&tree_.copy_for(*item, **found));
      if (!item->alias.empty()) item->name = item->alias;
    }
    node.adopt(std::move(children));
  }

  // The first path that leads to a boolean decides.
  std::optional<bool> by_condition(const Dependency& dependency, const Value& values, const std::string& prefix) {
    for (const std::string_view condition : split(trim_space(dependency.condition), ",")) {
      if (condition.empty()) continue;
      const std::string path = concat(prefix, condition);
      if (const auto answer = read_switch(entry_at(values, path), path, prefix + dependency.name)) return answer;
    }
    return std::nullopt;
  }

  // One true tag is enough. With none, one false tag disables.
  bool by_tags(const Dependency& dependency, const Value& values, const std::string& prefix) {
    const Value tags = opened(entry_of(values.map(), "tags").value_or(Value()));
    if (!tags.is_map()) return true;
    bool is_enabled = true;
    for (const std::string& tag : dependency.tags) {
      const auto answer = read_switch(entry_of(tags.map(), tag), "tags." + tag, prefix + dependency.name);
      if (answer == true) return true;
      if (answer == false) is_enabled = false;
    }
    return is_enabled;
  }

  std::optional<bool> read_switch(const std::optional<Value>& value, const std::string& path,
                                  const std::string& subchart) {
    if (!value || value->is_map()) return std::nullopt;
    if (value->is_bool()) return value->revealed().boolean();  // as a branch does
    if (!may_become(*value, Kind::boolean)) {
      tree_.warn({NoticeCode::unusable_condition,
                  concat("the value `", path, "` is not a boolean, so it has no say on the subchart ", subchart,
                         "; make it true or false"),
                  std::string(path)});
      return std::nullopt;
    }
    if (!decide_) {
      throw Error(ErrorCode::values, concat("the value `", path, "` is unknown, and it enables the subchart ", subchart,
                                            "; give its real value"));
    }
    if (eventual_kind(*value) == Kind::boolean) return decide_(*value);
    // It may not be a boolean at all, so the answer says nothing about the value itself.
    return decide_(derive_unknown("enables", std::array{*value, Value(subchart)}, UnknownType::boolean));
  }

  Tree& tree_;
  const Decide& decide_;
};

}  // namespace

void select_subcharts(Tree& tree, const Value& values, const Decide& decide) {
  Selection(tree, decide).select(tree.root(), values, "");
}

}  // namespace chartplan::chart
