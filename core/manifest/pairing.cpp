#include "core/manifest/pairing.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/budget.h"

namespace chartplan::manifest {
namespace {

// Kubernetes names an object that has only a generateName, so its template is all that tells it from the others.
using PairingKey = std::pair<ObjectKey, std::string>;
PairingKey pairing_key(const ObjectKey& key, const std::string& source) {
  return {key, key.name.empty() ? source : ""};
}

bool are_plainly_the_same(const StoredObject& old, const Object& next) {
  return next.key && !next.key->name.empty() && old.key() == *next.key;
}

class Unpaired {
 public:
  explicit Unpaired(const std::vector<StoredObject>& objects) : objects_(objects) {
    for (std::size_t i = 0; i < objects.size(); ++i) {
      by_key_.emplace(pairing_key(objects[i].key(), objects[i].source()), i);
      left_.insert(left_.end(), i);
      left_by_source_[objects[i].source()].insert(i);
    }
  }

  // Of objects with one identity, the first old goes with the first new. More new ones may be alternatives.
  const StoredObject* take_same(const PairingKey& key) {
    const auto [first, last] = by_key_.equal_range(key);
    if (first == last) return nullptr;
    const std::size_t index = first->second;
    if (std::next(first) != last) by_key_.erase(first);
    return take(index);
  }

  const StoredObject* take_likely(const Object& next, bool from_same_template) {
    for (const std::size_t i : from_same_template ? left_by_source_[next.source] : left_) {
      spend_steps();
      if (objects_[i].may_become(next.identity)) return take(i);
    }
    return nullptr;
  }

  void add_rest(std::vector<ObjectPair>& pairs) const {
    for (const std::size_t i : left_) pairs.push_back({.before = &objects_[i]});
  }

 private:
  const StoredObject* take(std::size_t index) {
    left_.erase(index);
    left_by_source_[objects_[index].source()].erase(index);
    return &objects_[index];
  }

  const std::vector<StoredObject>& objects_;
  std::set<std::size_t> left_;
  std::map<std::string, std::set<std::size_t>> left_by_source_;
  std::multimap<PairingKey, std::size_t> by_key_;
};

std::vector<Object> each_marked_by(const std::vector<StoredObject>& stored, const std::vector<Object>& rendered) {
  std::map<const StoredObject*, Value> counterparts;
  for (const ObjectPair& pair : pair_objects(stored, rendered)) {
    if (pair.after != nullptr) counterparts.emplace(pair.before, pair.after->value);
  }
  std::vector<Object> objects;
  for (const StoredObject& object : stored) objects.push_back(object.marked_object(counterparts[&object]));
  return objects;
}

}  // namespace

std::vector<ObjectPair> pair_objects(const std::vector<StoredObject>& before, const std::vector<Object>& after) {
  std::vector<ObjectPair> pairs;
  // Most upgrades keep every object, and in its place.
  if (std::ranges::equal(before, after, are_plainly_the_same)) {
    for (std::size_t i = 0; i < after.size(); ++i) pairs.push_back({.before = &before[i], .after = &after[i]});
    return pairs;
  }
  Unpaired old(before);
  for (const Object& next : after) {
    const StoredObject* same = next.key ? old.take_same(pairing_key(*next.key, next.source)) : nullptr;
    pairs.push_back({.before = same, .after = &next, .is_guess = !next.key});
  }
  for (const bool from_same_template : {true, false}) {
    for (ObjectPair& pair : pairs) {
      if (pair.is_guess && pair.before == nullptr) pair.before = old.take_likely(*pair.after, from_same_template);
    }
  }
  old.add_rest(pairs);
  return pairs;
}

Objects marked_by(const StoredObjects& stored, const Objects& rendered) {
  return {each_marked_by(stored.manifests, rendered.manifests), each_marked_by(stored.hooks, rendered.hooks),
          each_marked_by(stored.crds, {})};
}

}  // namespace chartplan::manifest
