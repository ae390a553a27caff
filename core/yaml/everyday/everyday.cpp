#include "core/yaml/everyday/everyday.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <vector>

#include "core/base/budget.h"
#include "core/base/search.h"
#include "core/base/utf8.h"
#include "core/yaml/everyday/strings.h"
#include "core/yaml/members.h"
#include "core/yaml/resolve.h"
#include "core/yaml/scalars.h"
#include "core/yaml/style.h"
#include "core/yaml/yaml.h"

namespace chartplan::yaml {
namespace {

constexpr std::size_t everyday_depth = 100;
constexpr std::size_t everyday_key_size = 1000;
constexpr std::size_t everyday_aliases = 100;  // go-yaml never finds so few excessive

bool has_only_everyday_characters(std::string_view text) {
  const auto needs_look = [](auto byte) { return ((byte < ' ') & (byte != '\n')) | (byte > '~'); };
  for (take_bytes(text, find_byte(text, needs_look)); !text.empty(); take_bytes(text, find_byte(text, needs_look))) {
    const utf8::Rune rune = utf8::first(text);
    const bool is_ordinary = (is_printable(rune.code) || rune.code > 0xFFFF) && !is_line_break(rune.code);
    if (rune.is_invalid() || !(is_ordinary || rune.code == '\t')) return false;
    text.remove_prefix(rune.size);
  }
  return true;
}

bool starts_quoted(std::string_view line) { return line.starts_with('"') || line.starts_with('\''); }

std::string_view take_anchor_name(std::string_view& line) {
  return take_while(line, [](char c) { return is_alnum(c) || c == '_' || c == '-'; });
}

// The place of the colon, if the line starts with a key; otherwise zero.
std::size_t key_end(const Cursor& cursor) {
  const std::string_view line(cursor.rest.data(), std::min(cursor.rest.size(), everyday_key_size));
  std::size_t end = 0;
  if (starts_plain(line)) {
    end = plain_end(line.size() < everyday_key_size ? cursor.ahead() : line);
  } else if (starts_quoted(line)) {
    end = line.find(line[0], 1) + 1;
    if (find_any<'\\', '\t'>(line.substr(0, end)) < end) return 0;
  }
  if (end >= line.size() || line[end] != ':') return 0;
  return (end + 1 < line.size() ? line[end + 1] == ' ' : line.size() < everyday_key_size) ? end : 0;
}

class EverydayReader {
 public:
  EverydayReader(std::string_view text, Content content, std::size_t built_depth)
      : cursor_(text),
        text_bytes_(text.size()),
        content_(content),
        members_(content == Content::manifest ? Members::sealing(text.size()) : Members()),
        built_depth_(built_depth) {}

  std::optional<Value> read() {
    cursor_.skip_to_token();
    const bool is_flow = cursor_.rest.starts_with('{') || cursor_.rest.starts_with('[');
    Value root = cursor_.at_end() ? Value() : is_flow ? leaf(-1, 0) : collection(0);
    if (!cursor_.at_end() || cursor_.has_declined()) return std::nullopt;
    return root;
  }

 private:
  bool is_built(std::size_t depth) const { return depth <= built_depth_; }
  bool at_item() const { return cursor_.rest == "-" || cursor_.rest.starts_with("- "); }

  // Each of these leaves the cursor at the first token of a later line.
  Value node(std::ptrdiff_t parent, std::size_t depth) {
    return at_item() || key_end(cursor_) > 0 ? collection(depth) : leaf(parent, depth);
  }

  Value collection(std::size_t depth) {
    if (depth == everyday_depth) return decline();
    const Nesting nesting;
    const std::ptrdiff_t column = cursor_.column();
    Value value = at_item() ? sequence(column, depth + 1) : mapping(column, depth + 1);
    if (cursor_.column() > column) decline();
    return value;
  }

  Value sequence(std::ptrdiff_t column, std::size_t depth) {
    const std::size_t mark = members_.open_list();
    while (cursor_.column() == column && at_item()) {
      cursor_.rest.remove_prefix(1);
      cursor_.skip_to_token();
      spend_steps();
      Value item = cursor_.column() > column ? node(column, depth) : Value();
      if (is_built(depth)) members_.add_item(mark, std::move(item));
    }
    return is_built(depth) ? members_.close_list(mark) : Value();
  }

  Value mapping(std::ptrdiff_t column, std::size_t depth) {
    const std::size_t mark = members_.open_map();
    while (cursor_.column() == column) {
      spend_steps();
      Value::Entry entry{key(), entry_value(column, depth)};
      if (is_built(depth)) members_.add_entry(mark, std::move(entry));
    }
    return is_built(depth) ? members_.close_map(mark) : Value();
  }

  Value entry_value(std::ptrdiff_t column, std::size_t depth) {
    if (!cursor_.skip_to_token()) return leaf(column, depth);
    return cursor_.column() > column || (cursor_.column() == column && at_item()) ? node(column, depth) : Value();
  }

  Value leaf(std::ptrdiff_t parent, std::size_t depth) {
    if (starts_plain(cursor_.rest)) {
      const std::string_view text = take_plain(cursor_, parent, buffer_);
      return is_built(depth) || !reads_as_string(text) ? plain(text) : Value();
    }
    if (cursor_.rest.starts_with('|') || cursor_.rest.starts_with('>')) {
      const std::string_view text = take_block_scalar(cursor_, parent, buffer_);
      return is_built(depth) ? members_.string(text) : Value();
    }
    if (take_prefix(cursor_.rest, "&")) return anchored(parent);
    if (take_prefix(cursor_.rest, "*")) return alias();
    Value value = flow_node(depth);
    cursor_.finish_line();
    return value;
  }

  Value anchored(std::ptrdiff_t parent) {
    const std::string_view name = take_anchor_name(cursor_.rest);
    const bool has_scalar = cursor_.skip_spaces() > 0 && (starts_plain(cursor_.rest) || starts_quoted(cursor_.rest));
    if (name.empty() || !has_scalar) return decline();
    return anchors_[name] = leaf(parent, 0);
  }

  Value alias() {
    const auto found = anchors_.find(take_anchor_name(cursor_.rest));
    if (found == anchors_.end() || cursor_.rest.starts_with('#')) return decline();
    ++aliases_;
    if (aliases_ > everyday_aliases || aliases_ * text_bytes_ > Budget::limits().alias_bytes / 2) return decline();
    cursor_.finish_line();
    return found->second;
  }

  // These stay on their line, but for a quoted scalar.
  Value flow_node(std::size_t depth) {
    if (starts_quoted(cursor_.rest)) return members_.string(take_quoted(cursor_, buffer_));
    if (depth == everyday_depth) return decline();
    const Nesting nesting;
    if (take_prefix(cursor_.rest, "[")) {
      const std::size_t mark = members_.open_list();
      flow_members("]", [&] { members_.add_item(mark, flow_node(depth + 1)); });
      return members_.close_list(mark);
    }
    if (take_prefix(cursor_.rest, "{")) {
      const std::size_t mark = members_.open_map();
      flow_members("}", [&] { members_.add_entry(mark, flow_entry(depth + 1)); });
      return members_.close_map(mark);
    }
    if (!starts_plain(cursor_.rest)) return decline();
    return plain(without_trailing_spaces(take_bytes(cursor_.rest, cursor_.rest.find_first_of(flow_stops))));
  }

  Value::Entry flow_entry(std::size_t depth) {
    const bool is_whole = starts_quoted(cursor_.rest) || cursor_.rest.find_first_of(flow_stops) == key_end(cursor_);
    Value::Entry entry{.key = is_whole ? key() : decline()};
    cursor_.skip_spaces();
    entry.value = flow_node(depth);
    return entry;
  }

  template <typename Read>
  void flow_members(std::string_view close, Read read_member) {
    for (cursor_.skip_spaces(); !cursor_.at_end() && !take_prefix(cursor_.rest, close); cursor_.skip_spaces()) {
      spend_steps();
      read_member();
      cursor_.skip_spaces();
      if (!take_prefix(cursor_.rest, ",") && !cursor_.rest.starts_with(close)) decline();
    }
  }

  Value key() {
    const std::size_t end = key_end(cursor_);
    if (end == 0) return decline();
    const std::string_view text = without_trailing_spaces(take_bytes(cursor_.rest, end));
    cursor_.rest.remove_prefix(1);
    if (starts_quoted(text)) return text.substr(1, text.size() - 2);
    if (text == "<<") return decline();
    const auto decoded = resolve(text);
    if (!decoded) return members_.string(text);
    Value key = as_json_key(*decoded);
    return key.is_string() ? key : decline();
  }

  Value plain(std::string_view text) {
    const auto decoded = resolve(text);
    if (!decoded) return members_.string(text);
    if (content_ == Content::manifest && is_large_integer(*decoded)) return Value::of_int64(decoded->integer());
    return decoded->is_float() && !std::isfinite(decoded->floating()) ? decline() : as_json_value(*decoded);
  }

  // What it gives is thrown away, but may first serve as a key.
  Value decline() {
    cursor_.decline();
    return "";
  }

  static constexpr std::string_view flow_stops = ",[]{}:?#\t";

  Cursor cursor_;
  std::size_t text_bytes_;
  Content content_;
  std::string buffer_;
  Members members_;
  std::size_t built_depth_;
  std::map<std::string_view, Value> anchors_;
  std::size_t aliases_ = 0;
};

}  // namespace

std::optional<Value> read_everyday(std::string_view text, Content content, std::size_t built_depth) {
  spend_steps(text.size() / 16);
  take_prefix(text, "---\n");
  if (!has_only_everyday_characters(text)) return std::nullopt;
  return EverydayReader(text, content, built_depth).read();
}

std::optional<std::vector<Value>> read_all_everyday(std::string_view text, EverydayRead read_one) {
  std::vector<Value> documents;
  while (!text.empty()) {
    spend_steps();
    const std::size_t last_break = std::min(find_rare(text, "\n---\n"), text.size() - 1);
    const std::string_view piece = take_bytes(text, last_break + 1);
    std::optional<Value> document = read_one(piece);
    if (!document) return std::nullopt;
    if (document->is_nil() && !piece.starts_with("---")) continue;  // only comments precede the first document
    check_collection_size(documents.size() + 1);
    documents.push_back(*std::move(document));
  }
  return documents;
}

}  // namespace chartplan::yaml
