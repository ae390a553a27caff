// Which generated values a request asks to draw again.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/manifest/stored_object.h"
#include "core/memory/landing.h"
#include "core/render/draws.h"

namespace chartplan::memory {

class Rotation {
 public:
  // The patterns are globs on the label of a draw, or on "Kind/name" of an object that it is in. `objects` may be null.
  Rotation(std::span<const std::string> patterns, const manifest::StoredObjects* objects);

  bool selects(const render::DrawId& id, const std::vector<Landing>& landings);

  // Throws `invalid_request` if something is installed, and a pattern has selected nothing.
  void check_all_used() const;

 private:
  std::span<const std::string> patterns_;
  std::set<std::string_view> unused_;
  std::set<std::string> labels_;  // of all the draws that were offered
  std::map<manifest::ObjectKey, std::string> shown_names_;
};

}  // namespace chartplan::memory
