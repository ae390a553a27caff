// The run of Helm that a plan foresees, and how far to go in checking it.
#pragma once

#include <cstdint>
#include <string>

#include "core/compare/terms.h"
#include "core/manifest/built_in_types.h"
#include "core/manifest/object.h"
#include "core/release/cluster_reads.h"
#include "core/release/documents.h"
#include "core/render/inputs.h"

namespace chartplan::check {

// Whether the API server is asked, by dry runs, what it would make of Helm's writes. A model judges the rest.
enum class ServerCheck : std::uint8_t {
  off,
  automatic,  // as far as the credentials may
  required,   // and it is an error if they may not
};

// planner::Request says what each means.
struct Options {
  ServerCheck server_check = ServerCheck::off;
  bool force_replace = false;
  bool create_namespace = false;
  std::string field_manager;
  bool runs_helm = false;
};

struct Run {
  compare::Terms terms;
  Options options;
  const render::Inputs& inputs;
  const manifest::Objects& desired;
  const release::Contents& contents;  // empty unless everything is known
  const manifest::PlainTexts& texts;
  release::ClusterReads& cluster;

  // Null with no cluster.
  const release::Discovery* discovery() const {
    return cluster.has_cluster() ? &cluster.cluster().discovery() : nullptr;
  }

  // Of Kubernetes 1, as the cluster or the request gives it. 0 if neither does.
  int minor() const {
    return release::Discovery{.git_version =
                                  discovery() != nullptr ? discovery()->git_version : inputs.capabilities.kube_version}
        .minor_number();
  }

  // A version that is not given may be a later one, whose rules the model does not know for certain.
  int modelled_minor() const { return minor() > 0 ? minor() : manifest::newest_known_minor + 1; }
};

}  // namespace chartplan::check
