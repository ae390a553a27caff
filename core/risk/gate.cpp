#include "core/risk/gate.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/nearest.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/value/print.h"

namespace chartplan::risk {
namespace {

constexpr std::string_view any_risk = "any-risk";
constexpr std::string_view blocked = "blocked";

Error refusal_for(const Notices& notices, std::string_view cause, const char* field) {
  std::string message = concat(cause, ", so nothing was changed.");
  for (const Notice& notice : notices) append(message, "\n  ", name_of(notice.code), ": ", notice.message);
  Error refusal(ErrorCode::refused, std::move(message), {.field = field});
  for (const Notice& notice : notices) refusal = refusal.advising(notice.remedy, notice.subject);
  return refusal;
}

}  // namespace

Gate::Gate(std::vector<std::string> codes) : codes_(std::move(codes)) {
  if (codes_.empty()) return;
  const std::vector<std::string_view> known = Gate::codes();
  for (const std::string& code : codes_) {
    if (std::ranges::count(known, code) > 0) continue;
    // What is far from every code may be a secret in the wrong place.
    const std::string_view nearest = nearest_word(code, known);
    const bool is_a_slip = edit_distance(code, nearest) <= 3 || (!code.empty() && contains(nearest, code));
    throw Error(ErrorCode::invalid_request,
                concat("has an unknown code", is_a_slip ? ", " + go_quote(code) : "", "; the nearest is ", nearest),
                {.field = "fail_on"});
  }
}

std::vector<std::string_view> Gate::codes() {
  std::vector<std::string_view> names{any_risk, blocked};
  for (int code = 0; code < static_cast<int>(NoticeCode::other); ++code) {
    const std::string_view name = name_of(static_cast<NoticeCode>(code));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

Notices Gate::stops(const plan::Plan& plan) const {
  const auto has = [this](std::string_view code) { return std::ranges::count(codes_, code) > 0; };
  Notices found;
  for (const Notice& blocker : plan.blockers) {
    if (has(blocked) || has(name_of(blocker.code))) found.push_back(blocker);
  }
  for (const Notice& risk : plan.risks) {
    if (has(any_risk) || has(name_of(risk.code))) found.push_back(risk);
  }
  for (const Notice& warning : plan.warnings) {
    if (has(name_of(warning.code)) && std::ranges::count(plan.blockers, warning) == 0) found.push_back(warning);
  }
  return found;
}

void Gate::enforce(const plan::Plan& plan) const { refuse_as_gated(stops(plan)); }

void refuse_as_gated(const Notices& notices) {
  if (!notices.empty())
    throw refusal_for(notices, "the plan has a risk or a warning on which the apply was told to fail", "fail_on");
}

void refuse_as_blocked(const Notices& blockers) {
  if (!blockers.empty())
    throw refusal_for(blockers, "the apply is certain to fail", "blockers").advising(Remedy::ignore_blockers);
}

}  // namespace chartplan::risk
