#include "core/yaml/marked.h"

#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/value/tokens.h"
#include "core/yaml/marked_regions.h"

namespace chartplan::yaml {
namespace {

// In a tree read from a shown text, this stands where a secret was. It has no real content.
Value masked(Text shown = {.gaps = {{0, nullptr}}}) { return make_string({}, std::move(shown)); }

bool is_masked(const Value& node) { return eventual_kind(node) == Kind::string && shown_text(node).has_mask(); }

// Whether filling the gaps could make a plain scalar a number, a boolean or null.
bool may_change_type(std::string_view known) {
  return known.find_first_not_of("0123456789abcdefABCDEFxXoO_.+-") == std::string_view::npos ||
         (known.size() <= 4 && std::ranges::all_of(known, is_alpha));
}

// One parse of one view.
class Reading {
 public:
  Reading(const Text& text, Reader reader) : tokens_(std::array{Value(text.bytes)}, View::real) {
    tree_ = restore(reader(tokens_.substitute(with_styles_noted(text))));
  }

  const Value& tree() const { return tree_; }

 private:
  // The parser does not say how a scalar was written, so what follows from that is settled beforehand: the holes that
  // come out as strings are noted, and a serialized value inside a block scalar is only text.
  Text with_styles_noted(Text text) {
    for (auto& gap : text.gaps) {
      if (!gap.hole) continue;
      const std::string_view before = trim_trailing_space(std::string_view(text.bytes).substr(0, gap.at));
      const bool is_block =
          before.ends_with('|') || before.ends_with("|-") || before.ends_with('>') || before.ends_with(">-");
      if (!is_block && (!gap.hole->known().serialized.is_nil() || (!before.ends_with('"') && !before.ends_with('\''))))
        continue;
      gap.hole = reprinted("quoted", *gap.hole).finish();
      quoted_.push_back(gap.hole.get());
    }
    return text;
  }

  Value restore_scalar(std::string_view bytes) const {
    Text text = tokens_.restore(bytes);
    if (text.has_mask()) return masked(std::move(text));
    const Hole& first = *text.gaps.front().hole;
    const bool is_whole = text.bytes.empty() && text.gaps.size() == 1;
    if (is_whole && !first.known().serialized.is_nil())
      return NewHole::copy_of(first.known().serialized.hole()).detached().value();
    if (is_whole && first.kind() == Kind::unknown) {
      return NewHole::copy_of(first).laid_out(Lines()).value();  // see collapse_regions
    }
    const bool is_quoted = std::ranges::find(quoted_, &first) != quoted_.end();
    const bool was_string =
        std::ranges::all_of(text.gaps, [](auto& gap) { return !gap.hole->known().serialized.is_nil(); });
    for (auto& gap : text.gaps) gap.hole = reprinted("read", *gap.hole).finish();
    const bool is_string = is_quoted || was_string || !may_change_type(text.bytes);
    const Value string = make_string(std::move(text));
    return is_string ? string : NewHole::derived("scalar", {&string, 1}).within_scalar().value();
  }

  // A token in a key: the map has entries, but under which names is not known, or is a secret.
  Value restore_open_map(const Map& map) const {
    std::vector<Value> parts;
    for (const auto& [key, child] : map) parts.insert(parts.end(), {restore(key), restore(child)});
    if (std::ranges::any_of(parts, is_masked)) return masked();
    return NewHole::derived("map", parts, Kind::map).non_empty().laid_out(Lines()).value();
  }

  Value restore(const Value& node) const {
    const Nesting nesting;
    if (node.is_string()) return tokens_.appears_in(node.string()) ? restore_scalar(node.string()) : node;
    if (node.is_list()) {
      std::vector<Value> items;
      for (const Value& item : node.list()) items.push_back(restore(item));
      return Value::of_list(std::move(items));
    }
    if (!node.is_map()) return node;
    std::vector<Map::Entry> entries;
    for (const auto& [key, child] : node.map()) {
      if (tokens_.appears_in(key.string())) return restore_open_map(node.map());
      entries.push_back({key, restore(child)});
    }
    return Value::of_map(std::move(entries));
  }

  Tokens tokens_;
  std::vector<const Hole*> quoted_;
  Value tree_;
};

bool starts_line(const Text& text, const Text::Gap& gap) {
  const auto before = std::string_view(text.bytes).substr(0, gap.at).find_last_not_of(' ');
  return before == std::string_view::npos || text.bytes[before] == '\n';
}

// A token where a scalar cannot stand breaks the parse. That shows that its gap is in a structural place.
Value read_view(const Text& text, Reader reader) {
  if (text.gaps.empty()) return reader(text.bytes);
  const auto may_vanish = [](const Text& whole, const Text::Gap& gap) {
    return starts_line(whole, gap) || !gap.hole || !gap.hole->is_non_empty();
  };
  std::optional<Error> first_fault;
  for (int attempt = 0; attempt < 3; ++attempt) {
    try {
      if (attempt == 0) return Reading(collapse_regions(text), reader).tree();
      if (attempt == 1) return Reading(collapse_regions(text, starts_line), reader).tree();
      return Reading(collapse_regions(text, may_vanish), reader).tree();
    } catch (const Error& error) {
      if (error.is_fatal()) throw;
      if (!first_fault) first_fault = error;
    }
  }
  throw Error(*first_fault);
}

// The real tree, marked wherever the shown one has a mask or does not agree with it.
Value overlay(const Value& real, const Value& shown) {
  const Nesting nesting;
  if (real.is_list() && shown.is_list() && real.list().size() == shown.list().size()) {
    std::vector<Value> items;
    for (std::size_t i = 0; i < real.list().size(); ++i) items.push_back(overlay(real.list()[i], shown.list()[i]));
    return Value::of_list(std::move(items));
  }
  const auto key_of = [](const Map::Entry& entry) { return entry.key.string(); };
  if (real.is_map() && shown.is_map() && std::ranges::equal(real.map(), shown.map(), {}, key_of, key_of)) {
    std::vector<Map::Entry> entries;
    for (const auto& [key, child] : real.map()) entries.push_back({key, overlay(child, shown[key.string()])});
    return Value::of_map(std::move(entries));
  }
  if (identical(real, shown)) return real;
  if (shown.is_unknown() && real.is_unknown() && !real.hole().taints().sensitive)
    return real.sensitive_if(shown.hole().taints().sensitive);
  const bool is_text = eventual_kind(real) == Kind::string && (shown.kind() == Kind::marked || is_masked(shown));
  return is_text ? make_string(reveal_text(real), shown_text(shown)) : real.with_sensitive();
}

}  // namespace

Value read_marked(const Value& text, Reader reader) {
  if (text.is_plain()) return reader(text.string());
  const Value string = print_marked(text);
  const Text real = reveal_text(string);
  const Text shown = shown_text(string);
  if (shown == real) return read_view(real, reader);

  Value shown_tree = masked();
  std::optional<Error> shown_fault;
  try {
    shown_tree = read_view(shown, reader);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    shown_fault = error;
  }
  try {
    return overlay(read_view(real, reader), shown_tree);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    throw shown_fault.value_or(
        Error(ErrorCode::yaml, "a sensitive value makes this invalid YAML; does it need `quote`?"));
  }
}

}  // namespace chartplan::yaml
