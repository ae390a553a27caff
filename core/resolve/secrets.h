// The texts of every secret that an apply handles, for keeping them out of what Helm prints.
#pragma once

#include <string>
#include <vector>

#include "core/planner/planner.h"
#include "core/release/cluster_reads.h"

namespace chartplan::resolve {

std::vector<std::string> reveal_secrets(const planner::Situation& situation, release::ClusterReads& cluster,
                                        const planner::Proposal& proposal);

}  // namespace chartplan::resolve
