#include "core/value/assumption.h"

#include "core/base/strings.h"
#include "core/value/redacted.h"

namespace chartplan {

Assumption assumption_against(const Error& error, std::vector<Source> sources) {
  const Location& place = error.location();
  const Error summary(error.code(), std::string(trim_space(error.gist())), {.file = place.file, .line = place.line});
  return {concat("the chart does not stop with this error: ", summary.what()), redact(std::move(sources))};
}

}  // namespace chartplan
