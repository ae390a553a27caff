#include "core/risk/checks.h"

#include <set>

#include "core/base/strings.h"

namespace chartplan::risk {

Notice risk_of(NoticeCode code, const Transition& object, const manifest::Path& field, bool is_certain, Verb verb,
               std::string_view rest) {
  const std::string subject = manifest::describe(object.change->identity);
  return {code, concat(subject, ' ', is_certain && object.is_certain ? verb.does : verb.may, rest, '.'), subject,
          pointer_of(field)};
}

std::string some_of(const std::vector<std::string>& texts, std::size_t most) {
  std::set<std::string_view> seen;
  std::vector<std::string_view> named;
  for (const std::string& text : texts) {
    if (seen.insert(text).second && named.size() < most) named.push_back(text);
  }
  const std::string list = join(named, ", ");
  return seen.size() > most ? concat(list, " and ", seen.size() - most, " more") : list;
}

}  // namespace chartplan::risk
