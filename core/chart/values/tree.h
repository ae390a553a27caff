// The charts of one render while their dependencies are settled. Only core/chart/values includes this.
//
// Helm copies a subchart for each dependency that names it, but not all the way down, and what the copies still share
// shows in the output. So nodes refer to each other, and are not nested.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "core/base/helm_version.h"
#include "core/base/notice.h"
#include "core/chart/chart.h"

namespace chartplan::chart {

struct Requirements {
  bool is_listed = false;  // Helm looks no further into a chart that lists none
  std::vector<Dependency*> items;
};

struct Node {
  const Chart* chart;
  std::string name;  // the alias, if it has one
  Value defaults;    // never written to
  Requirements* requirements;
  const Node* parent = nullptr;
  std::vector<Node*> children = {};

  void adopt(std::vector<Node*> nodes);
  void charge_copy() const;
};

class Tree {
 public:
  Tree(const Chart& chart, const HelmVersion& helm);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;
  ~Tree() = default;

  Node& root() { return nodes_.front(); }
  const HelmVersion& helm() const { return helm_; }

  // The node as one dependency sees it.
  Node& copy_for(const Dependency& dependency, const Node& node);

  void warn(Notice warning) { warnings_.push_back(std::move(warning)); }
  Notices take_warnings() { return std::move(warnings_); }

 private:
  Node& add(const Chart& chart);

  const HelmVersion& helm_;
  std::deque<Node> nodes_;
  std::deque<Requirements> requirements_;
  std::deque<Dependency> dependencies_;
  Notices warnings_;
};

}  // namespace chartplan::chart
