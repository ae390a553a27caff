#include "core/planner/cluster_identity.h"

#include "core/base/error.h"

namespace chartplan::planner {
namespace {

std::string uid_of_namespace(release::ClusterReads& cluster, const std::string& name) {
  try {
    const Value& object = cluster.read({.api_version = "v1", .kind = "Namespace", .name = name});
    return std::string(object["metadata"]["uid"].string_or());
  } catch (const Error& error) {
    // A host that does its own reads may refuse this one in any way.
    if (error.code() == ErrorCode::cancelled || error.code() == ErrorCode::limit) throw;
    return {};
  }
}

}  // namespace

void identify_cluster(release::ClusterReads& cluster, plan::Draft& draft) {
  if (!cluster.has_cluster()) return;
  draft.cluster.uid = uid_of_namespace(cluster, "kube-system");
  // The apply may have credentials for one namespace only.
  if (draft.cluster.record_uid.empty())
    draft.cluster.namespace_uid = uid_of_namespace(cluster, draft.release.namespace_name);
}

}  // namespace chartplan::planner
