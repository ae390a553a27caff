// The flags that plan, resolve and apply share, so that one command line serves all three.
#pragma once

#include <optional>
#include <string>

#include "cli/flags/cluster.h"
#include "cli/flags/ignore.h"
#include "cli/flags/release.h"
#include "cli/library.h"

namespace chartplan::cli {

struct PlanFlags {
  ReleaseFlags release;
  ClusterFlags cluster;
  IgnoreFlags ignore;
  PostRenderer post_renderer;
  bool uninstall = false;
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

  void add_to(Flags& flags);
  // For the commands that can work without a cluster.
  void add_stand_ins_to(Flags& flags);
  void add_unknowns_to(Flags& flags);

  // Flags::parse(), and then the operands: NAME CHART, or NAME alone with --uninstall.
  [[nodiscard]] bool parse(Flags& flags, Arguments arguments);

  // Reads the files, loads the chart and opens the cluster.
  Release prepare(const Library& library) const;
};

}  // namespace chartplan::cli
