#include "core/plan/draws/matching.h"

#include <algorithm>
#include <set>

#include "core/base/numbers.h"
#include "core/base/strings.h"

namespace chartplan::plan {
namespace {

// A position in a list is no identity: any item before it moves it.
std::set<release::Landing> named_places(const std::vector<release::Landing>& landings) {
  std::set<release::Landing> places;
  for (const release::Landing& landing : landings) {
    const auto is_position = [](std::string_view step) { return parse_uint(step).has_value(); };
    if (std::ranges::none_of(split(landing.pointer, "/"), is_position)) places.insert(landing);
  }
  return places;
}

// The calls of one render, and the remembered draws, that differ only in their ordinals.
class Peers {
 public:
  void add_call(int ordinal, const std::vector<release::Landing>& landings) {
    calls_[ordinal] = named_places(landings);
  }
  void add_draw(int ordinal, const std::vector<release::Landing>& landings) {
    draws_[ordinal] = named_places(landings);
  }

  // The new ordinal of each remembered draw.
  std::map<int, int> match(const Objects& objects) && {
    const bool are_as_many = calls_.size() == draws_.size();
    int spare = calls_.empty() ? 0 : calls_.rbegin()->first + 1;
    pair_in_order([](const Places& call, const Places& draw) { return overlap(call, draw); });
    pair_by_place();
    // If the fields of all of them are gone, they were renamed, and the values move along.
    const auto is_gone = [&](const Places& draw) {
      return std::ranges::none_of(draw, [&](const auto& landing) { return value_at(objects, landing) != nullptr; });
    };
    const bool may_be_renamed = are_as_many && paired_.empty();
    pair_in_order([&](const Places& call, const Places& draw) {
      return call.empty() || draw.empty() || (may_be_renamed && is_gone(draw));
    });
    for (const auto& left : draws_) paired_[left.first] = spare++;
    return std::move(paired_);
  }

 private:
  using Places = std::set<release::Landing>;

  static bool overlap(const Places& a, const Places& b) {
    return std::ranges::any_of(a, [&](const auto& place) { return b.contains(place); });
  }

  void pair(int draw, int call) {
    paired_[draw] = call;
    draws_.erase(draw);
    calls_.erase(call);
  }

  void pair_in_order(const auto& suits) {
    for (const auto& [ordinal, places] : std::map(calls_)) {
      const auto draw = draws_.find(ordinal);
      if (draw != draws_.end() && suits(places, draw->second)) pair(ordinal, ordinal);
    }
  }

  void pair_by_place() {
    std::map<release::Landing, int> holders;
    for (const auto& [ordinal, places] : draws_) {
      for (const release::Landing& place : places) holders.emplace(place, ordinal);
    }
    for (const auto& [ordinal, places] : std::map(calls_)) {
      for (const release::Landing& place : places) {
        const auto holder = holders.find(place);
        if (holder == holders.end() || !draws_.contains(holder->second)) continue;
        pair(holder->second, ordinal);
        break;
      }
    }
  }

  std::map<int, Places> calls_;
  std::map<int, Places> draws_;
  std::map<int, int> paired_;
};

render::DrawId with_ordinal(render::DrawId id, int ordinal) {
  id.ordinal = ordinal;
  return id;
}

}  // namespace

bool follow_landings(Remembered& remembered, const Rendering& rendering, const Landings& landings) {
  std::map<render::DrawId, Peers> groups;
  for (const auto& used : rendering.draws) {
    groups[with_ordinal(used.first, 0)].add_call(used.first.ordinal, landings_of(landings, used.first.label()));
  }
  for (const auto& [id, draw] : remembered) {
    if (const auto group = groups.find(with_ordinal(id, 0)); group != groups.end())
      group->second.add_draw(id.ordinal, draw.landings);
  }
  Remembered moved;
  for (auto& [id, peers] : groups) {
    for (const auto& [from, to] : std::move(peers).match(rendering.objects)) {
      if (from == to) continue;
      auto draw = remembered.extract(with_ordinal(id, from));
      draw.key().ordinal = draw.mapped().ordinal = to;
      moved.insert(std::move(draw));
    }
  }
  const bool has_changed = !moved.empty();
  remembered.merge(moved);
  return has_changed;
}

}  // namespace chartplan::plan
