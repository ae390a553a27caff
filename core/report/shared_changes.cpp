#include "core/report/shared_changes.h"

#include <algorithm>
#include <map>

#include "core/base/strings.h"
#include "core/yaml/yaml.h"

namespace chartplan::report {
namespace {

constexpr std::size_t fewest_sharers = 3;

// Equal for the same change, with the same causes, at the same place of two objects.
std::string likeness_of(const plan::FieldChange& field) {
  std::vector<Value> parts = {Value::of_int(static_cast<int>(field.edit)), describe(field.path), field.before,
                              field.after};
  for (const Source& source : field.because) parts.emplace_back(concat(static_cast<int>(source.kind), source.name));
  return yaml::write_json(Value::of_list(std::move(parts)));
}

}  // namespace

SharedChanges::SharedChanges(const Objects& objects, const Stays& stays) {
  // Objects go by their positions, so that no order depends on an address.
  using Sharers = std::vector<std::size_t>;
  std::map<std::string, Sharers> sharers_by_likeness;
  struct Candidate {
    std::size_t object;
    const plan::FieldChange* field;
    const Sharers* sharers;
  };
  std::vector<Candidate> candidates;
  for (std::size_t object = 0; object < objects.size(); ++object) {
    for (const plan::FieldChange& field : objects[object]->fields) {
      if (marks_of(field.before).any() || marks_of(field.after).any() || stays(*objects[object], field)) continue;
      Sharers& sharers = sharers_by_likeness[likeness_of(field)];
      if (!sharers.empty() && sharers.back() == object) continue;
      sharers.push_back(object);
      candidates.push_back({object, &field, &sharers});
    }
  }

  std::map<Sharers, std::size_t> positions;
  for (const auto& [object, field, sharers] : candidates) {
    if (sharers->size() < fewest_sharers) continue;
    shared_.insert(field);
    if (object != sharers->front()) continue;
    const auto [position, is_new] = positions.emplace(*sharers, groups_.size());
    if (is_new) {
      groups_.emplace_back();
      for (const std::size_t sharer : *sharers) groups_.back().objects.push_back(objects[sharer]);
    }
    groups_[position->second].fields.push_back(field);
  }
  std::ranges::stable_sort(groups_, std::greater(), [](const Group& group) { return group.objects.size(); });
}

}  // namespace chartplan::report
