#include "cli/flags/timeout.h"

#include <charconv>
#include <chrono>
#include <cstdint>
#include <map>

namespace chartplan::cli {
namespace {

// Zero if it is none.
std::chrono::seconds duration_in(const std::string& text) {
  using namespace std::chrono_literals;
  const std::map<char, std::chrono::seconds> units{{'h', 1h}, {'m', 1min}, {'s', 1s}};
  std::chrono::seconds total{};
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    std::uint32_t count = 0;
    const auto [stop, error] = std::from_chars(at, end, count);
    if (error != std::errc()) return {};
    if (stop == end && at == text.data()) return std::chrono::seconds(count);
    if (stop == end || !units.contains(*stop)) return {};
    total += count * units.at(*stop);
    at = stop + 1;
  }
  return total;
}

}  // namespace

Flags::Take take_timeout(std::optional<int>& seconds) {
  return [&seconds](const std::string& text) {
    const std::chrono::seconds duration = duration_in(text);
    if (duration.count() == 0 || duration > std::chrono::days(1))
      throw Failure("must be from 1s to 24h, such as 90s or 5m");
    seconds = static_cast<int>(duration.count());
  };
}

}  // namespace chartplan::cli
