#include "core/chart/values/tree.h"

#include "core/base/budget.h"
#include "core/base/strings.h"

namespace chartplan::chart {

void Node::adopt(std::vector<Node*> nodes) {
  children = std::move(nodes);
  for (Node* child : children) child->parent = this;
}

void Node::charge_copy() const { spend_steps(chart->metadata_bytes / 4 + children.size()); }

Tree::Tree(const Chart& chart, const HelmVersion& helm) : helm_(helm) { add(chart); }

Node& Tree::add(const Chart& chart) {
  const Nesting nesting;
  const Metadata& metadata = chart.metadata;
  Requirements& requirements = requirements_.emplace_back(Requirements{metadata.dependencies.has_value()});
  if (metadata.dependencies) {
    for (const Dependency& dependency : *metadata.dependencies) {
      requirements.items.push_back(&dependencies_.emplace_back(dependency));
    }
  }
  if (chart.has_several_default_documents && !helm_.reads_values_by_line) {
    warn({NoticeCode::unread_defaults,
          concat("Helm ", helm_.version, " reads only the first document of values.yaml in the chart ", metadata.name,
                 "; merge the others into it"),
          metadata.name});
  }
  Node& node = nodes_.emplace_back(Node{&chart, metadata.name, defaults_of(chart, helm_), &requirements});
  std::vector<Node*> children;
  children.reserve(chart.subcharts.size());
  for (const auto& subchart : chart.subcharts) children.push_back(&add(*subchart));
  node.adopt(std::move(children));
  return node;
}

Node& Tree::copy_for(const Dependency& dependency, const Node& node) {
  // Aliases of aliases multiply. A node weighs about as much as this many values.
  constexpr std::size_t node_weight = 20;
  check_collection_size((nodes_.size() + dependencies_.size()) * node_weight);
  node.charge_copy();
  Node& copy = nodes_.emplace_back(node);
  if (!dependency.alias.empty()) copy.name = dependency.alias;
  copy.requirements = &requirements_.emplace_back(*node.requirements);
  if (helm_.aliases_share_subcharts) return copy;
  for (Dependency*& item : copy.requirements->items) item = &dependencies_.emplace_back(*item);
  std::vector<Node*> children;
  children.reserve(node.children.size());
  for (const Node* child : node.children) children.push_back(&nodes_.emplace_back(*child));
  copy.adopt(std::move(children));
  return copy;
}

}  // namespace chartplan::chart
