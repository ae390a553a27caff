#include "core/check/quoting.h"

#include <algorithm>
#include <vector>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/outcome/objects.h"
#include "core/value/pointer.h"
#include "core/yaml/yaml.h"

namespace chartplan::check {
namespace {

constexpr std::size_t shortest_part = 5;  // a shorter word is in most long secrets by chance
constexpr std::size_t shortest_digest = 16;
constexpr std::size_t longest_structure = 40;  // a pattern's {1,63} is none
constexpr std::size_t longest_quote = 600;
constexpr char gap =
    '\0';  // stands for a secret until the text is shown, so that its length and content decide nothing

// Any refusal may have these. To mask one would tell that a secret holds it.
constexpr std::string_view common_words =
    " admission allowed annotation cannot character decode denied empty error failed field forbidden found invalid "
    "label metadata object password patch policy request required secret string token unknown valid value version "
    "webhook ";

// Of the string that opens at `at`, just after its closing quote.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

std::size_t end_of_structure(std::string_view text, std::size_t at) {
  int depth = 0;
  while (at < text.size()) {
    if (text[at] == '"') {
      at = end_of_string(text, at);
      continue;
    }
    depth += int{text[at] == '{'} - int{text[at] == '}'};
    ++at;
    if (depth == 0) break;
  }
  return at;
}

// They hold what only the live object had, which nothing shows to be public, and times and ids that differ each run.
std::string without_structures(std::string_view text, std::size_t longest) {
  std::string kept;
  for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{')) {
    // A patch that cannot be decoded is quoted as one string, and the reason comes after it.
    const bool is_quoted = at > 0 && text.substr(at - 1).starts_with(R"("{\")");
    const std::size_t end = is_quoted ? std::max(end_of_string(text, at - 1) - 1, at + 1) : end_of_structure(text, at);
    append(kept, text.substr(0, at), end - at > longest ? "{...}" : text.substr(at, end - at));
    text.remove_prefix(end);
  }
  return kept.append(text);
}

// The API server writes `Invalid value: 7: must be ...`, and the like for a duplicate or an unsupported one. Where it
// could not parse the value, it goes on to quote the place.
std::string without_value(std::string text) {
  constexpr std::string_view lead = " value: ";
  if (contains(text, lead)) {
    const std::size_t start = text.find(lead) + lead.size();
    const std::size_t end = text[start] == '"' ? end_of_string(text, start) : text.find(": ", start);
    text.replace(start, end - start, 1, gap);
  }
  const std::size_t quote = text.find_first_of("\"'");
  return quote == std::string::npos ? text : text.replace(quote, std::string::npos, "...");
}

// Runs of letters and digits.
std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && is_alnum(text[at])) ++at;
    if (at > start) words.push_back(text.substr(start, at - start));
  }
  return words;
}

// A quoted string, or else a run of bytes up to the next space or quote.
std::size_t end_of_phrase(std::string_view text, std::size_t at) {
  if (text[at] == '"') return end_of_string(text, at);
  return text[at] == ' ' ? at + 1 : std::min(text.find_first_of(" \"", at), text.size());
}

std::string one_line(std::string_view text) {
  std::string line;
  for (const char c : trim_space(text)) {
    const bool is_space = c == ' ' || c == '\n' || c == '\t' || c == '\r';
    if (!is_space || !line.ends_with(' ')) line += is_space ? ' ' : c;
  }
  return line;
}

}  // namespace

Quoter::Quoter(const Step& step) {
  for (const Value& side : {step.change->before, step.object->value}) {
    for (const MarkedField& field : marked_fields(side)) {
      if (field.marks.secrets) add_secrets(reveal(field.value));
    }
  }
  if (step.target.live["kind"].string_or() == "Secret") {
    for (const Value::Entry& entry : outcome::entries_of(step.target.live["data"])) add_secrets(entry.value);
  }
  if (!secrets_.empty()) public_text_ = ascii_lower(display(step.object->value));
}

void Quoter::add_secrets(const Value& revealed) {
  const Nesting nesting;
  if (const auto text = manifest::reveal_scalar(revealed)) {
    for (const std::string& form : {*text, to_base64(*text), from_base64(*text).value_or("")}) {
      secrets_.insert(ascii_lower(one_line(form)));
      for (const bool escape_html : {false, true}) {
        const std::string quoted = yaml::write_json(form, {.escape_html = escape_html});
        secrets_.insert(ascii_lower(one_line(quoted.substr(1, quoted.size() - 2))));
      }
    }
    secrets_.erase("");
  }
  for (const Value& item : revealed.items()) add_secrets(item);
  for (const auto& [key, child] : outcome::entries_of(revealed)) {
    add_secrets(key);
    add_secrets(child);
  }
}

bool Quoter::may_be_part_of_a_secret(std::string_view word) const {
  if (secrets_.empty() || word.size() < shortest_part) return false;
  if (contains(public_text_, word) || contains(common_words, concat(' ', word, ' '))) return false;
  spend_steps(secrets_.size());
  const bool may_be_digest = word.size() >= shortest_digest && std::ranges::any_of(word, is_digit);
  return may_be_digest ||
         std::ranges::any_of(secrets_, [&](const std::string& secret) { return contains(secret, word); });
}

std::string Quoter::without_secrets(std::string_view text) const {
  const std::string lower = ascii_lower(text);
  const auto is_in_word = [&](std::size_t at) { return at < lower.size() && is_alnum(lower[at]); };
  std::string kept(text);
  for (const std::string& secret : secrets_) {
    const bool is_short_word = secret.size() < shortest_part && std::ranges::all_of(secret, is_alnum);
    for (std::size_t at = lower.find(secret); at != std::string::npos; at = lower.find(secret, at + secret.size())) {
      if (is_short_word && (is_in_word(at - 1) || is_in_word(at + secret.size()))) continue;
      kept.replace(at, secret.size(), secret.size(), gap);
    }
  }
  kept.erase(std::ranges::unique(kept, [](char a, char b) { return a == gap && b == gap; }).begin(), kept.end());
  return kept;
}

std::string Quoter::quote(std::string_view said, Topic topic) const {
  const bool is_about_a_secret = topic == Topic::secret_field;
  std::string text = without_structures(without_secrets(one_line(said)), is_about_a_secret ? 0 : longest_structure);
  if (is_about_a_secret) text = without_value(std::move(text));
  const auto is_suspect = [&](std::string_view phrase) {
    if (phrase.find(gap) != std::string_view::npos) return true;
    const std::string lower = ascii_lower(phrase);
    return topic != Topic::public_field &&
           std::ranges::any_of(words_in(lower), [&](std::string_view word) { return may_be_part_of_a_secret(word); });
  };

  std::string shown;
  bool follows_mask = false;
  std::size_t at = 0;
  while (at < text.size() && shown.size() < longest_quote) {
    const std::size_t end = end_of_phrase(text, at);
    const std::string_view phrase = std::string_view(text).substr(at, end - at);
    const bool is_masked = is_suspect(phrase);
    if (!is_masked) {
      shown += phrase.size() > longest_quote ? "..." : phrase;
    } else {
      if (follows_mask) shown.resize(shown.rfind(sensitive_label));  // or the masks would count a secret's words
      append(shown, sensitive_label, phrase == std::string{gap, ':'} ? ":" : "");
    }
    follows_mask = is_masked || (follows_mask && phrase == " ");
    at = end;
  }
  return at < text.size() ? shown + "..." : shown;
}

}  // namespace chartplan::check
