#include "core/check/quoting.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/value/pointer.h"

namespace chartplan::check {
namespace {

constexpr std::size_t shortest_part = 5;  // a shorter word is in most long secrets by chance
constexpr std::size_t shortest_digest = 16;
constexpr std::size_t longest_structure = 40;  // a pattern's {1,63} is none
constexpr std::size_t longest_quote = 600;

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
    const std::size_t end = end_of_structure(text, at);
    append(kept, text.substr(0, at), end - at > longest ? "{...}" : text.substr(at, end - at));
    text.remove_prefix(end);
  }
  return kept.append(text);
}

// The API server writes `Invalid value: 7: must be ...`, and the like for a duplicate or an unsupported one.
std::string without_value(std::string_view text) {
  constexpr std::string_view lead = " value: ";
  if (!contains(text, lead)) return std::string(text);
  const std::size_t start = text.find(lead) + lead.size();
  const std::size_t end =
      text.substr(start).starts_with('"') ? end_of_string(text, start) : std::min(text.find(": ", start), text.size());
  return concat(text.substr(0, start), sensitive_label, text.substr(end));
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
  if (step.target.live["kind"].string_or() == "Secret") add_secrets(step.target.live["data"]);
  if (!secrets_.empty()) public_text_ = ascii_lower(display(step.object->value));
}

void Quoter::add_secrets(const Value& revealed) {
  const Nesting nesting;
  if (const auto text = manifest::reveal_scalar(revealed)) {
    for (const std::string& form : {*text, to_base64(*text), from_base64(*text).value_or("")})
      secrets_.insert(ascii_lower(one_line(form)));
    secrets_.erase("");
  }
  for (const Value& item : revealed.items()) add_secrets(item);
  if (!revealed.is_map()) return;
  for (const auto& [key, child] : revealed.map()) {
    add_secrets(key);
    add_secrets(child);
  }
}

bool Quoter::is_suspect(std::string_view word) const {
  if (secrets_.contains(std::string(word))) return true;
  if (word.size() < shortest_part || contains(public_text_, word)) return false;
  spend_steps(secrets_.size());
  const bool may_be_digest = word.size() >= shortest_digest && std::ranges::any_of(word, is_digit);
  return may_be_digest ||
         std::ranges::any_of(secrets_, [&](const std::string& secret) { return contains(secret, word); });
}

std::vector<bool> Quoter::suspect_bytes(std::string_view text) const {
  const std::string lower = ascii_lower(text);
  std::vector<bool> suspect(text.size());
  const auto add = [&](std::size_t at, std::size_t size) {
    std::fill_n(suspect.begin() + static_cast<std::ptrdiff_t>(at), size, true);
  };
  for (std::size_t at = 0; at < lower.size(); ++at) {
    const std::size_t start = at;
    while (at < lower.size() && is_alnum(lower[at])) ++at;
    if (is_suspect(std::string_view(lower).substr(start, at - start))) add(start, at - start);
  }
  for (const std::string& secret : secrets_) {
    if (secret.size() < shortest_part && std::ranges::all_of(secret, is_alnum)) continue;  // found as a word, if at all
    for (std::size_t at = lower.find(secret); at != std::string::npos; at = lower.find(secret, at + secret.size()))
      add(at, secret.size());
  }
  return suspect;
}

std::string Quoter::quote(std::string_view said, bool is_about_a_secret) const {
  std::string text = one_line(without_structures(said, is_about_a_secret ? 0 : longest_structure));
  if (is_about_a_secret) text = without_value(text);
  const std::vector<bool> suspect = secrets_.empty() ? std::vector<bool>(text.size()) : suspect_bytes(text);

  std::string shown;
  bool follows_mask = false;
  std::size_t at = 0;
  while (at < text.size() && shown.size() < longest_quote) {
    const std::size_t end = end_of_phrase(text, at);
    bool is_masked = false;
    for (std::size_t i = at; i < end; ++i) is_masked = is_masked || suspect[i];
    const std::string_view phrase = std::string_view(text).substr(at, end - at);
    if (!is_masked) {
      shown += phrase.size() > longest_quote ? "..." : phrase;
    } else if (!follows_mask) {
      shown += sensitive_label;
    } else if (shown.ends_with(' ')) {
      shown.pop_back();  // or the masks would count a secret's words
    }
    follows_mask = is_masked || (follows_mask && phrase == " ");
    at = end;
  }
  return at < text.size() ? shown + "..." : shown;
}

}  // namespace chartplan::check
