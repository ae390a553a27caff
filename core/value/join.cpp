#include "core/value/join.h"

#include <algorithm>
#include <array>

#include "core/base/strings.h"
#include "core/value/truth.h"

namespace chartplan {
namespace {

// A text as one sequence of bytes and gaps.
class Symbols {
 public:
  explicit Symbols(const Text& text) : text_(text) {
    auto gap = text.gaps.begin();
    for (std::size_t at = 0; at <= text.bytes.size(); ++at) {
      for (; gap != text.gaps.end() && gap->at == at; ++gap) symbols_.push_back(first_gap + (gap - text.gaps.begin()));
      if (at < text.bytes.size()) symbols_.push_back(static_cast<unsigned char>(text.bytes[at]));
    }
  }

  std::size_t size() const { return symbols_.size(); }
  bool is(std::size_t at, char c) const { return symbols_[at] == static_cast<unsigned char>(c); }

  // A cut here would split a word, or a character of several bytes.
  bool is_inside_word(std::size_t at) const { return at > 0 && at < size() && is_wordy(at - 1) && is_wordy(at); }

  bool same(std::size_t at, const Symbols& other, std::size_t other_at) const {
    if (!is_gap(at) || !other.is_gap(other_at)) return symbols_[at] == other.symbols_[other_at];
    return Text::Gap{0, hole(at)} == Text::Gap{0, other.hole(other_at)};
  }

  Text slice(std::size_t from, std::size_t to) const {
    Text part;
    for (std::size_t at = from; at < to; ++at) {
      if (is_gap(at)) {
        part.append_gap(hole(at));
      } else {
        part.bytes += static_cast<char>(symbols_[at]);
      }
    }
    return part;
  }

 private:
  static constexpr std::int64_t first_gap = 256;

  bool is_gap(std::size_t at) const { return symbols_[at] >= first_gap; }
  bool is_wordy(std::size_t at) const {
    return !is_gap(at) && (symbols_[at] >= 0x80 || is_alnum(static_cast<char>(symbols_[at])));
  }
  const Ref<const Hole>& hole(std::size_t at) const { return text_.gaps[symbols_[at] - first_gap].hole; }

  const Text& text_;
  std::vector<std::int64_t> symbols_;
};

// Whether the text is harmless inside any YAML scalar.
bool is_word(const Text& text) {
  const auto is_harmless = [](char c) { return is_alnum(c) || contains("._/=+-", {&c, 1}); };
  const bool is_dashes = !text.empty() && text.gaps.empty() && std::ranges::none_of(text.bytes, is_alnum);
  return !is_dashes && std::ranges::all_of(text.bytes, is_harmless) &&
         std::ranges::none_of(text.gaps, [](const auto& gap) { return gap.hole && gap.hole->taints().lines; });
}

// A value that has the holes of a shown text, and is sensitive if that has a mask.
Value without_masks(Text text) {
  const bool is_secret = std::erase_if(text.gaps, [](const auto& gap) { return gap.is_mask(); }) > 0;
  return make_string(std::move(text)).sensitive_if(is_secret);
}

}  // namespace

NewHole Join::hole_for(const Value& if_true, const Value& if_false) const {
  const Kind kind = eventual_kind(if_true) == eventual_kind(if_false) ? eventual_kind(if_true) : Kind::unknown;
  NewHole hole = NewHole::derived("join", std::array{value_of(condition_), if_true, if_false}, kind);
  hole.revealed().sensitive(has_secrets(if_true) ||
                            has_secrets(if_false));  // which branch a secret selects is no secret
  hole.one_of({if_true, if_false});
  const auto first = known_truth(if_true);
  const auto second = known_truth(if_false);
  if (first && second) {
    *first == *second ? hole.found(*first) : hole.true_when(*condition_, /*negate=*/!*first);
  }
  return hole;
}

Text Join::texts(const Text& if_true, const Text& if_false) const {
  if (if_true == if_false) return if_true;
  const Symbols a(if_true);
  const Symbols b(if_false);
  const std::size_t shorter = std::min(a.size(), b.size());
  std::size_t start = 0;
  std::size_t end = 0;  // how many symbols they share at the end
  while (start < shorter && a.same(start, b, start)) ++start;
  while (a.is_inside_word(start) || b.is_inside_word(start)) --start;
  const auto widen_end = [&] {
    while (start + end < shorter && a.same(a.size() - 1 - end, b, b.size() - 1 - end)) ++end;
  };
  widen_end();
  while (a.is_inside_word(a.size() - end) || b.is_inside_word(b.size() - end)) --end;

  const bool is_inline = is_word(a.slice(start, a.size() - end)) && is_word(b.slice(start, b.size() - end));
  if (!is_inline) {
    // Whole lines, so that the hole can tell how they are indented.
    std::size_t line = start;
    while (line > 0 && !a.is(line - 1, '\n')) --line;
    start = line > 0 ? line - 1 : 0;
    widen_end();
    while (end > 0 && !a.is(a.size() - end, '\n')) --end;
  }
  const Text first = a.slice(start, a.size() - end);
  const Text second = b.slice(start, b.size() - end);
  NewHole hole = hole_for(without_masks(first), without_masks(second));
  if (first.has_mask() || second.has_mask()) hole.detached();  // the choices lack what is masked
  if (!is_inline) hole.laid_out(either(lines_of(first), lines_of(second)));

  Text joined = a.slice(0, start);
  joined.append_gap(hole.finish());
  joined.append(a.slice(a.size() - end, a.size()));
  return joined;
}

Value Join::operator()(const Value& if_true, const Value& if_false) const {
  // Two maps that are alike now may be written to later, and then it matters which one this is.
  const bool are_two_old_maps =
      if_true.is_map() && if_false.is_map() && &if_true.revealed().map() != &if_false.revealed().map() &&
      std::min(if_true.revealed().map().serial(), if_false.revealed().map().serial()) < first_new_map_;
  if (!are_two_old_maps && identical(if_true, if_false)) return if_true;
  if (eventual_kind(if_true) != Kind::string || eventual_kind(if_false) != Kind::string) {
    return hole_for(if_true, if_false).value();
  }
  Text real = texts(reveal_text(if_true), reveal_text(if_false));
  if (!has_secrets(if_true) && !has_secrets(if_false)) return make_string(std::move(real));
  Text shown = texts(shown_text(if_true), shown_text(if_false));
  // A secret that happens to equal the other side must leave a hole too, or the plan would tell that it does.
  if (real.gaps.empty() && shown.has_hole()) real = reveal_text(hole_for(if_true, if_false).value());
  return make_string(std::move(real), std::move(shown));
}

Value Join::entry(const Value* if_true, const Value* if_false) const {
  const auto is_sure = [](const Value* side) { return side != nullptr && !may_be_absent(*side); };
  if (is_sure(if_true) && is_sure(if_false)) return (*this)(*if_true, *if_false);
  if (if_true != nullptr && if_false != nullptr && identical(*if_true, *if_false)) return *if_true;
  return hole_for(if_true != nullptr ? *if_true : Value(), if_false != nullptr ? *if_false : Value())
      .maybe_absent()
      .value();
}

}  // namespace chartplan
