// A request, with all that is settled before the first render: what is installed, and what the chart will be given.
#pragma once

#include <string>
#include <vector>

#include "core/manifest/scopes.h"
#include "core/plan/cluster_reads.h"
#include "core/plan/installed/baseline.h"
#include "core/plan/plan.h"
#include "core/plan/request.h"

namespace chartplan::plan {

struct Situation {
  explicit Situation(const Request& asked);

  const Request& request;
  Basis basis;
  release::Cluster* cluster;  // null unless the basis is `cluster`
  ClusterReads reads;
  manifest::Scopes scopes;
  Baseline baseline;

  render::Inputs inputs;  // with the revision, the capabilities and the reused values, but no lookup yet
  std::string chart_digest;
  bool carries_old_values = false;
  bool server_side = false;  // how Helm will apply

  const std::string& namespace_name() const { return inputs.release.namespace_name; }
};

// The files in crds/ of each chart that is, or may be, enabled.
std::vector<release::Document> crd_files(const render::Inputs& inputs);

// The chart's .Values.
Value effective_values(const render::Inputs& inputs);

}  // namespace chartplan::plan
