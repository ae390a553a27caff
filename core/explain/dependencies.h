// The values that a field depends on. The candidates are those that its file may read. A trial with one of them unknown
// shows whether it reaches the field. Where that only blurs what the field stands in, a trial with another value does.
#pragma once

#include <optional>
#include <vector>

#include "core/chart/values/path.h"
#include "core/explain/target.h"
#include "core/planner/why/contrast.h"
#include "core/planner/why/trials.h"

namespace chartplan::explain {

class DependencySearch {
 public:
  struct Found {
    chart::Path path;
    Value value;  // with a mask if it may be a secret
    bool is_switch = false;
  };

  // All must outlive it.
  DependencySearch(const Target& target, const planner::Situation& situation, release::ClusterReads& cluster,
                   const planner::Rendering& desired);

  // Adds each as it is found, so that a limit loses only the rest.
  void run(std::vector<Found>& found);

 private:
  struct Result {
    bool is_same = false;
    bool waits = false;  // the field itself has a hole
    bool lacks_field = true;
  };

  void search(std::span<const chart::Path> candidates, std::vector<Found>& found);
  std::optional<Result> try_values(const Value& values);  // unset if the chart refuses them
  bool shows(const Value& value) const;
  bool may_be_shown(const Found& dependency);

  Value current(const chart::Path& path) const;
  Value with(const Value& values, const chart::Path& path, Value value) const;
  Value with_unknown(std::span<const chart::Path> paths) const;

  const Target& target_;
  const render::Inputs& inputs_;
  const planner::Rendering& desired_;
  planner::Trials trials_;
  render::FileSet file_;
  Value effective_;
};

}  // namespace chartplan::explain
