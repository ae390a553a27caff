#include "core/planner/why/contrast.h"

#include <algorithm>
#include <iterator>

#include "core/base/budget.h"
#include "core/manifest/content.h"

namespace chartplan::planner {
namespace {

using manifest::Edit;
using manifest::FieldChange;

// Whether it removes a list item that has no name.
bool loses_item(const FieldChange& change) {
  const manifest::Path& path = change.path;
  return change.edit == Edit::remove && !path.empty() && path.back().index && path.back().key.empty();
}

// The index of a removed item counts in a list that the other change does not have, so its content must tell.
bool are_at_one_place(const FieldChange& a, const FieldChange& b) {
  const FieldChange& shorter =
      a.path.size() < b.path.size() || (a.path.size() == b.path.size() && loses_item(a)) ? a : b;
  if (!loses_item(shorter)) return overlaps(a.path, b.path);
  return loses_item(a) && loses_item(b) && a.path.size() == b.path.size() &&
         overlaps({a.path.begin(), a.path.end() - 1}, b.path) && manifest::same_content(a.before, b.before);
}

void append_sources(std::vector<Source>& all, const std::vector<Source>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

}  // namespace

Contrast::Index::Index(std::span<const FieldChange> differences) : by_path_(differences) {
  for (const FieldChange& difference : differences) {
    if (loses_item(difference)) lost_items_.emplace(display(reveal(difference.before)), &difference);
  }
}

std::vector<const FieldChange*> Contrast::Index::near(const FieldChange& field) const {
  std::vector<const FieldChange*> found = by_path_.overlapping(field.path);
  if (loses_item(field)) {
    const auto [first, last] = lost_items_.equal_range(display(reveal(field.before)));
    std::transform(first, last, std::back_inserter(found), [](const auto& item) { return item.second; });
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
  }
  spend_steps(found.size() / 4);
  return found;
}

Contrast::Contrast(const manifest::Objects& baseline, const manifest::Objects& trial) {
  for (const auto* role : {&baseline.manifests, &baseline.hooks}) {
    for (const manifest::Object& object : *role) {
      if (object.key) objects_[{*object.key, role == &baseline.hooks}].baseline = object;
    }
  }
  for (const auto* role : {&trial.manifests, &trial.hooks}) {
    for (const manifest::Object& object : *role) {
      const manifest::Identity& id = object.identity;
      if (object.key) {
        objects_[{*object.key, role == &trial.hooks}].trial = object;
      } else {
        append_sources(nameless_, sources_of(Value::of_list({id.api_version, id.kind, id.namespace_, id.name})));
        nameless_files_.insert(object.source);
      }
    }
  }
}

const std::vector<FieldChange>& Contrast::differences_in(Sides& sides) {
  if (sides.differences) return *sides.differences;
  std::vector<FieldChange>& differences = sides.differences.emplace();
  if (!sides.trial || !sides.baseline) return differences;
  const Value& before = sides.trial->value;
  const Value& after = sides.baseline->value;
  if (identical(before, after)) return differences;
  differences = before.is_map() && after.is_map() ? manifest::diff(before, after)
                                                  : std::vector<FieldChange>{{.before = before, .after = after}};
  // A diff takes every hole for a change.
  std::erase_if(differences,
                [](const FieldChange& it) { return it.edit == Edit::change && identical(it.before, it.after); });
  return differences;
}

Bearing Contrast::on_presence(const ObjectRole& object, const std::string& file) const {
  const auto found = objects_.find(object);
  const Sides neither;
  const Sides& sides = found != objects_.end() ? found->second : neither;
  if (!sides.trial && nameless_files_.contains(file)) return {.kind = Bearing::Kind::unclear, .waits_for = nameless_};
  if (sides.trial && sides.trial->conditional)
    return {.kind = Bearing::Kind::unclear, .waits_for = sides.trial->decided_by};
  return {sides.trial.has_value() == sides.baseline.has_value() ? Bearing::Kind::none : Bearing::Kind::differs};
}

Bearing Contrast::on_field(const ObjectRole& object, const FieldChange& field) {
  const auto found = objects_.find(object);
  if (found == objects_.end() || !found->second.trial || !found->second.baseline) return {Bearing::Kind::unclear};
  Bearing bearing;
  const std::vector<FieldChange>& differences = differences_in(found->second);
  std::optional<Index>& index = found->second.index;
  if (!index) index.emplace(differences);
  for (const FieldChange* difference : index->near(field)) {
    if (!are_at_one_place(*difference, field)) continue;
    const bool is_around = difference->path.size() < field.path.size();
    bearing.kind = std::max(bearing.kind, is_around ? Bearing::Kind::unclear : Bearing::Kind::differs);
    if (!is_around) bearing.differences.push_back(difference);
    append_sources(bearing.waits_for, sources_of(difference->before));
  }
  return bearing;
}

bool Contrast::alters_a_secret() {
  const auto is_of_data = [](const FieldChange& it) { return it.path.empty() || it.path.front().key != "metadata"; };
  return !nameless_.empty() || std::ranges::any_of(objects_, [&](auto& entry) {
    Sides& sides = entry.second;
    return entry.first.key.kind == "Secret" &&
           (!sides.baseline || !sides.trial || std::ranges::any_of(differences_in(sides), is_of_data));
  });
}

bool Contrast::is_alike_in(const render::FileSet* files) {
  return std::ranges::all_of(objects_, [&](auto& entry) {
    Sides& sides = entry.second;
    if (sides.baseline && files != nullptr && !files->contains(sides.baseline->source)) return true;
    return sides.baseline && sides.trial && sides.baseline->conditional == sides.trial->conditional &&
           differences_in(sides).empty();
  });
}

}  // namespace chartplan::planner
