// The notices that a check adds to a plan.
#pragma once

#include <string_view>

#include "core/base/notice.h"
#include "core/manifest/identity.h"
#include "core/manifest/path.h"
#include "core/plan/plan.h"

namespace chartplan::check {

// "Deployment apps/web: spec.replicas: " and the text, which must be safe to show.
Notice notice_about(NoticeCode code, const manifest::Identity& object, const manifest::Path& field,
                    std::string_view text);

// A blocker if it is certain, and otherwise a warning.
void add_failure(Notice notice, bool is_certain, plan::Draft& draft);

}  // namespace chartplan::check
