#include "core/resolve/refusal.h"

#include "core/base/remedy.h"
#include "core/base/strings.h"

namespace chartplan::resolve {

Error refusal(std::string_view cause, Location location) {
  return Error(ErrorCode::refused, concat("the plan no longer holds: ", cause, ". Nothing was changed"),
               std::move(location))
      .advising(Remedy::plan_again);
}

Error refusal(const manifest::Identity& object, const std::string& pointer, std::string_view cause) {
  return refusal(cause, {.object = manifest::describe(object), .field = pointer});
}

}  // namespace chartplan::resolve
