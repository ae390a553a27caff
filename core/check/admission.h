// The webhooks and policies of a cluster. They see every write, even one that changes nothing, and may refuse or alter
// it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/manifest/object.h"
#include "core/release/cluster_reads.h"

namespace chartplan::check {

// Whether objects of this kind decide what the API server admits.
bool governs_admission(const manifest::ObjectKey& key);

// It reads them when it is first asked. If it may not, anything is possible.
class Admission {
 public:
  explicit Admission(release::ClusterReads& cluster) : cluster_(cluster) {}

  // By their rules for groups and resources alone.
  bool may_see_update_of(const manifest::Object& object);

  // Whether a policy that the message names takes its parameters from objects of this kind.
  bool may_take_parameters(std::string_view message, const manifest::ObjectKey& key);

 private:
  const std::optional<std::vector<Value>>& configurations();

  release::ClusterReads& cluster_;
  bool has_read_ = false;
  std::optional<std::vector<Value>> configurations_;
};

}  // namespace chartplan::check
