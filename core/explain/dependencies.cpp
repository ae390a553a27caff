#include "core/explain/dependencies.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/render/settled.h"
#include "core/usage/file_reads.h"
#include "core/value/pointer.h"

namespace chartplan::explain {
namespace {

using manifest::Object;
using Verdict = planner::Bearing::Kind;

UnknownType type_of(const Value& value) {
  if (value.is_bool()) return UnknownType::boolean;
  if (value.is_number()) return UnknownType::number;
  return eventual_kind(value) == Kind::string ? UnknownType::string_or_empty : UnknownType::any;
}

// Nothing here depends on the content of a secret, but for whether a branch finds it true.
std::vector<Value> alternatives_to(const Value& value) {
  if (value.is_bool()) return {!value.revealed().boolean()};
  if (value.is_number()) return {Value::of_float(0), Value::of_float(1), Value::of_float(7)};
  if (eventual_kind(value) == Kind::string && !(value.is_plain() && value.string().empty())) return {"", "other"};
  return {};
}

std::vector<const Object*> siblings_of(const Object& object, const manifest::Objects& among) {
  std::vector<const Object*> siblings;
  for (const Object& other : object.is_hook ? among.hooks : among.manifests) {
    if (other.source == object.source && manifest::same_content(other.identity.kind, object.identity.kind))
      siblings.push_back(&other);
  }
  return siblings;
}

// A value may rename the object. It is then the one in the same position among those of its file and kind.
const Object* counterpart_of(const Object& object, const manifest::Objects& real, const manifest::Objects& trial) {
  const std::vector<const Object*> ours = siblings_of(object, real);
  const std::vector<const Object*> theirs = siblings_of(object, trial);
  const auto same = std::ranges::find(theirs, object.key, &Object::key);
  if (object.key && same != theirs.end()) return *same;
  if (ours.size() != theirs.size()) return nullptr;
  const auto position = static_cast<std::size_t>(std::ranges::find(ours, &object) - ours.begin());
  return position < theirs.size() ? theirs[position] : nullptr;
}

manifest::Objects alone(Object object) {
  object.key.emplace();
  return {.manifests = {std::move(object)}};
}

}  // namespace

DependencySearch::DependencySearch(const Target& target, const planner::Situation& situation,
                                   release::ClusterReads& cluster, const planner::Rendering& desired)
    : target_(target),
      inputs_(situation.inputs),
      desired_(desired),
      trials_(situation, cluster, desired),
      file_{target.object->source},
      effective_(render::effective_values(inputs_)) {}

void DependencySearch::run(std::vector<Found>& found) {
  // Another file may write what this one reads.
  trials_.narrow_to(&file_);
  const bool stands_alone = try_values(inputs_.values).value_or(Result()).is_same;
  if (!stands_alone) trials_.narrow_to(nullptr);
  std::vector<chart::Path> candidates = usage::values_read_by(inputs_, stands_alone ? &file_ : nullptr, effective_);
  // A subchart has a copy of each global.
  std::erase_if(candidates, [&](const chart::Path& path) {
    const auto global = std::ranges::find(path, "global", &chart::Step::key);
    if (global == path.begin() || global == path.end()) return false;
    return current(path).is_nil() || !current({global, path.end()}).is_nil();
  });
  constexpr std::size_t group_size = 8;  // many more would blur every field
  for (std::size_t i = 0; i < candidates.size(); i += group_size)
    search(std::span(candidates).subspan(i, std::min(group_size, candidates.size() - i)), found);
}

void DependencySearch::search(std::span<const chart::Path> candidates, std::vector<Found>& found) {
  const Result unknown = try_values(with_unknown(candidates)).value_or(Result());
  if (unknown.is_same) return;
  if (candidates.size() > 1) {
    search(candidates.first(candidates.size() / 2), found);
    search(candidates.subspan(candidates.size() / 2), found);
    return;
  }
  Found dependency{candidates.front(), current(candidates.front())};
  bool depends = unknown.waits;
  for (const Value& other : alternatives_to(dependency.value)) {
    const std::optional<Result> with_other = try_values(with(inputs_.values, dependency.path, other));
    if (!with_other || with_other->is_same) continue;
    // Of a value that is written into the field, it is no news that the field goes without it.
    dependency.is_switch =
        with_other->lacks_field && (!depends || dependency.value.is_bool()) && !shows(dependency.value);
    depends = true;
    break;
  }
  if (!depends) return;
  if (!may_be_shown(dependency)) dependency.value = mark_sensitive(dependency.value);
  found.push_back(std::move(dependency));
}

std::optional<DependencySearch::Result> DependencySearch::try_values(const Value& values) {
  render::Inputs inputs = inputs_;
  inputs.values = values;
  const std::optional<planner::Trial> trial = trials_.run(std::move(inputs));
  if (!trial) return std::nullopt;
  const Object* counterpart = counterpart_of(*target_.object, desired_.objects, trial->objects);
  if (counterpart == nullptr) return Result();

  planner::Contrast contrast(alone(*target_.object), alone(*counterpart));
  const planner::Bearing bearing = contrast.on_field({}, {.path = target_.path});
  const auto is_lacked = [&](const manifest::FieldChange* it) {
    return it->edit == manifest::Edit::add && it->path.size() == target_.path.size();
  };
  const bool may_go = counterpart->conditional && counterpart->decided_by != target_.object->decided_by;
  return Result{.is_same = bearing.kind == Verdict::none && !may_go,
                .waits = bearing.kind == Verdict::differs && !bearing.waits_for.empty(),
                .lacks_field = bearing.kind == Verdict::unclear || std::ranges::any_of(bearing.differences, is_lacked)};
}

bool DependencySearch::shows(const Value& value) const {
  return value.is_plain() && value.is_string() && contains(display(target_.value), display(value));
}

// A value that nobody marked is a secret all the same if it goes into a Secret.
bool DependencySearch::may_be_shown(const Found& dependency) {
  const Value& value = dependency.value;
  if (!value.is_plain() || value.is_nil() || value.is_bool() || manifest::is_collection(value)) return true;
  if (reveal_at(inputs_.values, chart::pointer_of(dependency.path)) == nullptr) return true;  // the chart shows it
  if (display(value).empty() || (!has_secrets(target_.value) && display(target_.value) == display(value))) return true;
  planner::Trials whole = trials_;
  whole.narrow_to(nullptr);
  render::Inputs inputs = inputs_;
  inputs.values = with_unknown({&dependency.path, 1});
  const std::optional<planner::Trial> trial = whole.run(std::move(inputs));
  const auto holds_it = [&](const Object& object) {
    const std::string_view kind = manifest::public_string(object.identity.kind);
    const auto is_it = [&](const Source& source) { return source.name == chart::spell(dependency.path); };
    return (kind.empty() || kind == "Secret") &&
           std::ranges::any_of(sources_of(manifest::field_of(object.value, "data")), is_it);
  };
  return trial && std::ranges::none_of(trial->objects.manifests, holds_it) &&
         std::ranges::none_of(trial->objects.hooks, holds_it);
}

Value DependencySearch::current(const chart::Path& path) const {
  const Value* value = reveal_at(effective_, chart::pointer_of(path));
  return value != nullptr ? *value : Value();
}

// A list replaces the chart's default whole, so all its other items come along.
Value DependencySearch::with(const Value& values, const chart::Path& path, Value value) const {
  const chart::Path list(path.begin(),
                         std::ranges::find_if(path, [](const chart::Step& it) { return it.index.has_value(); }));
  if (list.size() == path.size()) return planner::with_value_at(values, path, value);
  const Value* given = planner::value_at(values, list);
  const Value holder = Value::of_map({{"list", given != nullptr ? *given : current(list)}});
  chart::Path inside{{"list"}};
  inside.insert(inside.end(), path.begin() + std::ssize(list), path.end());
  chart::assign(holder.map(), {std::move(inside), std::move(value)});
  return planner::with_value_at(values, list, holder["list"]);
}

Value DependencySearch::with_unknown(std::span<const chart::Path> paths) const {
  Value values = inputs_.values;
  for (const chart::Path& path : paths) {
    const Value hole = make_unknown({Source::Kind::input, chart::spell(path)}, type_of(current(path)));
    values = with(values, path, derive_unknown("another", {&hole, 1}, type_of(current(path))));
  }
  return values;
}

}  // namespace chartplan::explain
