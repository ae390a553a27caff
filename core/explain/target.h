// Finds the object and the field that a user names. Only what a plan shows can be named, so no guess tests a secret.
#pragma once

#include <string_view>

#include "core/manifest/object.h"
#include "core/manifest/path.h"

namespace chartplan::explain {

struct Target {
  const manifest::Object* object;
  manifest::Path path;
  Value value;
};

// Throws `invalid_request`, with what there is instead.
Target find_target(const manifest::Objects& objects, std::string_view object, std::string_view field);

}  // namespace chartplan::explain
