#include "core/resolve/base_and_head.h"

#include <algorithm>
#include <optional>
#include <set>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/manifest/content.h"
#include "core/planner/planner.h"
#include "core/render/settled.h"
#include "core/resolve/next_state.h"
#include "core/value/pointer.h"
#include "core/value/rewrite.h"

namespace chartplan::resolve {
namespace {

using planner::PreviousState;
using planner::Request;

void check_sides(const Request& base, const Request& head) {
  const auto require = [](bool holds, const char* complaint) {
    if (!holds) throw Error(ErrorCode::invalid_request, complaint);
  };
  for (const Request* side : {&base, &head}) {
    require(std::holds_alternative<planner::Offline>(side->against),
            "a base is compared with a head, and with no cluster, previous state or previous manifests");
    require(side->inputs.chart && side->needs_chart(),
            "the base and the head each need a chart, and nothing else to do");
    require(!side->post_renderer || !has_holes(base.inputs.values),
            "a post-renderer cannot run while a value of the base is unknown");
  }
  require(base.inputs.release.name == head.inputs.release.name &&
              base.inputs.release.namespace_name == head.inputs.release.namespace_name,
          "the base and the head must have the same name and namespace");
}

void add_marks(const render::Inputs& from, render::Inputs& to) {
  const auto add = [](const std::vector<std::string>& more, std::vector<std::string>& all) {
    for (const std::string& it : more) {
      if (std::ranges::count(all, it) == 0) all.push_back(it);
    }
  };
  add(from.secrecy.paths, to.secrecy.paths);
  add(from.secrecy.keys, to.secrecy.keys);
  to.values = mark_sensitive_at(to.values, pointers_to_secrets(from.values));
}

// Something of the right type in place of each unknown, or the chart's default where that is not empty. These only let
// the base draw its generated values, and reach no plan.
Value with_stand_ins(const Value& value, const Value& defaults) {
  if (!has_holes(value)) return value;
  const Nesting nesting;
  if (manifest::is_public_list(value)) {
    return rewrite_items(value, [](std::size_t, const Value& item) { return with_stand_ins(item, {}); });
  }
  if (manifest::is_public_map(value)) {
    std::vector<Value::Entry> entries;
    for (const auto& [key, child] : value.map())
      entries.push_back({key, with_stand_ins(child, defaults[key.string()])});
    return Value::of_map(std::move(entries));
  }
  if (!defaults.is_nil() && manifest::reveal_scalar(defaults) != "") return mark_sensitive(defaults);
  switch (eventual_kind(value)) {
    case Kind::boolean: return Value(false).with_sensitive();
    case Kind::floating: return Value::of_float(1).with_sensitive();
    case Kind::list: return Value::of_list();
    case Kind::map: return Value::of_map();
    default: return Value("unknown").with_sensitive();
  }
}

std::string state_of(const Request& request) {
  const SeparateSteps steps;
  const planner::Situation situation = survey(request);
  release::ClusterReads no_cluster(nullptr);
  planner::Proposal proposal = propose(situation, no_cluster, planner::Missing::generate);
  add_reasons(situation, no_cluster, proposal);
  return write_state(state_after(situation, no_cluster, proposal));
}

std::optional<std::string> state_if_it_renders(const Request& request) {
  try {
    return state_of(request);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return std::nullopt;
  }
}

std::string state_with_no_objects(const render::Inputs& inputs) {
  release::State state{.name = inputs.release.name,
                       .namespace_name = inputs.release.namespace_name,
                       .revision = 1,
                       .chart_version = inputs.chart->metadata.version,
                       .defaults = chart::defaults_of(*inputs.chart, *inputs.helm),
                       .values = inputs.values};
  for (const chart::CrdFile& file : render::crd_files(inputs))
    state.contents.crds.push_back({file.path, std::string(file.text())});
  const Pointers secrets = pointers_to_secrets(inputs.values);
  memory::Memory memory{.sensitive_values = {secrets.begin(), secrets.end()}};
  memory.chart_digest = concat("sha256:", inputs.chart->digest());
  state.memory = write_memory(memory);
  return write_state(state);
}

struct Deployed {
  PreviousState state;
  bool has_drawn = true;  // false if the chart refused the stand-ins
};

// The base is installed and then upgraded to itself, so that the head differs from it in nothing that every first
// upgrade changes. A chart that demands its passwords again cannot be, and both sides are then rendered as installs.
Deployed deploy(Request base) {
  const bool has_unknowns = has_holes(base.inputs.values);
  if (has_unknowns) {
    base.inputs.values = with_stand_ins(base.inputs.values, chart::defaults_of(*base.inputs.chart, *base.inputs.helm));
    base.inputs.skip_schema_validation = true;
  }
  const std::optional<std::string> installed = has_unknowns ? state_if_it_renders(base) : state_of(base);
  if (!installed)
    return {.state = {.json = state_with_no_objects(base.inputs), .keeps_revision = true}, .has_drawn = false};

  base.against = PreviousState{*installed};
  base.force_render = true;
  const std::optional<std::string> upgraded = state_if_it_renders(base);
  return {.state = {.json = upgraded.value_or(*installed), .keeps_revision = !upgraded}};
}

bool are_the_same(const render::Inputs& a, const render::Inputs& b) {
  return a.chart->digest() == b.chart->digest() && identical(a.values, b.values) && a.helm == b.helm &&
         a.capabilities.kube_version == b.capabilities.kube_version &&
         a.capabilities.api_versions == b.capabilities.api_versions;
}

// As the deployed revision was rendered, but with its unknowns open.
compare::OpenSide open_side_of(Request base, const PreviousState& deployed) {
  const SeparateSteps steps;
  base.against = PreviousState{.json = deployed.json, .keeps_revision = true};
  if (!deployed.keeps_revision) {
    base.inputs.release.revision = 2;
    base.inputs.release.is_upgrade = true;
  }
  base.inputs.hole_seed = 1;
  const planner::Situation situation = survey(base);
  release::ClusterReads no_cluster(nullptr);
  planner::Rendering rendering = planner::Desired(situation, no_cluster, planner::Missing::leave_hole).rendering();
  return {base.inputs.values, std::move(rendering.objects), rendering.complete};
}

Deployed old_side_of(Request base, const Request& head) {
  base.inputs.has_stopped_clock = true;
  base.force_render = base.redraw = false;
  base.rotate.clear();
  base.ignore.clear();
  try {
    Deployed deployed = deploy(base);
    if (has_holes(base.inputs.values)) {
      const bool is_the_head = are_the_same(base.inputs, head.inputs) && head.rotate.empty();
      deployed.state.open = std::make_shared<compare::OpenSide>(
          is_the_head ? compare::OpenSide{.values = base.inputs.values, .is_the_new_side = true}
                      : open_side_of(base, deployed.state));
    }
    return deployed;
  } catch (const Error& error) {
    throw error.within("in the base");
  }
}

// Memory knows an object by its name, so it takes a value in one that has none yet for new.
void forget_fates_in_nameless_objects(plan::Plan& plan) {
  std::set<std::string> names;
  const auto add = [&](const plan::Change& change) {
    if (has_holes(change.identity.name) && !change.before.is_nil()) names.insert(display(change.identity.name));
  };
  std::ranges::for_each(plan.changes, add);
  std::ranges::for_each(plan.hooks, add, &plan::Hook::change);
  std::erase_if(plan.generated, [&](const plan::Generated& value) {
    return std::ranges::any_of(value.landings, [&](const plan::ShownLanding& it) { return names.contains(it.name); });
  });
}

// No such revision is anywhere.
void forget_revision(plan::Plan& plan) {
  plan.release.revision = plan.release.deployed_revision = 0;
  plan.release.status = release::Status::unknown;
}

}  // namespace

plan::Plan compare_with_base(Request base, Request head) {
  check_sides(base, head);
  add_marks(base.inputs, head.inputs);
  add_marks(head.inputs, base.inputs);
  for (Request* side : {&base, &head}) {
    side->old_values = planner::OldValues::reset;
    side->today.reset();  // the base's certificates are made just now
  }
  const Deployed old_side = old_side_of(std::move(base), head);
  head.against = old_side.state;
  plan::Plan plan = make_plan(head);

  forget_revision(plan);
  std::erase_if(plan.warnings, [](const Notice& it) { return it.code == NoticeCode::not_recorded; });
  if (old_side.state.open) forget_fates_in_nameless_objects(plan);
  if (!old_side.has_drawn) plan.generated.clear();  // it would tell of each as new
  if (old_side.state.keeps_revision && plan.has_changes()) {
    plan.assumptions.push_back(
        {"the chart gives on an upgrade what it gives on an install; the base does not render as an upgrade with these "
         "values",
         {}});
  }
  return plan;
}

plan::Plan uninstall_base(Request base) {
  base.inputs.has_stopped_clock = true;
  const Deployed deployed = deploy(base);
  base.against = deployed.state;
  base.uninstall = true;
  plan::Plan plan = make_plan(base);
  forget_revision(plan);
  plan.complete = deployed.has_drawn && !has_holes(base.inputs.values);
  return plan;
}

}  // namespace chartplan::resolve
