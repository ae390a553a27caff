#include "core/memory/expiry.h"

#include <algorithm>
#include <array>
#include <ctime>
#include <set>

#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/functions/drawn.h"
#include "core/memory/purpose.h"

namespace chartplan::memory {
namespace {

constexpr std::int64_t notice_period = std::int64_t{30} * 24 * 60 * 60;

std::string date_of(std::time_t time) {
  std::tm civil{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d", gmtime_r(&time, &civil))};
}

// Two draws may have one label, and then the advice for a kept one is the safer.
bool is_new(std::string_view label, std::span<const plan::Generated> generated) {
  bool is_listed = false;
  for (const plan::Generated& each : generated) {
    if (each.label != label) continue;
    if (each.fate == plan::Generated::Fate::keep || each.fate == plan::Generated::Fate::move) return false;
    is_listed = true;
  }
  return is_listed;
}

}  // namespace

Notices expiry_warnings(std::span<const RememberedDraw> draws, std::span<const plan::Generated> generated,
                        std::int64_t now) {
  std::set<Notice> warnings;  // memory's own order may come from secrets
  for (const RememberedDraw& draw : draws) {
    const std::string_view certificate = draw.value["Cert"].string_or();
    if (certificate.empty() || std::ranges::all_of(draw.landings, is_pod_annotation)) continue;
    const std::optional<std::int64_t> end = functions::expiry_of(certificate);
    if (!end || *end > now + notice_period) continue;
    const std::string label = draw.id.label();
    if (is_new(label, generated)) {
      warnings.insert({NoticeCode::certificate_expiring,
                       concat("The new certificate from ", label, " is valid only until ", date_of(*end),
                              ". If that is too short, give it more days in the chart or its values."),
                       label});
      continue;
    }
    warnings.insert({.code = NoticeCode::certificate_expiring,
                     .message = concat("The certificate from ", label, *end < now ? " expired on " : " expires on ",
                                       date_of(*end), '.'),
                     .subject = label,
                     .remedy = Remedy::rotate});
  }
  return {warnings.begin(), warnings.end()};
}

}  // namespace chartplan::memory
