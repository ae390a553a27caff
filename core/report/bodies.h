// The lines under the heading of an object, in the detail that a report asks for.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/plan/plan.h"
#include "core/report/causes.h"
#include "core/report/change_lines.h"
#include "core/report/outline.h"
#include "core/report/shared_changes.h"
#include "core/value/pointer_index.h"

namespace chartplan::report {

struct Body {
  std::vector<Line> lines;
  std::string comment;  // for the heading: the causes that its fields share, and what is folded
};

// It refers to the plan, and lasts no longer.
class Bodies {
 public:
  Bodies(const plan::Plan& plan, Detail detail);

  bool folds() const { return folds_; }
  const Causes& causes() const { return causes_; }
  bool lists_new_objects() const { return lists_new_objects_; }
  bool new_objects_may_exist() const { return new_objects_may_exist_; }  // as they may in an unknown cluster

  // Its changed fields, less the shared ones, or its content if it is new.
  Body of(const plan::Change& change) const;
  // The same, but a new object is only listed, with its notable fields.
  Body in_brief(const plan::Change& change) const;
  Body of(const SharedChanges::Group& group) const;
  std::vector<Line> of(std::span<const CommentedChange> fields, const Value& after) const;

  std::span<const Notice* const> risks_of(const plan::Change& change) const;
  // Whether its risks are more than a restart, which nearly every upgrade has.
  bool is_risky(const plan::Change& change) const;

  // Among the objects that the apply writes, and among the CRDs that it does not.
  const SharedChanges& shared() const { return shared_; }
  const SharedChanges& shared_unapplied() const { return shared_unapplied_; }
  bool has_only_shared_changes(const plan::Change& change) const;

 private:
  bool is_shared(const plan::FieldChange& field) const;
  std::string comment_on(const plan::Change& change, const plan::FieldChange& field) const;
  Body of_fields(const plan::Change& change, std::vector<const plan::FieldChange*> fields) const;
  Body of_new_object(const plan::Change& change, bool is_listed) const;

  bool folds_;
  Causes causes_;
  bool new_objects_may_exist_;
  bool lists_new_objects_ = false;
  std::map<std::string, std::vector<const Notice*>> risks_;       // by subject
  std::map<std::string, PointerIndex<NoticeCode>> risky_fields_;  // by subject too, and without restarts
  SharedChanges shared_;
  SharedChanges shared_unapplied_;
};

}  // namespace chartplan::report
