#include "core/plan/cluster_reads.h"

#include "core/base/strings.h"
#include "core/plan/objects.h"

namespace chartplan::plan {
namespace {

release::Address address_of(const manifest::Identity& identity) {
  return {reveal_string(identity.api_version), reveal_string(identity.kind), reveal_string(identity.namespace_),
          reveal_string(identity.name), !identity.name.is_plain() || !identity.namespace_.is_plain()};
}

}  // namespace

std::string key_of(const release::Address& address) {
  return concat(address.api_version, ' ', place_of(address.kind, address.namespace_name, address.name));
}

release::Address ClusterReads::normalized(release::Address address) const {
  const auto* resource = cluster_ != nullptr ? cluster_->discovery().find(address.api_version, address.kind) : nullptr;
  if (resource != nullptr && !resource->is_namespaced) address.namespace_name.clear();
  return address;
}

const Value& ClusterReads::read(const release::Address& address) {
  const std::string key = key_of(address);
  if (cluster_ != nullptr && !answers_.contains(key)) {
    answers_.emplace(key, address.name.empty() ? cluster_->list(address) : cluster_->get({&address, 1}).at(0));
  }
  return answers_[key];
}

std::vector<Value> ClusterReads::read_all(const std::vector<manifest::Identity>& identities) {
  if (cluster_ == nullptr) return std::vector<Value>(identities.size());
  std::vector<release::Address> unread;
  for (const manifest::Identity& identity : identities) {
    release::Address address = address_of(identity);
    if (!answers_.contains(key_of(address))) unread.push_back(std::move(address));
  }
  const std::vector<Value> fresh = cluster_->get(unread);
  for (std::size_t i = 0; i < unread.size(); ++i) answers_[key_of(unread[i])] = fresh.at(i);

  std::vector<Value> objects;
  objects.reserve(identities.size());
  for (const manifest::Identity& identity : identities) objects.push_back(answers_[key_of(address_of(identity))]);
  return objects;
}

}  // namespace chartplan::plan
