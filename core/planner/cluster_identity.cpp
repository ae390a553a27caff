#include "core/planner/cluster_identity.h"

namespace chartplan::planner {

void identify_cluster(release::ClusterReads& reads, plan::Draft& draft) {
  if (!reads.has_cluster()) return;
  draft.cluster.uid = reads.cluster().uid_of_namespace("kube-system").value_or("");
  // The apply may have credentials for one namespace only.
  if (draft.cluster.record_uid.empty())
    draft.cluster.namespace_uid = reads.cluster().uid_of_namespace(draft.release.namespace_name).value_or("");
}

}  // namespace chartplan::planner
