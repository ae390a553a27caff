// The life of generated values from one apply to the next: which are replayed, what a plan says of them, and which stay
// in memory.
#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/manifest/stored_object.h"
#include "core/memory/landing.h"
#include "core/memory/matching.h"
#include "core/memory/memory.h"
#include "core/plan/plan.h"
#include "core/render/draws.h"

namespace chartplan::memory {

// What a revision installed, and the draws that it remembers.
struct Past {
  const manifest::StoredObjects* objects = nullptr;  // null if there is no such revision
  std::span<const RememberedDraw> draws = {};
};

// What a render asked for and gave.
struct Present {
  const render::DrawTable& draws;
  const manifest::Objects& objects;
  const Landings& landings;
};

class Recollection {
 public:
  // `patterns` are globs on the label of a draw, or on "Kind/name" of an object that it is in. Such a draw is made
  // anew. Throws `invalid_request` if something is installed and a pattern matches nothing.
  Recollection(Past newest, Past deployed, std::span<const std::string> patterns);

  // What a render replays.
  render::DrawTable table() const;

  // A chart that reads a rotated value back through `lookup` must not find these.
  std::set<manifest::ObjectKey> objects_with_rotated_values() const;

  // Hands each remembered value to the call that fills its field now. Returns whether the render is out of date.
  bool follow(const Present& present);

  // Stops replaying what each change draws anew. Returns whether the render used any of that.
  bool refresh(const Present& present);

  // `adopted` are the fields that change in objects that the release takes over, such as those that an uninstall kept.
  std::vector<plan::Generated> announce(const Present& present, const std::set<Landing>& adopted) const;

  // By landing_key().
  std::set<manifest::ObjectKey> hooks_with_rotated_values(const Present& present) const;

  std::vector<RememberedDraw> next_memory(const Present& present) const;

 private:
  void rotate(const std::function<bool(const RememberedDraw&)>& selects);
  bool is_selected_by(std::string_view pattern, const RememberedDraw& draw) const;
  bool is_rotated(const render::DrawId& id) const;
  bool still_holds(const Landing& landing, const manifest::Objects& next) const;
  plan::Generated::Fate fate_of(const render::DrawId& id, const std::vector<Landing>& landings,
                                const std::set<Landing>& adopted) const;

  Past newest_;
  Past deployed_;
  Remembered replayed_;
  Remembered rotated_;
  std::set<render::DrawId::Position> refreshed_;
};

}  // namespace chartplan::memory
