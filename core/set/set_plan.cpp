#include "core/set/set_plan.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/plan/json.h"
#include "core/release/stored_json.h"
#include "core/value/print.h"

namespace chartplan::set {
namespace {

using release::list_of;
using release::StoredJson;

constexpr std::string_view set_kind = "release-set";

// The limits are for each release's plan, as they were when it was made.
Budget budget_for_one() { return Budget(Budget::limits(), Budget::cancellation()); }

// An object with one more member, whose value is JSON already.
std::string with_member(const Value& object, std::string_view key, std::string_view json) {
  std::string text = release::write_stored(object);
  text.pop_back();
  append(text, ",\"", key, "\":", json, '}');
  return text;
}

std::string write_release(const PlannedRelease& release) {
  const Budget budget = budget_for_one();
  return with_member(Value::of_map({{"id", release.id},
                                    {"kube_context", release.kube_context},
                                    {"needs", list_of(release.needs)},
                                    {"installed", release.installed}}),
                     "plan", plan::write_plan(release.plan));
}

Value write_hook(const PlannedHook& hook) {
  return Value::of_map({{"release", hook.release_id},
                        {"name", hook.name},
                        {"event", hook.event},
                        {"command", list_of(hook.command)},
                        {"known", hook.is_known},
                        {"runs", hook.runs}});
}

PlannedRelease read_release(const StoredJson& json) {
  const Budget budget = budget_for_one();
  return {json["id"].text(), json["kube_context"].text(), json["needs"].texts(), json["installed"].flag(),
          plan::read_plan(release::write_stored(json["plan"].map()))};
}

PlannedHook read_hook(const StoredJson& json) {
  return {json["release"].text(),  json["name"].text(),  json["event"].text(),
          json["command"].texts(), json["known"].flag(), json["runs"].flag()};
}

std::string line_for(const PlannedHook& hook) {
  std::string line = concat(hook.event, hook.release_id.empty() ? "" : " of ", hook.release_id,
                            hook.runs ? ":" : ", not in this apply:");
  for (const std::string& word : hook.command) {
    const bool is_bare = !word.empty() && word.find_first_of(" \t\n\"'") == std::string::npos;
    append(line, ' ', is_bare ? word : go_quote(word));
  }
  return line;
}

}  // namespace

Limits limits_for_all() {
  constexpr std::size_t most_releases = 64;  // of the largest size; it takes thousands of common ones to reach that
  Limits limits = Budget::limits();
  for (std::size_t* limit : {&limits.steps, &limits.memory_bytes, &limits.string_bytes}) *limit *= most_releases;
  return limits;
}

bool SetPlan::has_changes() const {
  return std::ranges::any_of(releases, &plan::Plan::has_changes, &PlannedRelease::plan);
}

std::string write_set_plan(const SetPlan& plan) {
  std::string releases;
  for (const PlannedRelease& release : plan.releases)
    append(releases, releases.empty() ? "" : ",", write_release(release));
  return with_member(Value::of_map({{"format_version", release::set_plan_format.version},
                                    {"kind", set_kind},
                                    {"comparison", plan.is_comparison},
                                    {"has_changes", plan.has_changes()},
                                    {"hooks", list_of(plan.hooks, write_hook)},
                                    {"warnings", list_of(plan.warnings, plan::write_notice)}}),
                     "releases", concat('[', releases, ']'));
}

std::optional<SetPlan> read_set_plan(std::string_view json) {
  if (!contains(json, go_quote(set_kind))) return std::nullopt;
  const StoredJson stored = [&] {
    const Budget budget(limits_for_all(), Budget::cancellation());
    return StoredJson::open(json, release::set_plan_format);
  }();
  if (stored.value()["kind"].string_or() != set_kind) return std::nullopt;
  allow_memory_for_all();
  return SetPlan{stored["comparison"].flag(), stored["releases"].each(read_release), stored["hooks"].each(read_hook),
                 stored["warnings"].each(plan::read_notice)};
}

Notices stops_in(const SetPlan& plan, const risk::Gate& gate) {
  Notices notices;
  for (const PlannedRelease& release : plan.releases) {
    for (Notice& notice : gate.stops(release.plan)) {
      notice.message = concat(release.id, ": ", notice.message);
      notices.push_back(std::move(notice));
    }
  }
  for (Notice& notice : gate.stops({.warnings = plan.warnings})) notices.push_back(std::move(notice));
  return notices;
}

void add_to_report(SetPlan plan, const std::string& title, std::vector<report::TitledPlan>& plans,
                   report::Remarks& remarks) {
  for (PlannedRelease& release : plan.releases) {
    const bool has_both = !title.empty() && !release.kube_context.empty();
    plans.push_back(
        {std::move(release.plan), concat(title, has_both ? ", " : "", release.kube_context), /*is_of_set=*/true});
  }
  for (Notice& warning : plan.warnings) remarks.warnings.push_back(std::move(warning));
  for (const PlannedHook& hook : plan.hooks) remarks.hooks.push_back(line_for(hook));
}

}  // namespace chartplan::set
