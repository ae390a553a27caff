#include "core/chart/guess.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/chart/guessing/hints.h"
#include "core/chart/guessing/in_text.h"
#include "core/value/marks.h"
#include "core/value/rewrite.h"
#include "core/value/secret_search.h"
#include "core/value/secret_texts.h"

namespace chartplan::chart {
namespace {

constexpr double least_secret_number = 1000;  // a smaller one is a count or a switch
constexpr double greatest_exact_number = 1e18;

std::string_view public_text(const Value& value) { return value.is_plain() ? value.string_or() : ""; }

bool is_encoded_private_key(std::string_view text) {
  return text.starts_with("LS0tLS1CRUdJTi") && contains(from_base64(text).value_or(""), "PRIVATE KEY");
}

// What the keys around a value say about it.
struct Place {
  Hint hint = Hint::none;
  Hint for_entries = Hint::none;
};

// As in {secretName: db, secretKey: password}.
bool names_a_secret(const Value& map) {
  return map["remoteRef"].is_map() ||
         std::ranges::any_of(std::array{"secretName", "existingSecret", "existingSecretName"},
                             [&](const char* key) { return !public_text(map[key]).empty(); });
}

Place place_of_entry(const Value& map, std::string_view key, const Value& value, Place outer) {
  if (outer.for_entries == Hint::against) return {Hint::against, Hint::against};
  Hint hint = hint_of(key);
  if (key == "value") {
    hint = std::max({outer.hint, hint_of(public_text(map["name"])), hint_of(public_text(map["key"]))});
  } else if (key.ends_with("Key") && names_a_secret(map)) {
    hint = std::min(hint, Hint::faint);
  } else if (key == "secretKey" && !public_text(map["accessKey"]).empty()) {
    hint = Hint::sure;
  } else if (hint == Hint::none || (hint != Hint::against && outer.for_entries == Hint::sure)) {
    hint = outer.for_entries;
  }
  return {hint, value.is_map() || value.is_list() ? hint_for_entries_of(key) : Hint::none};
}

// As in ["--password", "hunter2"].
bool is_operand_of_secret_flag(std::string_view previous, std::string_view item) {
  return previous.starts_with('-') && previous.find_first_of("= ") == std::string_view::npos &&
         !item.starts_with('-') && hint_of(previous) == Hint::sure;
}

class Guesser {
 public:
  // `texts` may be null.
  explicit Guesser(std::set<std::string>* texts) : texts_(texts) {}

  Value mark(const Value& value, Place place) const {
    if (!value.is_plain()) return value;
    if (value.is_string()) return mark_string(value, place.hint);
    if (value.is_number()) return mark_number(value, place.hint);
    if (value.is_list()) return mark_items(value, place);
    if (!value.is_map()) return value;
    return rewrite_entries(value, [&](std::string_view key, const Value& child) {
      return mark(child, place_of_entry(value, key, child, place));
    });
  }

 private:
  // A list under `secrets` holds names, or maps that say what each is.
  Value mark_items(const Value& list, Place place) const {
    const Hint hint = place.hint == Hint::doubtful ? Hint::faint : place.hint;
    const Hint for_entries = place.for_entries == Hint::against ? Hint::against : Hint::none;
    return rewrite_items(list, [&](std::size_t index, const Value& item) {
      const bool is_operand =
          index > 0 && is_operand_of_secret_flag(public_text(list.items()[index - 1]), public_text(item));
      return mark(item, {is_operand ? Hint::sure : hint, for_entries});
    });
  }

  Value mark_string(const Value& string, Hint hint) const {
    const std::string_view text = string.string();
    spend_steps(text.size() / 64);
    std::vector<ByteRange> ranges = guess_in_text(text);
    const bool is_whole = is_secret_under(hint, text) && (hint != Hint::address || ranges.empty());
    if (is_whole || is_encoded_private_key(text)) ranges = {{0, text.size()}};
    for (const auto& [at, size] : ranges) note(text.substr(at, size));
    return mark_ranges(string, ranges);
  }

  Value mark_number(const Value& number, Hint hint) const {
    const double size = std::abs(number.number());
    if (hint != Hint::sure || !(size >= least_secret_number)) return number;
    if (size < greatest_exact_number) note(concat(number.is_int() ? number.integer() : std::llround(size)));
    return mark_sensitive(number);
  }

  void note(std::string_view secret) const {
    if (texts_ != nullptr) reveal_secret_texts(mark_sensitive(secret), *texts_);
  }

  std::set<std::string>* texts_;
};

}  // namespace

Value mark_guessed_secrets(const Value& values) { return Guesser(nullptr).mark(values, {}); }

void reveal_guessed_texts(const Value& values, std::set<std::string>& texts) { Guesser(&texts).mark(values, {}); }

}  // namespace chartplan::chart
