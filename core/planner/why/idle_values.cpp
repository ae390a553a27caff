#include "core/planner/why/idle_values.h"

#include <algorithm>

#include "core/manifest/content.h"
#include "core/planner/why/trials.h"

namespace chartplan::planner {
namespace {

class IdleValues {
 public:
  IdleValues(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired)
      : inputs_(situation.inputs), trials_(situation, cluster, desired) {
    const bool is_like_a_trial =
        desired.draws.missing == render::Draws::Missing::leave_hole || desired.draws.used.empty();
    baseline_ = is_like_a_trial && !situation.request.post_renderer ? Trial{desired.objects, desired.notes}
                                                                    : trials_.run(inputs_);
  }

  void find_among(std::span<const chart::Path> suspects, std::vector<chart::Path>& idle) {
    if (!baseline_ || trials_left_ == 0) return;
    --trials_left_;
    if (changes_nothing(suspects)) {
      idle.insert(idle.end(), suspects.begin(), suspects.end());
    } else if (suspects.size() > 1) {
      find_among(suspects.first(suspects.size() / 2), idle);
      find_among(suspects.subspan(suspects.size() / 2), idle);
    }
  }

 private:
  // A key may keep its map from being empty, which is no use of it. So another takes its place.
  bool changes_nothing(std::span<const chart::Path> suspects) {
    render::Inputs inputs = inputs_;
    for (const chart::Path& suspect : suspects) {
      chart::Path other = suspect;
      other.back().key += "~";
      inputs.values = with_value_at(with_value_at(inputs.values, other, ""), suspect, std::nullopt);
    }
    const std::optional<Trial> trial = trials_.run(std::move(inputs));
    const auto are_alike = [](const manifest::Object& a, const manifest::Object& b) {
      return a.conditional == b.conditional && identical(reveal(a.value), reveal(b.value));
    };
    const Trial& real = baseline_.value();
    return trial && identical(reveal(trial->notes), reveal(real.notes)) &&
           std::ranges::equal(trial->objects.manifests, real.objects.manifests, are_alike) &&
           std::ranges::equal(trial->objects.hooks, real.objects.hooks, are_alike);
  }

  const render::Inputs& inputs_;
  Trials trials_;
  std::optional<Trial> baseline_;
  int trials_left_ = 24;
};

}  // namespace

std::vector<chart::Path> idle_among(std::span<const chart::Path> suspects, const Situation& situation,
                                    release::ClusterReads& cluster, const Rendering& desired) {
  std::vector<chart::Path> idle;
  if (!suspects.empty()) IdleValues(situation, cluster, desired).find_among(suspects, idle);
  return idle;
}

}  // namespace chartplan::planner
