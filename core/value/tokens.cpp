#include "core/value/tokens.h"

#include <algorithm>
#include <charconv>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/go_type.h"
#include "core/value/print.h"
#include "core/value/truth.h"

namespace chartplan {

Tokens::Tokens(std::span<const Value> values, View view, OpenEntries open_entries)
    : view_(view), open_entries_(open_entries) {
  for (int attempt = 0; prefix_.empty() || std::ranges::any_of(values, [&](auto& v) { return is_taken(v); });
       ++attempt) {
    prefix_ = concat("zq", attempt, "hx");
  }
}

bool Tokens::is_taken(const Value& value) const {
  const Nesting nesting;
  if (value.is_sensitive()) return view_ == View::real && is_taken(value.revealed().value());
  if (value.is_string()) return appears_in(value.string());
  if (value.kind() == Kind::marked) {
    const Marked& marked = value.marked();
    return appears_in(view_ == View::shown && marked.shown() ? marked.shown()->bytes : marked.reveal().bytes);
  }
  if (value.is_map()) {
    return std::ranges::any_of(value.map(), [&](auto& entry) { return is_taken(entry.key) || is_taken(entry.value); });
  }
  return std::ranges::any_of(value.items(), [&](const Value& item) { return is_taken(item); });
}

std::string Tokens::token_for(Ref<const Hole> hole) {
  holes_.push_back(std::move(hole));
  return concat(prefix_, holes_.size() - 1, 'q');
}

std::string Tokens::substitute(const Text& text) {
  std::string out;
  std::size_t done = 0;
  for (const auto& gap : text.gaps) {
    out.append(text.bytes, done, gap.at - done).append(token_for(gap.hole));
    done = gap.at;
  }
  return out.append(text.bytes, done);
}

Value Tokens::substitute(const Value& value) {
  const Nesting nesting;
  if (value.is_sensitive())
    return view_ == View::shown ? Value(token_for(nullptr)) : substitute(value.revealed().value());
  const bool is_secret = (value.is_map() && value.map().has_secret_keys()) || (value.is_object() && has_secrets(value));
  if (view_ == View::shown && is_secret) return token_for(nullptr);
  if (value.is_unknown()) return token_for(&value.hole());
  if (value.kind() == Kind::marked) return substitute(view_ == View::shown ? shown_text(value) : reveal_text(value));
  const bool is_open_map = value.is_map() && (open_entries_ == OpenEntries::blur ? has_unknown_keys(value.map())
                                                                                 : !value.map().unlisted().is_nil());
  if (is_open_map || (value.is_object() && has_holes(value))) {
    return token_for(NewHole::derived("whole", {&value, 1}, value.kind()).finish());
  }
  if (value.is_list()) {
    std::vector<Value> items;
    for (const Value& item : value.list()) items.push_back(substitute(item));
    return make<List>(std::move(items), value.list().type(), value.list().is_nil());
  }
  if (value.is_map()) {
    std::vector<Map::Entry> entries;
    for (const auto& [key, child] : value.map()) entries.push_back({key, substitute(child)});
    return make<Map>(std::move(entries), value.map().type(), value.map().is_nil());
  }
  return value;
}

Text Tokens::restore(std::string_view bytes) const {
  Text text;
  for (auto at = bytes.find(prefix_); at != std::string_view::npos; at = bytes.find(prefix_)) {
    const std::string_view after = bytes.substr(at + prefix_.size());
    std::size_t index = holes_.size();
    const auto digits = std::from_chars(after.data(), after.data() + after.size(), index).ptr - after.data();
    if (index < holes_.size() && after.substr(digits).starts_with('q')) {
      text.bytes += bytes.substr(0, at);
      text.append_gap(holes_[index]);
      bytes = after.substr(digits + 1);
    } else {
      text.bytes += bytes.substr(0, at + prefix_.size());
      bytes = after;
    }
  }
  text.bytes += bytes;
  return text;
}

Value compute_with_tokens(std::span<const Value> values, const std::function<Value(std::span<const Value>)>& compute,
                          const std::function<Ref<const Hole>(const Hole&)>& carry, OpenEntries open_entries) {
  const auto text_in = [&](View view) {
    Tokens tokens(values, view, open_entries);
    std::vector<Value> plain;
    for (const Value& value : values) plain.push_back(tokens.substitute(value));
    const Value result = compute(plain);
    Text text = tokens.restore(result.string());
    for (auto& gap : text.gaps) {
      if (gap.hole) gap.hole = carry(*gap.hole);
    }
    return text;
  };
  if (std::ranges::none_of(values, has_secrets)) return make_string(text_in(View::real));
  return make_string(text_in(View::real), text_in(View::shown));
}

Ref<const Hole> printed(const Hole& hole) {
  if (hole.kind() == Kind::string) return &hole;
  return NewHole::text_of("print", hole).non_empty(hole.is_non_empty() || hole.kind() != Kind::unknown).finish();
}

NewHole reprinted(std::string_view operation, const Hole& hole) {
  const auto text = printed(hole);
  return NewHole::text_of(operation, *text).non_empty(text->is_non_empty());
}

Value print_marked(const Value& value) {
  if (eventual_kind(value) == Kind::string) return value;
  return compute_with_tokens({&value, 1}, [](auto plain) { return Value(print_value(plain[0])); }, printed);
}

}  // namespace chartplan
