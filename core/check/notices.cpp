#include "core/check/notices.h"

#include "core/base/strings.h"

namespace chartplan::check {

Notice notice_about(NoticeCode code, const manifest::Identity& object, const manifest::Path& field,
                    std::string_view text) {
  return {code, concat(describe(object), ": ", describe(field), field.empty() ? "" : ": ", text), describe(object),
          pointer_of(field)};
}

void add_failure(Notice notice, bool is_certain, plan::Draft& draft) {
  // Programs that were written for format 1.0 look for these among the warnings.
  const bool is_always_a_warning =
      notice.code == NoticeCode::immutable_field || notice.code == NoticeCode::kind_not_served;
  if (is_certain) {
    draft.blockers.push_back(notice);
  } else if (notice.code == NoticeCode::write_refused) {
    notice.code = NoticeCode::may_fail;
  }
  if (!is_certain || is_always_a_warning) draft.warnings.push_back(std::move(notice));
}

}  // namespace chartplan::check
