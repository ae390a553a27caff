#include "core/helmfile/selection.h"

#include <algorithm>
#include <map>

#include "core/base/budget.h"
#include "core/base/remedy.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/values/tables.h"
#include "core/value/marks.h"

namespace chartplan::helmfile {
namespace {

bool is_turned_on(const Release& release, const Value& values) {
  const Node& field = release.fields["condition"];
  const std::string path = field.text();
  if (path.empty()) return true;
  const std::vector<std::string_view> keys = split(path, ".");
  if (keys.back() != "enabled") field.refuse("must end in `enabled`");
  Value reached = values;
  for (const std::string_view& key : keys) {
    const Value table = chart::opened(reached.revealed().value());
    if (!table.is_map())
      field.refuse(concat("the state values have no map at ", join(std::span(keys.data(), &key), ".")));
    reached = chart::entry_of(table.map(), key).value_or(Value());
  }
  if (chart::may_become(reached, Kind::boolean)) field.refuse(not_known_yet(reached));
  return reached.is_bool() && reached.revealed().boolean();
}

// By id. Of releases that share one, the selected one stands for all.
std::map<std::string, std::size_t> index_by_id(const std::vector<Release>& releases,
                                               const std::vector<bool>& selected) {
  std::map<std::string, std::size_t> index;
  for (std::size_t i = 0; i < releases.size(); ++i) {
    const auto [found, is_new] = index.try_emplace(releases[i].id(), i);
    if (is_new || !selected[i]) continue;
    if (selected[found->second])
      releases[i].fields.refuse(concat("there are two releases ", found->first, "; rename or remove one"));
    found->second = i;
  }
  return index;
}

}  // namespace

Selector::Selector(std::string_view text, const Place& place) {
  const auto is_word = [](char c) { return is_alnum(c) || contains("_./+-", {&c, 1}); };
  for (std::string_view part : split(text, ",")) {
    const std::string key(take_while(part, is_word));
    const bool wants_equal = !take_prefix(part, "!");
    if (key.empty() || !take_prefix(part, "=") || part.empty() || !std::ranges::all_of(part, is_word)) {
      place.refuse(concat("the selector `", text, "` is not of the form key=value,key!=value"));
    }
    tests_.push_back({key, std::string(part), wants_equal});
  }
}

bool Selector::matches(const Release& release) const {
  return std::ranges::all_of(tests_, [&](const Test& test) {
    const auto found = release.labels.find(test.key);
    const Value label = found != release.labels.end() ? reveal(found->second) : Value();
    if (has_holes(label)) release.fields["labels"][test.key].refuse(not_known_yet(label));
    return (label.string_or() == test.value) == test.wants_equal;
  });
}

bool Selector::contradicts(const Selector& other) const {
  return std::ranges::any_of(tests_, [&](const Test& ours) {
    return std::ranges::any_of(other.tests_, [&](const Test& theirs) {
      return ours.wants_equal && theirs.wants_equal && ours.key == theirs.key && ours.value != theirs.value;
    });
  });
}

std::vector<bool> select(const State& state, const std::vector<Release>& releases,
                         const std::vector<Selector>& selectors, UnselectedNeeds unselected_needs) {
  std::vector<bool> selected;
  std::vector<std::size_t> pending;
  for (const Release& release : releases) {
    const auto matches = [&](const Selector& selector) { return selector.matches(release); };
    const bool is_selected =
        is_turned_on(release, state.values) && (selectors.empty() || std::ranges::any_of(selectors, matches));
    if (is_selected) pending.push_back(selected.size());
    selected.push_back(is_selected);
  }
  const std::map<std::string, std::size_t> index = index_by_id(releases, selected);
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const Release& release = releases[pending[next]];
    for (std::size_t i = 0; i < release.needs.size(); ++i) {
      const std::string& id = release.needs[i];
      const Node& entry = release.fields["needs"].items()[i];
      const auto found = index.find(id);
      if (found == index.end())
        entry.refuse(concat("this helmfile has no release ", id, "; write a need as [[CONTEXT/]NAMESPACE/]NAME"));
      if (selected[found->second] || unselected_needs == UnselectedNeeds::skip) continue;
      if (unselected_needs == UnselectedNeeds::refuse) {
        throw entry.place().error(concat(id, " is not selected")).advising(Remedy::include_needs);
      }
      selected[found->second] = true;
      pending.push_back(found->second);
    }
  }
  return selected;
}

}  // namespace chartplan::helmfile
