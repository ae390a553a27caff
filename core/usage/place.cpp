#include "core/usage/place.h"

#include "core/base/strings.h"

namespace chartplan::usage {

Place& Place::child(std::string_view key) {
  auto found = named.find(key);
  if (found == named.end()) found = named.emplace(key, std::make_unique<Place>(Place{.parent = this})).first;
  return *found->second;
}

Place& Place::any_child() {
  if (!any) any = std::make_unique<Place>(Place{.parent = this});
  return *any;
}

Place& Place::at(std::string_view dotted_path) {
  Place* place = this;
  for (const std::string_view key : split(dotted_path, ".")) place = &place->child(key);
  return *place;
}

}  // namespace chartplan::usage
