#include "core/resolve/refusal.h"

#include "core/base/strings.h"

namespace chartplan::resolve {

Error refusal(std::string_view cause, Location location) {
  return {ErrorCode::refused,
          concat("the plan no longer holds: ", cause,
                 ". Nothing was changed. Give the apply the plan's inputs and options, or make a new plan"),
          std::move(location)};
}

Error refusal(const manifest::Identity& object, const std::string& pointer, std::string_view cause) {
  return refusal(cause, {.object = manifest::describe(object), .field = pointer});
}

}  // namespace chartplan::resolve
