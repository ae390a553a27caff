#include "core/base/pattern.h"

#include <re2/re2.h>

#include <algorithm>
#include <vector>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/pattern_compiler.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan {
namespace {

std::string_view go_wording(RE2::ErrorCode code) {
  switch (code) {
    case RE2::ErrorBadEscape: return "invalid escape sequence";
    case RE2::ErrorBadCharClass:
    case RE2::ErrorBadCharRange: return "invalid character class range";
    case RE2::ErrorMissingBracket: return "missing closing ]";
    case RE2::ErrorMissingParen: return "missing closing )";
    case RE2::ErrorUnexpectedParen: return "unexpected )";
    case RE2::ErrorTrailingBackslash: return "trailing backslash at end of expression";
    case RE2::ErrorRepeatArgument: return "missing argument to repetition operator";
    case RE2::ErrorRepeatSize: return "invalid repeat count";
    case RE2::ErrorRepeatOp: return "invalid nested repetition operator";
    case RE2::ErrorBadPerlOp: return "invalid or unsupported Perl syntax";
    case RE2::ErrorBadUTF8: return "invalid UTF-8";
    case RE2::ErrorBadNamedCapture: return "invalid named capture";
    default: return "expression too large";
  }
}

// The text as RE2 must see it. Go matches a byte that is not valid UTF-8 as U+FFFD, where RE2 would match nothing.
class Subject {
 public:
  explicit Subject(std::string_view text) : original_(text) {
    if (utf8::is_valid(text)) return;
    spend_steps(text.size());
    while (!text.empty()) {
      const utf8::Rune rune = utf8::first(text);
      if (rune.is_invalid()) repairs_.push_back(repaired_.size());
      utf8::append(repaired_, rune.code);
      text.remove_prefix(rune.size);
    }
  }

  std::string_view text() const { return repairs_.empty() ? original_ : repaired_; }

  std::string_view original_of(re2::StringPiece part) const {
    if (part.data() == nullptr) return {};
    const std::size_t start = original_offset(part.data());
    return original_.substr(start, original_offset(part.data() + part.size()) - start);
  }

 private:
  // Each repair is two bytes longer than what it stands for.
  std::size_t original_offset(const char* place) const {
    const auto offset = static_cast<std::size_t>(place - text().data());
    return offset - 2 * static_cast<std::size_t>(std::ranges::lower_bound(repairs_, offset) - repairs_.begin());
  }

  std::string_view original_;
  std::string repaired_;
  std::vector<std::size_t> repairs_;
};

bool is_inside_rune(std::string_view text, std::size_t offset) {
  return offset < text.size() && (static_cast<unsigned char>(text[offset]) & 0xC0U) == 0x80U;
}

}  // namespace

Pattern::Pattern(std::string_view expression) : compiled_(CompiledPattern::of(expression)) {}

std::optional<std::string> Pattern::fault() const {
  if (compiled_->is_too_large()) return std::nullopt;
  const RE2& compiled = compiled_->re2();
  if (compiled.ok()) {
    for (const auto& [index, name] : compiled.CapturingGroupNames()) {
      if (utf8::count(name) != name.size())
        return concat("error parsing regexp: invalid named capture: `(?P<", name, ">`");
    }
    return std::nullopt;
  }
  return concat("error parsing regexp: ", go_wording(compiled.error_code()), ": `", compiled.error_arg(), '`');
}

const RE2& Pattern::runnable() const {
  if (compiled_->re2().ok()) return compiled_->re2();
  throw Error(ErrorCode::limit,
              "a regular expression is too large for chartplan, though Helm may take it; lower the counts of its large "
              "classes");
}

std::size_t Pattern::group_count() const { return static_cast<std::size_t>(runnable().NumberOfCapturingGroups()) + 1; }

std::vector<std::size_t> Pattern::groups_named(std::string_view name) const {
  std::vector<std::size_t> groups;
  for (const auto& [index, own_name] : runnable().CapturingGroupNames()) {
    if (own_name == name) groups.push_back(static_cast<std::size_t>(index));
  }
  spend_steps(group_count() / 16);
  return groups;
}

bool Pattern::matches(std::string_view text) const {
  if (contains(runnable().pattern(), "\\B")) {  // where it matches has to be looked at
    bool has_match = false;
    each_match(text, 1, 1, [&](Groups) { has_match = true; });
    return has_match;
  }
  compiled_->spend_on_search(text, 0);
  const Subject subject(text);
  return RE2::PartialMatch({subject.text().data(), subject.text().size()}, runnable());
}

void Pattern::each_match(std::string_view text, std::size_t groups, std::int64_t most,
                         const std::function<void(Groups)>& visit) const {
  const RE2& compiled = runnable();
  compiled_->spend_on_search(text, groups);
  const Subject subject(text);
  text = subject.text();
  std::vector<re2::StringPiece> found(groups);
  std::vector<std::string_view> originals(groups);
  std::optional<std::size_t> last_end;
  std::size_t from = 0;
  while (most != 0 && from <= text.size() &&
         compiled.Match({text.data(), text.size()}, from, text.size(), RE2::UNANCHORED, found.data(),
                        static_cast<int>(groups))) {
    spend_steps(4 * groups);
    const std::size_t end = static_cast<std::size_t>(found[0].data() - text.data()) + found[0].size();
    if (is_inside_rune(text, end)) {  // RE2 finds \B between the bytes of one character
      from = end + 1;
      continue;
    }
    if (end != last_end) {
      std::ranges::transform(found, originals.begin(), [&](auto group) { return subject.original_of(group); });
      visit(originals);
      if (most > 0) --most;
    }
    last_end = from = end;
    if (found[0].empty()) from += end < text.size() ? utf8::first(text.substr(end)).size : 1;
  }
}

}  // namespace chartplan
