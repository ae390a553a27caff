#include "core/risk/checks.h"

#include "core/base/strings.h"

namespace chartplan::risk {

Notice risk_of(NoticeCode code, const Transition& object, const manifest::Path& field, bool is_certain, Verb verb,
               std::string_view rest) {
  const std::string subject = manifest::describe(object.change->identity);
  return {code, concat(subject, ' ', is_certain && object.is_certain ? verb.does : verb.may, rest, '.'), subject,
          pointer_of(field)};
}

}  // namespace chartplan::risk
