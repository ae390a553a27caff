// The life of generated values from one apply to the next: which are replayed, where they land, what a plan says of
// them, and which stay in memory.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/plan/lookups.h"
#include "core/plan/plan.h"
#include "core/plan/rendering.h"
#include "core/plan/situation.h"
#include "core/release/memory.h"
#include "core/render/draws.h"

namespace chartplan::plan {

// By the label of a draw.
using Landings = std::map<std::string, std::vector<release::Landing>>;

// Of the holes in these objects.
Landings find_landings(const Objects& objects);

// Whether a draw serves only to give a hook a name that it never had before.
bool only_names_hooks(const std::vector<release::Landing>& landings);

class Recollection {
 public:
  // Throws `invalid_request` if a pattern to rotate matches nothing.
  explicit Recollection(const Situation& situation);

  // What a render replays.
  render::DrawTable table() const;

  // A chart that reads a rotated value back through `lookup` must not find it.
  OwnObjects own_objects() const;

  // Stops replaying what each change draws anew. Returns whether the rendering used any of that.
  bool refresh(const Rendering& rendering, const Landings& landings);

  std::vector<Generated> announce(const Rendering& rendering, const Landings& landings) const;
  std::vector<release::RememberedDraw> next_memory(const Rendering& rendering, const Landings& landings) const;

 private:
  void rotate_checksums();
  Generated::Fate fate_of(const std::string& label, bool is_fresh, const std::vector<release::Landing>& landings) const;

  const Situation& situation_;
  std::map<render::DrawId, release::RememberedDraw> replayed_;
  Landings earlier_;  // of all that was remembered
  std::set<std::string> rotated_;
  std::set<std::string> refreshed_;
};

}  // namespace chartplan::plan
