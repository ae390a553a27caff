#include "core/memory/matching.h"

#include <algorithm>
#include <set>

#include "core/base/numbers.h"
#include "core/base/strings.h"

namespace chartplan::memory {
namespace {

// A position in a list is no identity: any item before it moves it.
std::set<Landing> named_places(const std::vector<Landing>& landings) {
  std::set<Landing> places;
  for (const Landing& landing : landings) {
    const auto is_position = [](std::string_view step) { return parse_uint(step).has_value(); };
    if (std::ranges::none_of(split(landing.pointer, "/"), is_position)) places.insert(landing);
  }
  return places;
}

// A call of this render, or a remembered draw.
struct Peer {
  std::set<Landing> places;
  std::string subject;
};

// The calls of one render, and the remembered draws, that differ only in their ordinals.
class Peers {
 public:
  void add_call(const render::DrawId& id, const std::vector<Landing>& landings) {
    calls_[id.ordinal] = {named_places(landings), id.subject};
  }
  void add_draw(const RememberedDraw& draw) {
    draws_[draw.id.ordinal] = {named_places(draw.landings), draw.id.subject};
  }

  // The new ordinal of each remembered draw.
  std::map<int, int> match(const manifest::Objects& objects) && {
    const bool are_as_many = calls_.size() == draws_.size();
    int spare = calls_.empty() ? 0 : calls_.rbegin()->first + 1;
    pair_by_own_place();
    pair_by_subject();
    pair_in_order([](const Peer& call, const Peer& draw) {
      const bool may_share_place = call.places.empty() || draw.places.empty() || overlap(call, draw);
      return may_share_place && (call.subject.empty() || draw.subject.empty());
    });
    // If none is found again, they were all renamed, and the values move along.
    const auto is_free = [&](const Peer& call, const Peer& draw) {
      return overlap(call, draw) ||
             std::ranges::none_of(draw.places, [&](const auto& place) { return reveal_at(objects, place) != nullptr; });
    };
    if (are_as_many && paired_.empty()) pair_in_order(is_free);
    for (const auto& left : draws_) paired_[left.first] = spare++;
    return std::move(paired_);
  }

 private:
  using ByOrdinal = std::map<int, Peer>;

  static bool overlap(const Peer& a, const Peer& b) {
    return std::ranges::any_of(a.places, [&](const auto& place) { return b.places.contains(place); });
  }

  static std::multimap<Landing, int> by_place(const ByOrdinal& peers) {
    std::multimap<Landing, int> holders;
    for (const auto& [ordinal, peer] : peers) {
      for (const Landing& place : peer.places) holders.emplace(place, ordinal);
    }
    return holders;
  }

  void pair(int draw, int call) {
    if (!draws_.contains(draw) || !calls_.contains(call)) return;
    paired_[draw] = call;
    draws_.erase(draw);
    calls_.erase(call);
  }

  // A field that several share, such as a file of users or a checksum, tells none of them apart.
  void pair_by_own_place() {
    const auto calls = by_place(calls_);
    const auto draws = by_place(draws_);
    for (auto call = calls.begin(); call != calls.end(); call = calls.upper_bound(call->first)) {
      const auto& [place, ordinal] = *call;
      if (calls.count(place) == 1 && draws.count(place) == 1) pair(draws.find(place)->second, ordinal);
    }
  }

  // The calls of one subject keep their order.
  void pair_by_subject() {
    std::multimap<std::string, int> holders;
    for (const auto& [ordinal, draw] : draws_) holders.emplace(draw.subject, ordinal);
    holders.erase("");
    for (const auto& [ordinal, call] : ByOrdinal(calls_)) {
      const auto holder = holders.lower_bound(call.subject);
      if (holder == holders.end() || holder->first != call.subject) continue;
      pair(holder->second, ordinal);
      holders.erase(holder);
    }
  }

  void pair_in_order(const auto& suits) {
    for (const auto& [ordinal, call] : ByOrdinal(calls_)) {
      const auto draw = draws_.find(ordinal);
      if (draw != draws_.end() && suits(call, draw->second)) pair(ordinal, ordinal);
    }
  }

  ByOrdinal calls_;
  ByOrdinal draws_;
  std::map<int, int> paired_;
};

render::DrawId with_ordinal(render::DrawId id, int ordinal) {
  id.ordinal = ordinal;
  return id;
}

}  // namespace

bool follow_landings(Remembered& remembered, const render::DrawTable& calls, const manifest::Objects& objects,
                     const Landings& landings) {
  std::map<render::DrawId, Peers> groups;
  for (const auto& used : calls) {
    groups[with_ordinal(used.first, 0)].add_call(used.first, landings.of(used.first));
  }
  for (const auto& [id, draw] : remembered) {
    if (const auto group = groups.find(with_ordinal(id, 0)); group != groups.end()) group->second.add_draw(draw);
  }
  Remembered moved;
  for (auto& [id, peers] : groups) {
    for (const auto& [from, to] : std::move(peers).match(objects)) {
      if (from == to) continue;
      auto draw = remembered.extract(with_ordinal(id, from));
      draw.key().ordinal = draw.mapped().id.ordinal = to;
      moved.insert(std::move(draw));
    }
  }
  const bool has_changed = !moved.empty();
  remembered.merge(moved);
  return has_changed;
}

}  // namespace chartplan::memory
