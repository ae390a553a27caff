// Answers a chart's `lookup` calls, and notes what it asked for.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/planner/situation.h"
#include "core/release/cluster_reads.h"
#include "core/render/inputs.h"

namespace chartplan::planner {

// How a render sees the release's own objects, where that is not simply as the cluster has them.
struct OwnObjects {
  std::set<manifest::ObjectKey> hidden;
  bool fill_in = false;                                          // one that the cluster lacks is found as it was stored
  std::optional<std::set<manifest::ObjectKey>> only_known = {};  // if it is set, any other lookup gives a hole
};

class Lookups final : public render::Lookup {
 public:
  Lookups(const Situation& situation, release::ClusterReads& cluster, OwnObjects own)
      : situation_(situation), cluster_(cluster), own_(std::move(own)) {}

  Value find(std::string_view api_version, std::string_view kind, std::string_view namespace_name,
             std::string_view name) override;

  std::vector<release::Address> asked() const { return {asked_.begin(), asked_.end()}; }

 private:
  Value in_cluster(const release::Address& address);
  std::vector<Value> objects_at(const release::Address& address, const Value& answer);
  Value with_secrets_marked(const Value& object);

  const Situation& situation_;
  release::ClusterReads& cluster_;
  OwnObjects own_;
  std::set<release::Address, release::AddressOrder> asked_;
  std::multimap<manifest::ObjectKey, const manifest::StoredObject*> recorded_;  // filled on the first call
};

// For a render as of an earlier revision. Nothing says what the cluster held then, or that it was public.
class ForgottenLookups final : public render::Lookup {
 public:
  Value find(std::string_view api_version, std::string_view kind, std::string_view namespace_name,
             std::string_view name) override;
};

// The objects in an answer of ClusterReads: the one asked for, or the items of a list.
std::span<const Value> objects_in_answer(const release::Address& address, const Value& answer);

}  // namespace chartplan::planner
