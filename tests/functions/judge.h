// What small templates give, by our engine and by the real Helm. Each sees a fresh copy of dot.yaml as its dot.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/helm_version.h"

namespace chartplan::testing {

struct Verdict {
  bool failed = false;
  std::string text;  // the output, or the error's message

  // On one line: the output as a Go string, or "error" and the message.
  std::string shown() const;

  bool matches(const Verdict& other) const { return failed == other.failed && (failed || text == other.text); }
};

// Secrets must change nothing but what may be shown, so the output is given with them revealed.
enum class Dot : std::uint8_t { plain, secret };
Verdict our_verdict(const std::string& text, const HelmVersion& helm, Dot kind = Dot::plain);

// In a few runs of Helm, however many templates there are. Of an error, only a function's own words are kept.
std::vector<Verdict> helm_verdicts(const std::vector<std::string>& texts, const HelmVersion& helm);

}  // namespace chartplan::testing
