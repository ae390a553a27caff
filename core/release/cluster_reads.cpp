#include "core/release/cluster_reads.h"

#include "core/manifest/content.h"

namespace chartplan::release {
namespace {

Address address_of(const manifest::Identity& identity) {
  using manifest::reveal_string;
  return {reveal_string(identity.api_version), reveal_string(identity.kind), reveal_string(identity.namespace_),
          reveal_string(identity.name), !identity.name.is_plain() || !identity.namespace_.is_plain()};
}

}  // namespace

manifest::ObjectKey key_at(const Address& address) {
  return {std::string(manifest::group_of(address.api_version)), address.kind, address.namespace_name, address.name};
}

Address ClusterReads::normalized(Address address) {
  if (cluster_ == nullptr) return address;
  if (discovery_ == nullptr) discovery_ = &cluster_->discovery();
  const auto* resource = discovery_->find(address.api_version, address.kind);
  if (resource != nullptr && !resource->is_namespaced) address.namespace_name.clear();
  return address;
}

const Value& ClusterReads::read(const Address& address) {
  if (cluster_ != nullptr && !answers_.contains(address)) {
    answers_.emplace(address, address.name.empty() ? cluster_->list(address) : cluster_->get({&address, 1}).at(0));
  }
  return answers_[address];
}

std::vector<Value> ClusterReads::read_all(const std::vector<manifest::Identity>& identities) {
  if (cluster_ == nullptr) return std::vector<Value>(identities.size());
  std::vector<Address> unread;
  for (const manifest::Identity& identity : identities) {
    Address address = address_of(identity);
    if (!answers_.contains(address)) unread.push_back(std::move(address));
  }
  const std::vector<Value> fresh = cluster_->get(unread);
  for (std::size_t i = 0; i < unread.size(); ++i) answers_[unread[i]] = fresh.at(i);

  std::vector<Value> objects;
  objects.reserve(identities.size());
  for (const manifest::Identity& identity : identities) objects.push_back(answers_[address_of(identity)]);
  return objects;
}

}  // namespace chartplan::release
