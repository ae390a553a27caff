// Answers a chart's `lookup` calls, and notes what it asked for.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/plan/situation.h"
#include "core/render/inputs.h"

namespace chartplan::plan {

// How a render sees the release's own objects, where that is not simply as the cluster has them.
struct OwnObjects {
  std::set<std::string> hidden;  // by place_of()
  bool fill_in = false;          // one that the cluster lacks is found as it was stored
};

class Lookups final : public render::Lookup {
 public:
  Lookups(Situation& situation, OwnObjects own) : situation_(situation), own_(std::move(own)) {}

  Value find(std::string_view api_version, std::string_view kind, std::string_view namespace_name,
             std::string_view name) override;

  std::vector<release::Address> asked() const;

 private:
  std::vector<Value> objects_at(const release::Address& address, const Value& answer);
  Value with_secrets_marked(const Value& object);

  Situation& situation_;
  OwnObjects own_;
  std::map<std::string, release::Address> asked_;
  std::multimap<std::string, const Object*> recorded_;  // by place; filled on the first call
};

// The objects in an answer of ClusterReads: the one asked for, or the items of a list.
std::span<const Value> objects_in_answer(const release::Address& address, const Value& answer);

}  // namespace chartplan::plan
