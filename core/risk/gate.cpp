#include "core/risk/gate.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/nearest.h"
#include "core/base/strings.h"

namespace chartplan::risk {
namespace {

constexpr std::string_view any_risk = "any-risk";
constexpr std::string_view blocked = "blocked";

}  // namespace

Gate::Gate(std::vector<std::string> codes) : codes_(std::move(codes)) {
  if (codes_.empty()) return;
  const std::vector<std::string_view> known = Gate::codes();
  for (const std::string& code : codes_) {
    if (std::ranges::count(known, code) > 0) continue;
    throw Error(ErrorCode::invalid_request, concat("has an unknown code; the nearest is ", nearest_word(code, known)),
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

void Gate::enforce(const plan::Plan& plan) const {
  const Notices found = stops(plan);
  if (found.empty()) return;
  std::string message = "the plan has what it was told to fail on, so nothing was changed.";
  for (const Notice& notice : found) append(message, "\n  ", name_of(notice.code), ": ", notice.message);
  throw Error(ErrorCode::refused, std::move(message), {.field = "fail_on"});
}

}  // namespace chartplan::risk
