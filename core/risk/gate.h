// The notices on which a caller wants to stop: what `--fail-on` names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/plan/plan.h"

namespace chartplan::risk {

class Gate {
 public:
  Gate() = default;  // stops nothing
  // Throws `invalid_request`, with the field "fail_on", for a code that is none of codes().
  explicit Gate(std::vector<std::string> codes);

  // `any-risk`, `blocked`, and the code of every notice.
  static std::vector<std::string_view> codes();

  // The blockers, risks and warnings that it stops on, in that order, and each once.
  Notices stops(const plan::Plan& plan) const;

  // Throws `refused`, with the field "fail_on", if there are any.
  void enforce(const plan::Plan& plan) const;

 private:
  std::vector<std::string> codes_;
};

// Each throws `refused` with a line for each notice, unless there is none.
void refuse_as_gated(const Notices& notices);
void refuse_as_blocked(const Notices& blockers);

}  // namespace chartplan::risk
