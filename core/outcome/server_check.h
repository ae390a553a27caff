// Has the API server judge what Helm will send, by dry runs alone. It does no I/O itself: the cluster does.
#pragma once

#include <span>
#include <vector>

#include "core/outcome/writes.h"
#include "core/release/cluster.h"
#include "core/release/write.h"

namespace chartplan::outcome {

// One verdict for each target, against the cluster as it is now: no write sees what an earlier one of the same run
// does. An object that Helm would not write is not asked about, and is Accepted as it is.
std::vector<release::Verdict> ask_server(release::Cluster& cluster, const Run& run, std::span<const Target> targets);

}  // namespace chartplan::outcome
