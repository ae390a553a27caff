// The flags that plan, resolve and apply share, so that one command line serves all three.
#pragma once

#include <optional>
#include <string>

#include "cli/flags/cluster.h"
#include "cli/flags/helm.h"
#include "cli/flags/ignore.h"
#include "cli/flags/release.h"
#include "cli/library.h"

namespace chartplan::cli {

// An empty one, as from an unset shell variable, must not turn a plan against a file into one against the cluster.
std::string checked_path(std::string path);

int parse_revision(const std::string& text);
std::string date_in_utc();

struct PlanFlags {
  ReleaseFlags release;
  ClusterFlags cluster;
  IgnoreFlags ignore;
  HelmFlags helm;
  PostRenderer post_renderer;
  std::optional<std::string> plan_file;
  bool uninstall = false;
  std::optional<int> rollback;  // 0 for the revision before the newest
  bool reset_values = false;
  bool reuse_values = false;
  bool reset_then_reuse_values = false;
  bool skip_crds = false;
  bool take_ownership = false;
  std::optional<bool> server_side;  // unset for Helm's own choice

  // What stands in for the cluster.
  bool offline = false;
  bool unknown_cluster = false;
  std::string previous_state;
  std::string previous_manifests;

  // Every flag, for plan, resolve and apply. The three after it each add a part.
  void add_all_to(Flags& flags);
  void add_to(Flags& flags);
  // For the commands that can work without a cluster.
  void add_stand_ins_to(Flags& flags);
  void add_unknowns_to(Flags& flags);

  // Flags::parse(), and then the operands: NAME CHART, or NAME alone with --uninstall or --rollback.
  [[nodiscard]] bool parse(Flags& flags, Arguments arguments);

  bool needs_chart() const { return !uninstall && !rollback; }

  // The text of --plan, whose chart is then the one to load.
  std::optional<std::string> read_plan(const Library& library);

  // Reads the files, loads the chart and opens the cluster.
  Release prepare(const Library& library) const;
};

}  // namespace chartplan::cli
