#include "core/value/secret_search.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/value/print.h"
#include "core/value/text.h"

namespace chartplan {
namespace {

constexpr std::size_t shortest_telling_line = 16;

void spend_on_search(std::string_view text, std::size_t secrets) { spend_steps(secrets * (16 + text.size()) / 1024); }

}  // namespace

Value mark_ranges(const Value& string, const std::vector<ByteRange>& ranges) {
  if (ranges.empty()) return string;
  const Text before = shown_text(string);
  std::vector<bool> is_hidden(before.bytes.size());
  for (const auto& [at, size] : ranges) std::fill_n(is_hidden.begin() + static_cast<std::ptrdiff_t>(at), size, true);

  Text shown;
  auto gap = before.gaps.begin();
  for (std::size_t at = 0;; ++at) {
    for (; gap != before.gaps.end() && gap->at == at; ++gap) shown.append_gap(gap->hole);
    if (at == before.bytes.size()) return make_string(reveal_text(string), std::move(shown));
    if (!is_hidden[at]) {
      shown.bytes += before.bytes[at];
    } else if (at == 0 || !is_hidden[at - 1]) {
      shown.append_mask();
    }
  }
}

SecretSearch::SecretSearch(const std::set<std::string>& texts) : texts_(texts) {
  for (const std::string& text : texts) {
    const std::string quoted = go_quote(text);
    texts_.insert({quoted.substr(1, quoted.size() - 2), replace_all(text, "'", "''")});
    for (const std::string_view line : split(text, "\n")) {
      if (trim_space(line).size() >= shortest_telling_line) texts_.emplace(trim_space(line));
    }
  }
  texts_.erase("");
}

SecretSearch SecretSearch::except_public_in(const Value& object) const {
  const std::string shown = replace_all(replace_all(display(object), sensitive_label, "\n"), unknown_label, "\n");
  spend_on_search(shown, texts_.size());
  SecretSearch rest;
  for (const std::string& text : texts_) {
    if (!contains(shown, text)) rest.texts_.insert(text);
  }
  return rest;
}

std::vector<ByteRange> SecretSearch::find(std::string_view text) const {
  spend_on_search(text, texts_.size());
  std::vector<ByteRange> found;
  for (const std::string& secret : texts_) {
    for (std::size_t at = text.find(secret); at != std::string_view::npos; at = text.find(secret, at + secret.size())) {
      found.push_back({at, secret.size()});
    }
  }
  return found;
}

}  // namespace chartplan
