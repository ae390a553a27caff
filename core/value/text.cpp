#include "core/value/text.h"

#include "core/base/budget.h"

namespace chartplan {
namespace {

bool holds_secret(const Value& string) {
  return string.is_sensitive() || (string.kind() == Kind::marked && string.marked().shown());
}

}  // namespace

bool Text::Gap::operator==(const Gap& other) const {
  return at == other.at && (hole && other.hole ? hole->is_identical_to(*other.hole) : hole == other.hole);
}

bool Text::has_sure_bytes() const {
  return std::ranges::none_of(gaps, [](const Gap& gap) { return gap.hole && gap.hole->taints().may_restyle; });
}

void Text::append(const Text& other) {
  for (const Gap& gap : other.gaps) gaps.push_back({bytes.size() + gap.at, gap.hole});
  bytes += other.bytes;
}

Marked::Marked(Text real_text, std::optional<Text> shown_text)
    : real_(std::move(real_text)), shown_(std::move(shown_text)) {
  check_string_size(real_.bytes.size());
  check_collection_size(shown_ ? shown_->gaps.size() : real_.gaps.size());
  spend_steps(real_.bytes.size() / 256 + real_.gaps.size());
}

Text reveal_text(const Value& string) {
  if (string.kind() == Kind::marked) return string.revealed().marked().reveal();
  if (string.is_unknown()) return {.gaps = {{0, &string.hole()}}};
  return {.bytes = std::string(string.revealed().string())};
}

Text shown_text(const Value& string) {
  if (string.is_sensitive()) return {.gaps = {{0, nullptr}}};
  if (string.kind() == Kind::marked && string.marked().shown()) return *string.marked().shown();
  return reveal_text(string);
}

Value make_string(Text real, std::optional<Text> shown) {
  if (shown == real) shown.reset();
  const bool all_secret = shown && shown->bytes.empty() && shown->gaps.size() == 1 && shown->has_mask();
  if (real.gaps.empty() && (!shown || all_secret)) return Value(real.bytes).sensitive_if(all_secret);
  if (!shown && real.bytes.empty() && real.gaps.size() == 1 && real.gaps[0].hole->kind() == Kind::string) {
    return Value(real.gaps[0].hole);
  }
  return Value(Ref<const Marked>(make<Marked>(std::move(real), std::move(shown))));
}

void StringBuilder::append_string(const Value& string) {
  if (string.is_plain()) {
    append(string.string());
    return;
  }
  if (!shown_ && holds_secret(string)) shown_ = real_;
  if (shown_) shown_->append(shown_text(string));
  real_.append(reveal_text(string));
}

}  // namespace chartplan
