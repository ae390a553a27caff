#include "core/check/collisions.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "core/base/strings.h"
#include "core/check/mending.h"
#include "core/check/notices.h"
#include "core/manifest/content.h"

namespace chartplan::check {
namespace {

using outcome::Role;

bool is_sure_to_be_written(const Step& step) {
  return step.object->key && !step.object->key->name.empty() && !step.change->conditional;
}

bool outlasts_its_run(const Step& hook) {
  const Value policy = manifest::annotation_of(hook.target.rendered, "helm.sh/hook-delete-policy");
  return !has_holes(policy) && !contains(ascii_lower(policy.string_or()), "hook-succeeded");
}

std::set<std::string> node_ports_of(const Value& service) {
  std::set<std::string> numbers;
  for (const Value& port : service["spec"]["ports"].items()) {
    if (const auto number = manifest::reveal_scalar(port["nodePort"])) numbers.insert(*number);
  }
  numbers.erase("");
  numbers.erase("0");
  return numbers;
}

}  // namespace

void note_second_creations(const outcome::Run& helm, std::span<const Step> steps, plan::Draft& draft) {
  // An install that takes over an object goes on as an upgrade does.
  const auto is_taken_over = [](const Step& step) { return step.change->live == plan::Presence::adopted; };
  const bool only_creates = helm.is_install && std::ranges::none_of(steps, is_taken_over);
  if (helm.server_side || (!only_creates && helm.helm->updates_unlisted_objects)) return;
  std::map<manifest::ObjectKey, std::size_t> creators;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step& step = steps[i];
    if (!is_sure_to_be_written(step)) continue;
    if (step.is_hook() && outlasts_its_run(step)) creators.emplace(*step.object->key, i);
    if (step.target.role != Role::manifest || !step.target.old.is_nil() || !step.target.live.is_nil()) continue;
    const std::size_t first = creators.emplace(*step.object->key, i).first->second;
    if (first == i) continue;
    const std::string_view cause =
        steps[first].is_hook() ? "A hook of the same name runs first and stays" : "The chart renders it more than once";
    add_failure(
        notice_about(NoticeCode::write_refused, step.change->identity, {},
                     concat(cause, ", and Helm fails when it comes to the second. Give each a name of its own.")),
        running_hook_among(steps.subspan(first + 1, i - first - 1)) == nullptr, draft);
  }
}

void note_shared_node_ports(std::span<const Step> steps, std::span<const Judgement> judgements, plan::Draft& draft) {
  std::map<std::string, const Step*> holders;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step& step = steps[i];
    const Value* afterwards = judgements[i].object_afterwards();
    if (afterwards == nullptr || step.is_hook() || !is_sure_to_be_written(step)) continue;
    if (!step.object->key->group.empty() || step.object->key->kind != "Service") continue;
    const Step* rival = nullptr;
    const std::set<std::string> asked_for = node_ports_of(step.target.rendered);  // a dry run makes up the others
    for (const std::string& number : node_ports_of(*afterwards)) {
      if (!asked_for.contains(number)) continue;
      const Step* holder = holders.emplace(number, &step).first->second;
      if (holder->object->key != step.object->key) rival = holder;
    }
    if (rival == nullptr) continue;
    add_failure(notice_about(NoticeCode::write_refused, step.change->identity, {{.key = "spec"}, {.key = "ports"}},
                             concat(describe(rival->change->identity),
                                    " asks for the same node port, and only one can have it. Give each its own.")),
                true, draft);
  }
}

}  // namespace chartplan::check
