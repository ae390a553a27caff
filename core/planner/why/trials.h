// Renders of the chart with something changed, to see what follows from it. They only add detail to a plan, so one
// that fails or reaches a limit is an answer like any other.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "core/chart/values/path.h"
#include "core/manifest/object.h"
#include "core/planner/rendering.h"
#include "core/planner/situation.h"
#include "core/render/cluster_use.h"

namespace chartplan::planner {

// Does work that a plan can do without. It has the limits to itself, and no error but a cancellation comes out.
void aside(const std::function<void()>& work);

struct Trial {
  manifest::Objects objects;  // without crds/
  Value notes;
};

class Trials {
 public:
  enum class Answers : bool { real, unknown };  // of `lookup`

  // All three must outlive it. A trial replays the generated values that `desired` replayed, and draws none.
  Trials(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired);

  // From now on only these files are executed. Null for all of them.
  void narrow_to(const render::FileSet* files) { files_ = files; }

  // Unset if the chart fails, or if not all of its objects can be listed. Each trial has the limits to itself. Throws
  // `limit` once they have together taken several times those.
  std::optional<Trial> run(render::Inputs inputs, Answers answers = Answers::real);

 private:
  const Situation& situation_;
  release::ClusterReads& cluster_;
  const Rendering& desired_;
  manifest::Scopes scopes_;
  const render::FileSet* files_ = nullptr;
  std::size_t steps_ = 0;  // of all trials so far
};

// A copy of `values` with that value at the path, which leads through maps. With none, the key goes, and so does each
// map around it that is left empty.
Value with_value_at(const Value& values, std::span<const chart::Step> path, const std::optional<Value>& value);

// Null if there is nothing at the path, or if a map on the way is sensitive.
const Value* value_at(const Value& values, std::span<const chart::Step> path);

}  // namespace chartplan::planner
