#include "core/memory/matching.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/base/strings.h"

namespace chartplan::memory {
namespace {

// A call or a draw.
struct Peer {
  const render::DrawId* id;
  std::vector<const Landing*> landings;
  const RememberedDraw* draw = nullptr;
  std::size_t index;
  bool is_matched = false;
};

// A checksum says nothing of whose a value is, unless the value is there for nothing else.
std::vector<const Landing*> telling(const std::vector<Landing>& landings) {
  const bool has_others = !std::ranges::all_of(landings, is_pod_annotation);
  std::vector<const Landing*> kept;
  for (const Landing& landing : landings) {
    if (!has_others || !is_pod_annotation(landing)) kept.push_back(&landing);
  }
  return kept;
}

std::string without_digits(std::string text) {
  std::erase_if(text, is_digit);
  return text;
}

std::string text_of(const Place& place) {
  return concat(place.object.namespace_name, '/', place.object.name, place.field);
}

// Peers are compared within a key. The parts that a round does not go by are empty.
struct Key {
  Place place = {};
  SharedString subject = {};
  std::string detail = {};
  std::string function = {};  // with the arguments

  auto operator<=>(const Key&) const = default;
};

class Matcher {
 public:
  Matcher(std::span<const Call> calls, std::span<const RememberedDraw* const> draws, const Setting& setting)
      : before_(setting.before), after_(setting.after), edits_(setting.edits), settled_(setting.settled) {
    for (const Call& call : calls) calls_.push_back({&call.id, telling(call.landings), nullptr, calls_.size()});
    for (const RememberedDraw* draw : draws)
      draws_.push_back({&draw->id, telling(draw->landings), draw, draws_.size()});
    for (auto* peers : {&calls_, &draws_}) {
      std::ranges::stable_sort(
          *peers, {}, [](const Peer& peer) { return std::tie(peer.id->file, peer.id->origin, peer.id->ordinal); });
    }
    for (const Peer& call : calls_) {
      for (const Landing* landing : call.landings) ++crowds_[landing->place].first;
    }
    for (const Peer& draw : draws_) {
      for (const Landing* landing : draw.landings) ++crowds_[landing->place].second;
    }
  }

  std::vector<Match> run() && {
    match_in_place();
    match_moved(/*has_subject=*/true);
    match_under_another_subject();
    match_moved(/*has_subject=*/false);
    match_by_identity();
    return std::move(matches_);
  }

 private:
  enum class Among : std::uint8_t { one_each, as_many };  // the latter go by their order

  struct Candidate {
    Peer* peer;
    const Landing* landing;  // null for a peer that has none
  };

  void match_by(Among among, const auto& key_of, const auto& suits) {
    std::map<Key, std::pair<std::vector<Candidate>, std::vector<Candidate>>> groups;
    const auto add = [&](Peer& peer, const Landing* landing) {
      Key key = key_of(peer, landing);
      key.function = concat(peer.id->function, peer.id->arguments);
      auto& group = groups[std::move(key)];
      std::vector<Candidate>& side = peer.draw == nullptr ? group.first : group.second;
      if (side.empty() || side.back().peer != &peer) side.push_back({&peer, landing});
    };
    for (auto* peers : {&calls_, &draws_}) {
      for (Peer& peer : *peers) {
        if (peer.is_matched) continue;
        if (peer.landings.empty()) add(peer, nullptr);
        for (const Landing* landing : peer.landings) add(peer, landing);
      }
    }
    for (auto& [key, group] : groups) match_group(among, group.first, group.second, suits);
  }

  void match_group(Among among, std::vector<Candidate>& calls, std::vector<Candidate>& draws, const auto& suits) {
    for (auto* side : {&calls, &draws}) std::erase_if(*side, [](const Candidate& it) { return it.peer->is_matched; });
    if (calls.size() != draws.size() || (among == Among::one_each && calls.size() > 1)) return;
    for (std::size_t i = 0; i < calls.size(); ++i) {
      if (!suits(calls[i], draws[i])) continue;
      calls[i].peer->is_matched = draws[i].peer->is_matched = true;
      matches_.push_back({calls[i].peer->index, draws[i].peer->index});
    }
  }

  static Place place_of(const Landing* landing) { return landing != nullptr ? landing->place : Place(); }
  static bool both_land(const Candidate& call, const Candidate& draw) {
    return call.landing != nullptr && draw.landing != nullptr;
  }
  bool is_alone_in(const Place& place) const {
    return crowds_.at(place) == std::pair(1, 1) && !settled_.contains(place);
  }

  void match_in_place() {
    const auto by_subject = [](const Peer& peer, const Landing* it) { return Key{place_of(it), peer.id->subject}; };
    const auto by_lead = [](const Peer& peer, const Landing* it) {
      return Key{place_of(it), peer.id->subject, it != nullptr ? it->lead : ""};
    };
    const auto has_no_other_lead = [&](const Candidate& call, const Candidate& draw) {
      return both_land(call, draw) && (call.landing->lead.empty() || draw.landing->lead.empty() ||
                                       !call.peer->id->subject.empty() || is_alone_in(call.landing->place));
    };
    // What lands wherever another does is alone there once that one is matched, as a certificate's key is after its
    // authority's.
    for (const Among among : {Among::one_each, Among::one_each, Among::as_many}) {
      match_by(among, by_lead, both_land);
      match_by(among, by_subject, has_no_other_lead);
    }
  }

  // The chart has put a loop around a call, or taken one away, or changed what it loops over.
  void match_under_another_subject() {
    const auto has_lost_or_gained_one = [](const Candidate& call, const Candidate& draw) {
      return call.peer->id->subject.empty() || draw.peer->id->subject.empty();
    };
    match_by(
        Among::one_each,
        [](const Peer&, const Landing* it) { return Key{place_of(it), "", it != nullptr ? it->lead : ""}; },
        [&](const Candidate& call, const Candidate& draw) {
          if (!both_land(call, draw)) return false;
          const Place& place = call.landing->place;
          if (has_lost_or_gained_one(call, draw)) return !call.landing->lead.empty() || is_alone_in(place);
          const auto is_the_value = [&](const Value& field) { return is_just(field, draw.peer->draw->value); };
          return (edits_.has_other_chart || !edits_.has_other_values) && is_alone_in(place) &&
                 !contains(place.field, "/-") && std::ranges::all_of(before_.at(place), is_the_value);
        });
  }

  bool is_renamed(const Place& from, const Place& to) const {
    if (!edits_.has_other_values) return true;
    const auto names_one = [&](const std::string& text) {
      return contains(text_of(from), text) != contains(text_of(to), text);
    };
    return edits_.has_other_chart && std::ranges::none_of(edits_.texts, names_one);
  }

  // A place that is numbered by its subject's position in a list may have gone to another subject.
  bool may_move(const Candidate& call, const Candidate& draw) const {
    if (!both_land(call, draw) || call.landing->place.object.kind != draw.landing->place.object.kind) return false;
    const Place& from = draw.landing->place;
    const Place& to = call.landing->place;
    const bool is_renumbered =
        !call.peer->id->subject.empty() && from != to && without_digits(text_of(from)) == without_digits(text_of(to));
    const auto is_vacated = [&](const Landing* it) {
      return !after_.has(it->place) || (is_renumbered && crowds_.at(it->place).first > 0);
    };
    return std::ranges::all_of(draw.peer->landings, is_vacated) && !has_open_name(to.object) &&
           (is_renumbered || is_renamed(from, to));
  }

  void match_moved(bool has_subject) {
    const auto suits = [&](const Candidate& call, const Candidate& draw) {
      return call.peer->id->subject.empty() != has_subject && may_move(call, draw);
    };
    const auto in_file = [](const Peer& peer, Place place) {
      return Key{std::move(place), peer.id->subject,
                 concat(peer.id->file, '\n', peer.id->origin, peer.landings.empty() ? "" : "\n")};
    };
    match_by(
        Among::as_many,
        [&](const Peer& peer, const Landing* it) {
          return in_file(peer, {.field = without_digits(place_of(it).field)});
        },
        suits);
    match_by(
        Among::one_each,
        [&](const Peer& peer, const Landing* it) { return in_file(peer, {.object = place_of(it).object}); }, suits);
  }

  // For a value that is in no field, and for a migrated one, whose places a post-renderer may have hidden.
  void match_by_identity() {
    const auto by_identity = [](const Peer& peer, const Landing*) {
      return Key{{}, peer.id->subject, concat(peer.id->file, '\n', peer.id->origin, '\n', peer.id->ordinal)};
    };
    std::erase_if(draws_,
                  [](const Peer& it) { return !it.landings.empty() && !it.draw->is_migrated && !it.id->is_clock(); });
    match_by(Among::one_each, by_identity, [](const Candidate& call, const Candidate& draw) {
      const auto is_where_it_was = [&](const Landing* now) {
        return std::ranges::any_of(draw.peer->landings, [&](const Landing* then) {
          return (then->pointer + '/').starts_with(now->pointer + '/') &&
                 then->place.object.kind == now->place.object.kind &&
                 (then->place.object == now->place.object || then->place.field.empty());
        });
      };
      if (draw.peer->id->is_clock()) return true;
      if (draw.landing == nullptr) return call.landing == nullptr || draw.peer->draw->is_migrated;
      return std::ranges::any_of(call.peer->landings, is_where_it_was);
    });
  }

  const Fields& before_;
  const Fields& after_;
  const Edits& edits_;
  const std::set<Place>& settled_;
  std::vector<Peer> calls_;
  std::vector<Peer> draws_;
  std::map<Place, std::pair<int, int>> crowds_;  // how many calls and how many draws land there
  std::vector<Match> matches_;
};

}  // namespace

std::vector<Match> match(std::span<const Call> calls, std::span<const RememberedDraw* const> draws,
                         const Setting& setting) {
  if (calls.empty() || draws.empty()) return {};
  return Matcher(calls, draws, setting).run();
}

}  // namespace chartplan::memory
