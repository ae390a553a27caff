#include "core/manifest/path_index.h"

#include <algorithm>

namespace chartplan::manifest {

void PathIndex::add(std::span<const Step> path, std::size_t number) {
  PathIndex* rest = this;
  for (const Step& step : path) {
    auto& branch = *rest->branches_.try_emplace(step).first;
    if (branch.second == nullptr) {
      branch.second = std::make_unique<PathIndex>();
      if (step.index) rest->by_index_.emplace(*step.index, &branch);
      if (step.index && !step.key.empty()) rest->by_label_.emplace(branch.first.label, &branch);
    }
    rest = branch.second.get();
  }
  rest->numbers_.push_back(number);
}

bool PathIndex::any_overlapping(std::span<const Step> path, const std::function<bool(std::size_t)>& is_sought) const {
  if (std::ranges::any_of(numbers_, is_sought)) return true;
  const auto is_down = [&](const Branches::value_type& branch) {
    return branch.second->any_overlapping(path.subspan(path.empty() ? 0 : 1), is_sought);
  };
  if (path.empty()) return std::ranges::any_of(branches_, is_down);
  const Step& step = path.front();
  if (!step.index) {
    const auto branch = branches_.find(step);
    return branch != branches_.end() && is_down(*branch);
  }
  const auto is_among = [&](const auto& range, bool has_its_index) {
    return std::any_of(range.first, range.second, [&](const auto& entry) {
      const Step& other = entry.second->first;
      return (other.index == step.index) == has_its_index && is_same_place(step, other) && is_down(*entry.second);
    });
  };
  return is_among(by_index_.equal_range(*step.index), true) || is_among(by_label_.equal_range(step.label), false);
}

}  // namespace chartplan::manifest
