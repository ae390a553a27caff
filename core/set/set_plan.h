// What a set will change. It is safe to show, and docs/helmfile.md describes each member.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/budget.h"
#include "core/plan/plan.h"
#include "core/report/report.h"
#include "core/risk/gate.h"

namespace chartplan::set {

struct PlannedRelease {
  std::string id;
  std::string kube_context;
  std::vector<std::string> needs;
  bool installed = true;  // afterwards
  plan::Plan plan;
};

struct PlannedHook {
  std::string release_id;  // empty if it is the set's own
  std::string name;
  std::string event;
  std::vector<std::string> command;  // for display
  bool is_known = true;              // false if part of the command is not
  bool runs = false;                 // in this apply, if that allows hooks
};

struct SetPlan {
  bool is_comparison = false;            // of two sets, so it cannot be applied
  std::vector<PlannedRelease> releases;  // in the order of the apply
  std::vector<PlannedHook> hooks;
  Notices warnings;  // about no one release

  bool has_changes() const;
};

// The limits in force are for one release. These are for what holds a whole set.
Limits limits_for_all();

// For a call that holds the results of many releases. A Budget inside it is still for one.
inline void allow_memory_for_all() { Budget::allow_memory(limits_for_all().memory_bytes); }

// One line of valid UTF-8. The same plan gives the same bytes.
std::string write_set_plan(const SetPlan& plan);

// Unset if the text is anything else, such as the plan of one release. Throws `invalid_request` if it is damaged.
std::optional<SetPlan> read_set_plan(std::string_view json);

// What the gate stops on in any release, each with the release's id in its message, and in the set itself.
Notices stops_in(const SetPlan& plan, const risk::Gate& gate);

// Adds it to a report of many plans. The title tells it from other sets there, and may be empty.
void add_to_report(SetPlan plan, const std::string& title, std::vector<report::TitledPlan>& plans,
                   report::Remarks& remarks);

}  // namespace chartplan::set
