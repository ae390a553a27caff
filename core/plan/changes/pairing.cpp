#include "core/plan/changes/pairing.h"

#include <algorithm>
#include <map>

#include "core/base/budget.h"

namespace chartplan::plan {
namespace {

// Kubernetes names an object that has only a generateName, so its template is all that tells it from the others.
std::optional<std::string> pairing_key(const Object& object) {
  std::optional<std::string> key = manifest::key_of(object.identity);
  if (key && reveal_string(object.identity.name).empty()) *key += object.source;
  return key;
}

class Unpaired {
 public:
  explicit Unpaired(const std::vector<Object>& objects) : objects_(objects), is_taken_(objects.size()) {
    for (std::size_t i = 0; i < objects.size(); ++i) by_key_.emplace(pairing_key(objects[i]).value_or(""), i);
  }

  // Of objects with one identity, the first old goes with the first new. More new ones may be alternatives.
  const Object* take_same(const std::string& key) {
    const auto [first, last] = by_key_.equal_range(key);
    if (first == last) return nullptr;
    const std::size_t index = first->second;
    if (std::next(first) != last) by_key_.erase(first);
    return take(index);
  }

  const Object* take_likely(const Object& next, bool from_same_template) {
    spend_steps(objects_.size());
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      if (is_taken_[i] || (from_same_template && objects_[i].source != next.source)) continue;
      if (manifest::may_be_same(objects_[i].identity, next.identity)) return take(i);
    }
    return nullptr;
  }

  void add_rest(std::vector<Pair>& pairs) const {
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      if (!is_taken_[i]) pairs.push_back({.before = &objects_[i]});
    }
  }

 private:
  const Object* take(std::size_t index) {
    is_taken_[index] = true;
    return &objects_[index];
  }

  const std::vector<Object>& objects_;
  std::vector<bool> is_taken_;
  std::multimap<std::string, std::size_t> by_key_;
};

}  // namespace

std::vector<Pair> pair_objects(const std::vector<Object>& before, const std::vector<Object>& after) {
  Unpaired old(before);
  std::vector<Pair> pairs;
  for (const Object& next : after) {
    const std::optional<std::string> key = pairing_key(next);
    pairs.push_back({.before = key ? old.take_same(*key) : nullptr, .after = &next, .is_guess = !key});
  }
  for (const bool from_same_template : {true, false}) {
    for (Pair& pair : pairs) {
      if (pair.is_guess && pair.before == nullptr) pair.before = old.take_likely(*pair.after, from_same_template);
    }
  }
  old.add_rest(pairs);
  return pairs;
}

}  // namespace chartplan::plan
