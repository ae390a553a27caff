// What the steps of one reading share.
#pragma once

#include <string>

#include "core/base/notice.h"
#include "core/base/remedy.h"
#include "core/chart/values/secret_marker.h"
#include "core/helmfile/options.h"
#include "core/helmfile/outside.h"
#include "core/helmfile/templates.h"

namespace chartplan::helmfile {

struct Reading {
  Reading(const Options& settled, Outside& its_outside, Draws draws)
      : options(settled),
        outside(its_outside),
        templates(settled, its_outside, draws),
        marker({.paths = settled.sensitive_paths}) {}

  void warn(const Place& place, std::string_view problem, Remedy remedy = Remedy::none) {
    warnings.push_back({.code = NoticeCode::helmfile,
                        .message = place.error(std::string(problem)).what(),
                        .subject = place.file(),
                        .remedy = remedy});
  }

  const Options& options;  // with helmfile's environment variables taken in
  Outside& outside;
  Templates templates;
  chart::SecretMarker marker;  // of state values
  Notices warnings;
};

}  // namespace chartplan::helmfile
