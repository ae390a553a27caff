// The life of generated values from one apply to the next: which are replayed, what a plan says of them, and which stay
// in memory.
//
// It starts with nothing replayed, so that the first render has a hole for each draw and shows where it lands. Each
// round gives values to more calls. It takes several only where a draw is made from another, as a certificate is from
// its authority.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/manifest/stored_object.h"
#include "core/memory/adoption.h"
#include "core/memory/fields.h"
#include "core/memory/landing.h"
#include "core/memory/matching.h"
#include "core/memory/memory.h"
#include "core/memory/rotation.h"
#include "core/plan/plan.h"
#include "core/render/draws.h"

namespace chartplan::memory {

// What a revision installed, from which values, and the draws that it remembers.
struct Past {
  const manifest::StoredObjects* objects = nullptr;  // null if there is no such revision
  Value values = {};
  std::span<const RememberedDraw> draws = {};
};

// What a render asked for and gave.
struct Present {
  const render::Draws& draws;
  const manifest::Objects& objects;
  const Value& notes;
};

class Recollection {
 public:
  // `rotate` is as for Rotation.
  Recollection(const Past& newest, const Past& deployed, std::span<const std::string> rotate, Edits edits);

  // One that replays and adopts nothing, and only tells which deployed values the new ones replace.
  explicit Recollection(const Past& deployed);

  // For the next render.
  render::Draws draws(render::Draws::Missing missing) const;

  // A chart that reads a rotated value back through `lookup` must not find these.
  std::set<manifest::ObjectKey> objects_with_rotated_values() const;

  // One round, on a render with draws(leave_hole). Returns whether that is now out of date.
  // Throws `invalid_request` after the last if a pattern to rotate has matched nothing.
  bool learn(const Present& present, const Explore& explore);

  // Stops replaying what each change draws anew. Returns whether there was any of that.
  bool refresh();

  // `taken_over` are the fields that change in objects that the release takes over, such as those that an uninstall
  // kept.
  std::vector<plan::Generated> announce(const Present& present, const std::set<Place>& taken_over) const;

  // By landing_key().
  std::set<manifest::ObjectKey> hooks_with_rotated_values(const Present& present) const;

  std::vector<RememberedDraw> next_memory(const Present& present) const;

 private:
  // A value that the release has.
  struct Held {
    enum class Use : std::uint8_t { replay, rotate, refresh, give_up };

    RememberedDraw draw;
    bool is_of_newest = true;
    Use use = Use::replay;
    std::optional<render::DrawId> call = {};  // to which it belongs now
  };

  std::vector<Call> calls_among(const render::DrawTable& draws) const;
  void sharpen_landings(const Present& present, const Explore& explore);
  void find_twins(const std::vector<Call>& calls);
  bool match_remembered(std::vector<Call>& calls, const Present& present);
  bool adopt(const std::vector<Call>& calls, const Present& present, const Explore& explore);
  bool give_up_what_is_needed_and_lost(const Present& present);
  bool give(Held& held, const render::DrawId& call);

  plan::Generated::Fate fate_of(const Call& call, const std::set<Place>& taken_over) const;
  plan::Generated::Fate fate_of_new(const Call& call, const std::set<Place>& taken_over) const;
  bool has_left(const Held& held, const Place& place) const;
  bool still_holds(const Held& held, const Place& place, const Fields& next) const;

  Past deployed_;
  Fields newest_fields_;
  Fields deployed_fields_;
  Edits edits_;
  Rotation rotation_;

  std::deque<Held> held_;  // the next two point into it
  std::map<render::DrawId, Held*> by_call_;
  ByPlace<std::vector<const Held*>> by_place_;

  std::set<SharedString> strings_;  // handed from render to render, whose ids are then quick to compare
  Landings landings_;
  bool has_sought_twins_ = false;
  std::vector<render::DrawId> twin_calls_;  // in the render with a hole for each draw
  std::map<render::DrawId::Position, render::DrawId> twins_;
  ByPosition<Purpose> purposes_;
  std::optional<Adoption> adoption_;
};

// For a render that need only be as it was for the revision that remembers these.
render::DrawTable table_of(std::span<const RememberedDraw> draws);

// Whether any of them is drawn again by each change, the clock aside.
bool has_fleeting_draw(std::span<const RememberedDraw> draws);

}  // namespace chartplan::memory
