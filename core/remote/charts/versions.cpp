#include "core/remote/charts/versions.h"

#include <algorithm>
#include <vector>

#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/base/scan.h"
#include "core/base/semver.h"
#include "core/base/strings.h"

namespace chartplan::remote::charts {
namespace {

struct Candidate {
  semver::Version version;
  std::size_t index;
};

std::vector<Candidate> newest_first(std::span<const std::string> versions) {
  std::vector<Candidate> candidates;
  for (std::size_t index = 0; index < versions.size(); ++index) {
    if (auto version = semver::parse_version(versions[index])) candidates.push_back({std::move(*version), index});
  }
  std::ranges::sort(candidates, [](const Candidate& a, const Candidate& b) {
    return a.version == b.version ? a.index < b.index : a.version > b.version;
  });
  return candidates;
}

// "1.4" of ">= 1.4.x, < 2".
std::optional<semver::Version> first_version_in(std::string_view range) {
  take_while(range, [](char c) { return !is_digit(c); });
  std::string_view numbers = take_while(range, [](char c) { return is_digit(c) || c == '.'; });
  if (numbers.ends_with('.')) numbers.remove_suffix(1);
  return semver::parse_version(numbers);
}

std::vector<std::string_view> nearest_versions(std::span<const std::string> versions, std::string_view range) {
  constexpr std::ptrdiff_t count = 5;
  const std::vector<Candidate> candidates = newest_first(versions);
  const std::optional<semver::Version> aim = first_version_in(range);
  const std::ptrdiff_t newer =
      std::ranges::count_if(candidates, [&](const Candidate& candidate) { return aim && candidate.version > *aim; });
  const std::ptrdiff_t end = std::min(std::ssize(candidates), std::max(newer + count - count / 2, count));
  std::vector<std::string_view> nearest;
  for (std::ptrdiff_t place = std::max<std::ptrdiff_t>(end - count, 0); place < end; ++place) {
    nearest.emplace_back(versions[candidates[place].index]);
  }
  return nearest;
}

}  // namespace

bool is_within(std::string_view version, std::string_view range) {
  const std::optional<semver::Version> parsed = semver::parse_version(version);
  const std::optional<semver::Constraint> constraint = semver::Constraint::parse(range);
  return parsed && constraint && constraint->allows(*parsed);
}

std::size_t choose_version(std::span<const std::string> versions, const Wanted& wanted, const std::string& chart) {
  const char* any = wanted.devel ? ">0.0.0-0" : "*";
  const auto constraint = semver::Constraint::parse(wanted.version.empty() ? any : wanted.version);
  if (!constraint) {
    throw Error(ErrorCode::invalid_request, concat('"', wanted.version, "\" is neither a version nor a range"));
  }
  if (const auto exact = std::ranges::find(versions, wanted.version); exact != versions.end()) {
    return static_cast<std::size_t>(exact - versions.begin());
  }
  for (const auto& [version, index] : newest_first(versions)) {
    if (constraint->allows(version)) return index;
  }
  refuse_missing_version(versions, wanted.version, chart);
}

void refuse_missing_version(std::span<const std::string> versions, const std::string& range, const std::string& chart) {
  const std::string nearest = join(nearest_versions(versions, range), ", ");
  if (nearest.empty()) throw Error(ErrorCode::not_found, concat(chart, " has no versions"));
  if (range.empty()) {
    throw Error(ErrorCode::not_found, concat(chart, " has only prereleases: ", nearest)).advising(Remedy::devel);
  }
  throw Error(ErrorCode::not_found, concat(chart, " has no version ", range, "; the nearest are ", nearest));
}

bool follows_plan(const Wanted& wanted, std::string_view planned_version) {
  if (wanted.planned.digest.empty() || (!wanted.digest.empty() && wanted.digest != wanted.planned.digest)) return false;
  return wanted.version.empty() || wanted.version == planned_version || is_within(planned_version, wanted.version);
}

std::string_view who_pinned(const Wanted& wanted, std::string_view digest) {
  return digest == wanted.planned.digest ? "the plan" : "the request";
}

}  // namespace chartplan::remote::charts
