#include "core/value/redacted.h"

#include <algorithm>

#include "core/value/pointer.h"
#include "core/value/text.h"

namespace chartplan {
namespace {

bool is_hidden_in_part(const Value& value) { return value.kind() == Kind::marked && !value.is_sensitive(); }

std::vector<Piece> pieces_of(const Text& shown) {
  std::vector<Piece> pieces;
  std::size_t done = 0;
  const auto add_text_up_to = [&](std::size_t end) {
    if (end > done) pieces.push_back({.text = shown.bytes.substr(done, end - done)});
    done = end;
  };
  for (const Text::Gap& gap : shown.gaps) {
    add_text_up_to(gap.at);
    pieces.push_back({gap.hole ? Piece::Kind::unknown : Piece::Kind::sensitive});
  }
  add_text_up_to(shown.bytes.size());
  return pieces;
}

HiddenFields hidden_fields_of(const Value& value) {
  HiddenFields hidden;
  for (MarkedField& field : marked_fields(value)) {
    HiddenField& told = hidden[std::move(field.pointer)];
    told.marks = field.marks;
    if (field.marks.holes) told.waits_for = redact(sources_of(field.value));
    if (is_hidden_in_part(field.value)) told.pieces = pieces_of(shown_text(field.value));
  }
  return hidden;
}

// It is made of the description alone, so it cannot hold more than that.
Value stand_in(const HiddenField& field) {
  const auto hole = NewHole::waiting_for(field.waits_for).sensitive(field.marks.secrets).finish();
  if (field.pieces.empty()) return field.marks.holes ? value_of(hole) : Value("").with_sensitive();

  Text shown;
  for (const Piece& piece : field.pieces) {
    shown.bytes += piece.text;
    if (piece.kind == Piece::Kind::unknown) shown.append_gap(hole);
    if (piece.kind == Piece::Kind::sensitive) shown.append_mask();
  }
  if (!field.marks.secrets && !shown.gaps.empty()) return make_string(std::move(shown));
  Text real;
  if (field.marks.holes) real.append_gap(hole);
  return Value(Ref<const Marked>(make<Marked>(std::move(real), std::move(shown))));
}

Value with_stand_ins(const Value& value, const HiddenFields& hidden) {
  Pointers pointers;
  for (const auto& field : hidden) pointers.insert(pointers.end(), field.first);
  return rewrite(value, pointers,
                 [&](const std::string& pointer, const Value&) { return stand_in(hidden.at(pointer)); });
}

}  // namespace

Redacted::Redacted(const Value& value) : Value(with_stand_ins(value, hidden_fields_of(value))) {}

Redacted::Redacted(const Value& plain, const HiddenFields& hidden) : Redacted(with_stand_ins(plain, hidden)) {}

Value Redacted::plain() const {
  Pointers pointers;
  for (MarkedField& field : marked_fields(*this)) pointers.insert(std::move(field.pointer));
  return rewrite(*this, pointers, [](const std::string&, const Value& hidden) {
    return is_hidden_in_part(hidden) ? Value(display(hidden)) : Value();
  });
}

HiddenFields Redacted::hidden_fields() const { return hidden_fields_of(*this); }

std::vector<Source> redact(std::vector<Source> sources) {
  for (Source& source : sources) source.draw = 0;
  sources.erase(std::ranges::unique(sources).begin(), sources.end());
  return sources;
}

}  // namespace chartplan
