#include "core/value/secret_search.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/value/marks.h"
#include "core/value/print.h"
#include "core/value/text.h"

namespace chartplan {
namespace {

constexpr std::size_t shortest_telling_line = 16;

std::set<std::string> with_other_spellings(const std::set<std::string>& texts) {
  std::set<std::string> all = texts;
  for (const std::string& text : texts) {
    const std::string quoted = go_quote(text);
    all.insert({quoted.substr(1, quoted.size() - 2), replace_all(text, "'", "''")});
    for (const std::string_view line : split(text, "\n")) {
      if (trim_space(line).size() >= shortest_telling_line) all.emplace(trim_space(line));
    }
  }
  all.erase("");
  return all;
}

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

SecretSearch::SecretSearch(const std::set<std::string>& texts)
    : texts_(std::make_shared<const StringFinder>(with_other_spellings(texts))) {}

SecretSearch SecretSearch::except_public_in(const Value& object) const {
  const std::string shown = replace_all(replace_all(display(object), sensitive_label, "\n"), unknown_label, "\n");
  SecretSearch rest = *this;
  for (const StringFinder::Match& match : texts_->find_in(shown)) rest.public_.insert(match.number);
  return rest;
}

std::vector<ByteRange> SecretSearch::find(std::string_view text) const {
  std::vector<ByteRange> found;
  for (const auto& [number, at, size] : texts_->find_in(text)) {
    if (!public_.contains(number)) found.push_back({at, size});
  }
  return found;
}

}  // namespace chartplan
