// What to plan or resolve, and what to compare it with.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/check/run.h"
#include "core/compare/hooks.h"
#include "core/compare/open_side.h"
#include "core/installed/old_values.h"
#include "core/manifest/ignore.h"
#include "core/plan/plan.h"
#include "core/release/cluster.h"
#include "core/release/helm_options.h"
#include "core/render/inputs.h"
#include "core/risk/gate.h"

namespace chartplan::planner {

// Nothing is installed, and the chart sees the cluster as it does under `helm template`.
struct Offline {};

// The `state` that resolve() returned. It stands in for the cluster, so `lookup` finds the release's own objects.
struct PreviousState {
  std::string json;

  // For a state that only stands for the base of a comparison.
  bool keeps_revision = false;  // the chart sees the request's revision, and not the one after the state's
  std::shared_ptr<const compare::OpenSide> open = {};  // if set, it takes the place of the state's objects
};

// YAML documents, as `helm template` prints them. The chart is rendered as it is offline, to compare like with like.
struct PreviousManifests {
  std::string yaml;
};

struct LiveCluster {
  release::Cluster* cluster;  // not null
};

// There will be a cluster, but it cannot be read yet.
struct UnknownCluster {};

using Against = std::variant<Offline, PreviousState, PreviousManifests, LiveCluster, UnknownCluster>;

using check::ServerCheck;
using compare::IgnoredHooks;
using installed::OldValues;

// Takes YAML documents, secrets included, and returns the ones to install. It may be called several times.
using PostRenderer = std::function<std::string(std::string_view manifests)>;

// Takes what `lookup` found at an address, and returns it with the holes and secrets that other releases put there.
using Foresight = std::function<Value(const release::Address& address, const Value& found)>;

// To a revision that Helm has stored.
struct Rollback {
  int from = 0;  // 0 unless two revisions are only compared
  int to = 0;    // 0 for the one before the newest; in a comparison, for the newest
};

struct Request {
  // The planner supplies `lookup`. It also replaces the revision and the capabilities with those that `against` has.
  render::Inputs inputs;
  plan::ChartOrigin origin;
  Against against;

  bool uninstall = false;
  std::optional<Rollback> rollback;
  bool force_render = false;  // render and make a revision even if nothing differs
  OldValues old_values = OldValues::reuse_if_none_given;
  std::vector<manifest::IgnoreRule> ignore;
  IgnoredHooks ignore_hooks = IgnoredHooks::none;
  PostRenderer post_renderer;
  Foresight foresight;  // for a release of a set

  // Of a release with no memory: show the old values that nothing proves public, unless they are known to be secret.
  bool show_old_values = false;
  bool omit_unchanged = false;  // see plan/omission.h

  // Remembered draws to generate again: globs on a draw's label, or on "Kind/name" of an object that it landed in.
  std::vector<std::string> rotate;
  bool redraw = false;  // as plain Helm does: always render, and neither replay nor adopt a generated value
  std::optional<std::chrono::sys_days> today;  // against which remembered certificates are held

  bool cluster_may_change = false;  // before the apply; the plan then warns if it depends on that

  ServerCheck server_check = ServerCheck::off;
  bool ignore_blockers = false;  // resolve() goes ahead all the same
  risk::Gate fail_on;            // resolve() refuses what it stops

  // How Helm will be run. It is taken to force conflicts if the plan lists any.
  bool skip_crds = false;
  bool no_hooks = false;
  bool take_ownership = false;
  std::optional<bool> server_side;  // unset for Helm's own choice
  bool force_replace = false;
  bool create_namespace = false;
  std::string field_manager;  // empty for the one that wrote the release's objects
  release::HelmOptions helm_options;

  // Helm runs next, with just these options and the cluster's credentials. So a write that those may not make is
  // certain to fail, and so is an install into a namespace that nothing creates.
  bool runs_helm = false;

  bool needs_chart() const { return !uninstall && !rollback; }
};

}  // namespace chartplan::planner
