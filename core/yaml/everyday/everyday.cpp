#include "core/yaml/everyday/everyday.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <vector>

#include "core/base/budget.h"
#include "core/base/utf8.h"
#include "core/yaml/everyday/strings.h"
#include "core/yaml/resolve.h"
#include "core/yaml/scalars.h"
#include "core/yaml/style.h"

namespace chartplan::yaml {
namespace {

constexpr std::size_t everyday_depth = 100;
constexpr std::size_t everyday_key_size = 1000;

bool has_only_everyday_characters(std::string_view text) {
  constexpr std::size_t stride = 32;  // fixed, so that the compiler tests a whole stride at once
  while (!text.empty()) {
    unsigned char needs_look = text.size() < stride ? 1 : 0;
    if (needs_look == 0) {
      for (std::size_t i = 0; i < stride; ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        needs_look |= static_cast<unsigned char>(byte - ' ') > '~' - ' ' && byte != '\n' ? 1U : 0U;
      }
    }
    std::size_t at = needs_look == 0 ? stride : 0;
    while (at < stride && at < text.size()) {
      const utf8::Rune rune = utf8::first(text.substr(at));
      const bool is_ordinary = (is_printable(rune.code) || rune.code > 0xFFFF) && !is_line_break(rune.code);
      if (rune.is_invalid() || !(is_ordinary || rune.code == '\n' || rune.code == '\t')) return false;
      at += rune.size;
    }
    text.remove_prefix(at);
  }
  return true;
}

bool starts_quoted(std::string_view line) { return line.starts_with('"') || line.starts_with('\''); }

// The place of the colon, if the line starts with a key; otherwise zero.
std::size_t key_end(std::string_view line) {
  line = line.substr(0, everyday_key_size);
  std::size_t end = 0;
  if (starts_plain(line)) {
    end = plain_end(line);
  } else if (starts_quoted(line)) {
    end = line.find(line[0], 1) + 1;
    if (line.substr(0, end).find_first_of("\\\t") != std::string_view::npos) return 0;
  }
  const std::string_view after = line.substr(end, 2);
  return after == ": " || (after == ":" && line.size() < everyday_key_size) ? end : 0;
}

// Members wait on one stack until their collection is whole, which then takes a single allocation.
template <typename Member>
std::vector<Member> take_since(std::vector<Member>& stack, std::size_t mark) {
  const auto first = stack.begin() + static_cast<std::ptrdiff_t>(mark);
  std::vector<Member> members(std::make_move_iterator(first), std::make_move_iterator(stack.end()));
  stack.erase(first, stack.end());
  return members;
}

class EverydayReader {
 public:
  explicit EverydayReader(std::string_view text) : cursor_(text) {}

  std::optional<Value> read() {
    cursor_.skip_to_token();
    Value root = cursor_.at_end() ? Value() : collection(0);
    if (!cursor_.at_end() || cursor_.has_declined()) return std::nullopt;
    return root;
  }

 private:
  bool at_item() const { return cursor_.rest == "-" || cursor_.rest.starts_with("- "); }

  // Each of these leaves the cursor at the first token of a later line.
  Value node(std::ptrdiff_t parent, std::size_t depth) {
    return at_item() || key_end(cursor_.rest) > 0 ? collection(depth) : leaf(parent, depth);
  }

  Value collection(std::size_t depth) {
    if (depth == everyday_depth) return decline();
    const Nesting nesting;
    const std::ptrdiff_t column = cursor_.column();
    Value value = at_item() ? sequence(column, depth + 1) : mapping(column, depth + 1);
    return cursor_.column() > column ? decline() : value;
  }

  Value sequence(std::ptrdiff_t column, std::size_t depth) {
    const std::size_t mark = items_.size();
    while (cursor_.column() == column && at_item()) {
      cursor_.rest.remove_prefix(1);
      cursor_.skip_to_token();
      push(items_, mark, cursor_.column() > column ? node(column, depth) : Value());
    }
    return Value::of_list(take_since(items_, mark));
  }

  Value mapping(std::ptrdiff_t column, std::size_t depth) {
    const std::size_t mark = entries_.size();
    while (cursor_.column() == column) {
      Value::Entry entry{.key = key()};
      if (!cursor_.skip_to_token()) {
        entry.value = leaf(column, depth);
      } else if (cursor_.column() > column || (cursor_.column() == column && at_item())) {
        entry.value = node(column, depth);
      }
      push(entries_, mark, std::move(entry));
    }
    return Value::of_map(take_since(entries_, mark));
  }

  Value leaf(std::ptrdiff_t parent, std::size_t depth) {
    if (starts_plain(cursor_.rest)) return plain(take_plain(cursor_, parent, buffer_));
    if (cursor_.rest.starts_with('|') || cursor_.rest.starts_with('>'))
      return take_block_scalar(cursor_, parent, buffer_);
    Value value = flow_node(depth);
    cursor_.finish_line();
    return value;
  }

  // These stay on their line, but for a quoted scalar.
  Value flow_node(std::size_t depth) {
    if (starts_quoted(cursor_.rest)) return take_quoted(cursor_, buffer_);
    if (depth == everyday_depth) return decline();
    const Nesting nesting;
    if (take_prefix(cursor_.rest, "[")) {
      return Value::of_list(flow_members(items_, "]", [&] { return flow_node(depth + 1); }));
    }
    if (take_prefix(cursor_.rest, "{")) {
      return Value::of_map(flow_members(entries_, "}", [&] { return flow_entry(depth + 1); }));
    }
    if (!starts_plain(cursor_.rest)) return decline();
    return plain(without_trailing_spaces(take_bytes(cursor_.rest, cursor_.rest.find_first_of(flow_stops))));
  }

  Value::Entry flow_entry(std::size_t depth) {
    const bool is_whole =
        starts_quoted(cursor_.rest) || cursor_.rest.find_first_of(flow_stops) == key_end(cursor_.rest);
    Value::Entry entry{.key = is_whole ? key() : decline()};
    cursor_.skip_spaces();
    entry.value = flow_node(depth);
    return entry;
  }

  template <typename Member, typename Read>
  std::vector<Member> flow_members(std::vector<Member>& stack, std::string_view close, Read read_member) {
    const std::size_t mark = stack.size();
    for (cursor_.skip_spaces(); !cursor_.at_end() && !take_prefix(cursor_.rest, close); cursor_.skip_spaces()) {
      push(stack, mark, read_member());
      cursor_.skip_spaces();
      if (!take_prefix(cursor_.rest, ",") && !cursor_.rest.starts_with(close)) decline();
    }
    return take_since(stack, mark);
  }

  Value key() {
    const std::size_t end = key_end(cursor_.rest);
    if (end == 0) return decline();
    const std::string_view text = without_trailing_spaces(take_bytes(cursor_.rest, end + 1).substr(0, end));
    if (starts_quoted(text)) return text.substr(1, text.size() - 2);
    if (text == "<<") return decline();
    const auto decoded = resolve(text);
    Value key = decoded ? as_json_key(*decoded) : text;
    return key.is_string() ? key : decline();
  }

  Value plain(std::string_view text) {
    const auto decoded = resolve(text);
    if (!decoded) return text;
    if (is_large_integer(*decoded)) return decline();
    return decoded->is_float() && !std::isfinite(decoded->floating()) ? decline() : as_json_value(*decoded);
  }

  template <typename Member>
  void push(std::vector<Member>& stack, std::size_t mark, Member member) {
    spend_steps();
    check_collection_size(stack.size() - mark + 1);
    stack.push_back(std::move(member));
  }

  // What it gives is thrown away, but may first serve as a key.
  Value decline() {
    cursor_.decline();
    return "";
  }

  static constexpr std::string_view flow_stops = ",[]{}:?#\t";

  Cursor cursor_;
  std::string buffer_;
  std::vector<Value> items_;
  std::vector<Value::Entry> entries_;
};

}  // namespace

std::optional<Value> read_everyday(std::string_view text) {
  spend_steps(text.size() / 16);
  take_prefix(text, "---\n");
  if (!has_only_everyday_characters(text)) return std::nullopt;
  return EverydayReader(text).read();
}

std::optional<std::vector<Value>> read_all_everyday(std::string_view text) {
  std::vector<Value> documents;
  while (!text.empty()) {
    spend_steps();
    const std::size_t last_break = std::min(text.find("\n---\n"), text.size() - 1);
    const std::string_view piece = take_bytes(text, last_break + 1);
    std::optional<Value> document = read_everyday(piece);
    if (!document) return std::nullopt;
    if (document->is_nil() && !piece.starts_with("---")) continue;  // only comments precede the first document
    check_collection_size(documents.size() + 1);
    documents.push_back(*std::move(document));
  }
  return documents;
}

}  // namespace chartplan::yaml
