#include "core/plan/resolve/refusal.h"

#include "core/base/strings.h"

namespace chartplan::plan {

Error refusal(std::string_view cause, Location location) {
  return {ErrorCode::refused, concat("the plan no longer holds: ", cause, ". Nothing was changed; make a new plan"),
          std::move(location)};
}

Error refusal(const Change& change, const std::string& pointer, std::string_view cause) {
  return refusal(cause, {.object = manifest::describe(change.identity), .field = pointer});
}

}  // namespace chartplan::plan
