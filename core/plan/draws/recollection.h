// The life of generated values from one apply to the next: which are replayed, where they land, what a plan says of
// them, and which stay in memory.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/plan/plan.h"
#include "core/plan/rendering/lookups.h"
#include "core/plan/rendering/rendering.h"
#include "core/plan/situation.h"
#include "core/release/memory.h"
#include "core/render/draws.h"

namespace chartplan::plan {

// By the label of a draw.
using Landings = std::map<std::string, std::vector<release::Landing>>;

using Remembered = std::map<render::DrawId, release::RememberedDraw>;

const std::vector<release::Landing>& landings_of(const Landings& landings, const std::string& label);

// Null if there is no such field.
const Value* value_at(const Objects& objects, const release::Landing& landing);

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

  // Hands each remembered value to the call that fills its field now. Returns whether the rendering is out of date.
  bool follow(const Rendering& rendering, const Landings& landings);

  // Stops replaying what each change draws anew. Returns whether the rendering used any of that.
  bool refresh(const Rendering& rendering, const Landings& landings);

  std::vector<Generated> announce(const Rendering& rendering, const Landings& landings,
                                  const std::vector<Change>& changes) const;
  std::vector<release::RememberedDraw> next_memory(const Rendering& rendering, const Landings& landings) const;

 private:
  void rotate(const std::function<bool(const release::RememberedDraw&)>& selects);
  Generated::Fate fate_of(const render::DrawId& id, const std::vector<release::Landing>& landings,
                          const std::vector<Change>& changes) const;

  const Situation& situation_;
  Remembered replayed_;
  Remembered rotated_;
  std::set<std::string> refreshed_;
};

}  // namespace chartplan::plan
