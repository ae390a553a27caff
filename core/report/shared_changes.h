// The changes that many objects have in common, such as a version label, so that a report can say each once.
#pragma once

#include <functional>
#include <set>
#include <vector>

#include "core/plan/plan.h"
#include "core/report/phrases.h"

namespace chartplan::report {

class SharedChanges {
 public:
  // Each of the objects has each of the changes. The fields are the first object's.
  struct Group {
    Objects objects;
    std::vector<const plan::FieldChange*> fields;
  };

  SharedChanges() = default;

  // A field stays with its object if `stays` says so. So does one with a hole or a secret, since two of those that
  // read alike need not be alike.
  using Stays = std::function<bool(const plan::Change&, const plan::FieldChange&)>;
  SharedChanges(const Objects& objects, const Stays& stays);

  bool contains(const plan::FieldChange& field) const { return shared_.contains(&field); }
  const std::vector<Group>& groups() const { return groups_; }  // the largest first

 private:
  std::set<const plan::FieldChange*> shared_;
  std::vector<Group> groups_;
};

}  // namespace chartplan::report
