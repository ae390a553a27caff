#include "core/manifest/agreement.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/manifest/content.h"
#include "core/value/pointer.h"
#include "core/value/redacted.h"
#include "core/value/text.h"
#include "core/yaml/yaml.h"

namespace chartplan::manifest {
namespace {

constexpr std::size_t longest_quoted_value = 80;

std::string json_of(const Value& value) { return yaml::write_json(value, {.escape_html = false}); }

std::string brief(const Value* value) {
  if (value == nullptr) return "nothing";
  if (value->is_sensitive() || value->is_unknown()) return display(*value);
  if (is_collection(*value)) return value->is_map() ? "a map" : "a list";
  const std::string json = json_of(redact(*value).plain());
  return json.size() <= longest_quoted_value ? json : "a long text";
}

// What fills a gap can change how YAML or JSON inside the text is folded and quoted.
std::string without_layout(std::string_view text) {
  std::string kept;
  for (const char c : text) {
    if (contains("\"'\\", {&c, 1})) continue;
    const bool is_space = contains(" \t\r\n", {&c, 1});
    if (!is_space || !kept.ends_with(' ')) kept += is_space ? ' ' : c;
  }
  return std::string(trim_space(kept));
}

// An unknown entry of YAML or JSON inside the text may turn out absent, and takes its key and a comma along.
std::string_view without_last_key(std::string_view piece) {
  const bool is_json = piece.ends_with(R"(":")") || piece.ends_with(R"(": ")");
  if (!is_json && !piece.ends_with(": ")) return piece;
  const std::size_t key = trim_trailing_space(piece).find_last_of(is_json ? "{,\n" : " \n") + 1;
  piece = trim_trailing_space(piece.substr(0, key));
  return piece.substr(0, piece.size() - (piece.ends_with(',') ? 1 : 0));
}

// Whether `text` is the pattern's known pieces with anything in its gaps.
bool fits(const Text& pattern, std::string_view text) {
  const std::string bare = without_layout(text);
  std::string_view rest = bare;
  std::size_t done = 0;
  bool is_first = true;
  bool follows_key = false;
  const auto known_up_to = [&](std::size_t end) {
    std::string_view known = std::string_view(pattern.bytes).substr(done, end - done);
    if (follows_key) take_prefix(known, R"(",)");
    return known;
  };
  for (const Text::Gap& gap : pattern.gaps) {
    const std::string_view known = known_up_to(gap.at);
    const std::string_view sure = gap.hole ? without_last_key(known) : known;
    const std::string piece = without_layout(sure);
    const std::size_t at = rest.find(piece);
    if (at == std::string_view::npos || (is_first && at != 0)) return false;
    rest.remove_prefix(at + piece.size());
    done = gap.at;
    is_first = false;
    follows_key = sure.size() < known.size();
  }
  const std::string tail = without_layout(known_up_to(pattern.bytes.size()));
  return is_first ? rest == tail : rest.ends_with(tail);
}

// A byte that no pattern has stands in each gap, so that only a gap of the pattern can take it.
std::string with_gaps_filled(const Text& text) {
  std::string filled;
  std::size_t done = 0;
  for (const Text::Gap& gap : text.gaps) {
    filled.append(text.bytes, done, gap.at - done).push_back('\0');
    done = gap.at;
  }
  return filled.append(text.bytes, done);
}

bool allows_text(const Value& planned, const Value& actual) {
  // A scalar with a gap in it may turn out to read as a number or a boolean.
  if (eventual_kind(actual) != Kind::string) return !is_collection(actual);
  const Text pattern = shown_text(planned);
  return fits(pattern, reveal_text(actual).bytes) || fits(pattern, with_gaps_filled(shown_text(actual)));
}

bool allows_scalar(const Value& planned, const Value& actual) {
  if (same_content(planned, actual)) return true;
  // A stored plan is UTF-8 throughout, so it holds other bytes only roughly.
  const Value real = reveal(actual);
  return real.is_string() && !utf8::is_valid(real.string()) && planned.is_string() &&
         json_of(real) == replace_all(json_of(planned), "\xEF\xBF\xBD", "\\ufffd");
}

bool may_vanish(const Value& planned) {
  if (!planned.is_plain()) return has_holes(planned);
  const Nesting nesting;
  if (planned.is_list()) return !planned.list().empty() && std::ranges::all_of(planned.list(), may_vanish);
  return planned.is_map() && !planned.map().empty() &&
         std::ranges::all_of(planned.map(), may_vanish, &Value::Entry::value);
}

class Comparison {
 public:
  // A side is null if there is nothing there.
  std::optional<Disagreement> compare(const Value* planned, const Value* actual) {
    if (planned != nullptr && (actual == nullptr || actual->is_nil()) && may_vanish(*planned)) return {};
    if (planned == nullptr || actual == nullptr) return here(planned, actual);
    if (planned->is_unknown() || planned->is_sensitive()) return {};
    const bool is_same_shape = is_collection(*planned) && planned->kind() == actual->kind();
    if (!is_same_shape) {
      const bool is_allowed = planned->is_plain() ? allows_scalar(*planned, *actual) : allows_text(*planned, *actual);
      return is_allowed ? std::nullopt : here(planned, actual);
    }
    const Nesting nesting;
    const auto inside = planned->is_map() ? compare_maps(planned->map(), actual->map())
                                          : compare_lists(planned->list(), actual->list());
    return inside && actual->is_sensitive() ? here(planned, actual) : inside;
  }

 private:
  std::optional<Disagreement> here(const Value* planned, const Value* actual) const {
    return Disagreement{pointer_, brief(planned), brief(actual)};
  }

  std::optional<Disagreement> compare_at(std::string_view key, const Value* planned, const Value* actual) {
    const std::size_t size = pointer_.size();
    append_to_pointer(pointer_, key);
    auto found = compare(planned, actual);
    pointer_.resize(size);
    return found;
  }

  std::optional<Disagreement> compare_maps(const Map& planned, const Map& actual) {
    for (const auto& [key, value] : planned) {
      if (auto found = compare_at(key.string(), &value, actual.find(key.string()))) return found;
    }
    for (const auto& [key, value] : actual) {
      if (!planned.contains(key.string())) return compare_at(key.string(), nullptr, &value);
    }
    return {};
  }

  std::optional<Disagreement> compare_lists(const List& planned, const List& actual) {
    for (std::size_t i = 0; i < std::max(planned.size(), actual.size()); ++i) {
      const auto item = [i](const List& list) { return i < list.size() ? &list[i] : nullptr; };
      if (auto found = compare_at(std::to_string(i), item(planned), item(actual))) return found;
    }
    return {};
  }

  std::string pointer_;
};

// `planned` is hidden, as a whole or in part.
bool shows_all_text_of(const Value& planned, const Value& picture) {
  if (is_collection(picture)) return picture.is_map() ? picture.map().empty() : picture.list().empty();
  const Text ours = shown_text(planned);
  const Text theirs = eventual_kind(picture) == Kind::string ? shown_text(picture) : Text{.bytes = display(picture)};
  // Format 1.0 takes the label of a gap for one, even where a chart wrote it.
  if (json_of(display(planned)) == json_of(display(picture))) return true;
  if (fits_exactly(theirs, with_gaps_filled(ours))) return true;
  // With other gaps, YAML or JSON inside the text is folded and quoted in other ways.
  return theirs.gaps.size() != ours.gaps.size() &&
         fits_exactly(map_pieces(theirs, without_layout), without_layout(with_gaps_filled(ours)));
}

class NewTextSearch {
 public:
  explicit NewTextSearch(const SourceTest& is_excused) : is_excused_(is_excused) {}

  // If it finds any, pointer() says where.
  bool finds(const Value& planned, const Value& picture) {
    if (picture.is_nil() || picture.is_unknown() || picture.is_sensitive()) return false;
    if (!planned.is_plain()) return !is_excused(planned) && !shows_all_text_of(planned, picture);
    if (!is_collection(picture)) return picture.is_plain() && !allows_scalar(planned, picture);
    if (planned.kind() != picture.kind()) return !may_vanish(picture);
    const Nesting nesting;
    if (picture.is_map()) {
      return std::ranges::any_of(picture.map(), [&](const Value::Entry& entry) {
        return finds_at(entry.key.string(), planned[entry.key.string()], entry.value);
      });
    }
    for (std::size_t i = 0; i < picture.list().size(); ++i) {
      if (finds_at(std::to_string(i), i < planned.list().size() ? planned.list()[i] : Value(), picture.list()[i]))
        return true;
    }
    return false;
  }

  const std::string& pointer() const { return pointer_; }

 private:
  bool is_excused(const Value& planned) const {
    return is_excused_ && has_holes(planned) && std::ranges::any_of(sources_of(planned), is_excused_);
  }

  bool finds_at(std::string_view key, const Value& planned, const Value& picture) {
    const std::size_t size = pointer_.size();
    append_to_pointer(pointer_, key);
    if (finds(planned, picture)) return true;
    pointer_.resize(size);
    return false;
  }

  const SourceTest& is_excused_;
  std::string pointer_;
};

}  // namespace

std::optional<Disagreement> find_disagreement(const Value& planned, const Value& actual) {
  return Comparison().compare(&planned, &actual);
}

std::optional<std::string> find_new_text(const Value& planned, const Value& picture, const SourceTest& is_excused) {
  NewTextSearch search(is_excused);
  return search.finds(planned, picture) ? std::optional(search.pointer()) : std::nullopt;
}

bool fits_exactly(const Text& pattern, std::string_view text) {
  if (pattern.gaps.empty()) return text == pattern.bytes;
  if (!take_prefix(text, pattern.head())) return false;
  for (std::size_t gap = 1; gap < pattern.gaps.size(); ++gap) {
    const std::size_t start = pattern.gaps[gap - 1].at;
    const std::string_view piece = std::string_view(pattern.bytes).substr(start, pattern.gaps[gap].at - start);
    take_bytes(text, text.find(piece));
    if (!take_prefix(text, piece)) return false;
  }
  return text.ends_with(pattern.tail());
}

}  // namespace chartplan::manifest
