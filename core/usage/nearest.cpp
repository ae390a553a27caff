#include "core/usage/nearest.h"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/budget.h"
#include "core/base/nearest.h"
#include "core/base/strings.h"

namespace chartplan::usage {
namespace {

// As with `replicas` and `replicaCount`, or `pullPolicy` and `imagePullPolicy`.
bool share_a_stem(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  if (a.ends_with('s') && !b.ends_with('s')) a.remove_suffix(1);
  return a.size() >= 5 && 2 * a.size() >= b.size() && (b.starts_with(a) || b.ends_with(a));
}

class PlaceSearch {
 public:
  explicit PlaceSearch(const chart::Path& wanted) : wanted_(wanted) {}

  void visit(const Place& place, const Value& outer_defaults) {
    const Nesting nesting;
    const Value& defaults = place.chart != nullptr ? place.chart->defaults : outer_defaults;
    if (place.is_read_whole) visit_defaults(defaults, &place);
    for (const auto& [key, child] : place.named) {
      enter(key);
      visit(*child, defaults[key]);
      here_.pop_back();
    }
  }

  chart::Path best() const { return is_tied_ ? chart::Path() : best_; }

 private:
  // No template names the keys of a map that is passed on whole.
  void visit_defaults(const Value& defaults, const Place* named_by = nullptr) {
    if (!defaults.is_map()) return;
    const Nesting nesting;
    for (const auto& [key, child] : defaults.map()) {
      if (named_by != nullptr && named_by->named.contains(key.string())) continue;
      enter(key.string());
      visit_defaults(child);
      here_.pop_back();
    }
  }

  void enter(std::string_view key) {
    here_.push_back({std::string(key)});
    if (key == wanted_.back().key) weigh();
  }

  void weigh() {
    const auto is_here = [&](const chart::Step& step) {
      return std::ranges::find(here_, step.key, &chart::Step::key) != here_.end();
    };
    const auto shared = std::ranges::count_if(wanted_, is_here);
    if (shared < std::min<std::ptrdiff_t>(2, std::min(std::ssize(wanted_), std::ssize(here_)))) return;
    const std::pair score(shared, -std::ssize(here_));
    is_tied_ = score > score_ ? false : is_tied_ || score == score_;
    if (score > score_) std::tie(best_, score_) = std::tie(here_, score);
  }

  const chart::Path& wanted_;
  chart::Path here_;
  chart::Path best_;
  std::pair<std::ptrdiff_t, std::ptrdiff_t> score_{0, 0};
  bool is_tied_ = false;
};

}  // namespace

std::optional<std::string_view> nearest_key(std::string_view key, const std::set<std::string_view>& known) {
  const std::string given = ascii_lower(key);
  std::optional<std::string_view> nearest;
  std::size_t least = SIZE_MAX;
  for (const std::string_view candidate : known) {
    if (candidate == key) continue;
    const std::string name = ascii_lower(candidate);
    spend_steps(1 + given.size() * name.size() / 16);
    const std::size_t distance = edit_distance(given, name);
    const bool is_near = distance <= std::max(given.size(), name.size()) / 4 + (given.size() == 3 ? 1 : 0);
    if (distance >= least || (!is_near && !share_a_stem(given, name))) continue;
    nearest = candidate;
    least = distance;
  }
  return nearest;
}

chart::Path nearest_place(const chart::Path& path, const Place& root) {
  PlaceSearch search(path);
  search.visit(root, {});
  return search.best();
}

}  // namespace chartplan::usage
