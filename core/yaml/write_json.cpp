// JSON as Go's encoding/json writes it.
#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/value/go_type.h"
#include "core/yaml/numbers.h"
#include "core/yaml/yaml.h"

namespace chartplan::yaml {
namespace {

constexpr auto is_unsafe = [](auto byte) { return (byte < 0x20) | (byte > 0x7F) | (byte == '"') | (byte == '\\'); };
constexpr auto is_unsafe_in_html = [](auto byte) {
  return is_unsafe(byte) | (byte == '<') | (byte == '>') | (byte == '&');
};

constexpr auto may_need_escape = [] {
  std::array<bool, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) table[byte] = is_unsafe_in_html(byte) != 0;
  return table;
}();

// JSON is written a few bytes at a time, and a std::string makes a call for each. So they gather here first.
class Output {
 public:
  void operator+=(char byte) {
    if (waiting_ == block_.size()) flush();
    block_[waiting_++] = byte;
  }

  void operator+=(std::string_view bytes) {
    if (bytes.size() > block_.size() - waiting_) {
      flush() += bytes;
    } else {
      waiting_ += bytes.copy(block_.data() + waiting_, bytes.size());
    }
  }

  // Most strings are a word or two, and need no escape. Of any other, this writes nothing.
  bool add_simple_string(std::string_view text) {
    constexpr std::size_t longest = 15;
    if (text.size() > longest || waiting_ + longest + 2 > block_.size()) return false;
    char* end = &block_[waiting_];
    *end++ = '"';
    for (const char byte : text) {
      if (may_need_escape[static_cast<unsigned char>(byte)]) return false;
      *end++ = byte;
    }
    *end = '"';
    waiting_ += text.size() + 2;
    return true;
  }

  std::size_t size() const { return text_.size() + waiting_; }

  std::string& flush() {
    text_.append(block_.data(), std::exchange(waiting_, 0));
    return text_;
  }

 private:
  std::string text_;
  std::size_t waiting_ = 0;
  std::array<char, 4096> block_;
};

class JsonWriter {
 public:
  explicit JsonWriter(JsonStyle style) : style_(style) {}

  std::string write(const Value& root) && {
    value(root);
    return std::move(out_.flush());
  }

 private:
  void value(const Value& value) {
    switch (value.kind()) {
      case Kind::nil: out_ += "null"; break;
      case Kind::boolean: out_ += value.boolean() ? "true" : "false"; break;
      case Kind::integer:
      case Kind::floating: append_json_number(out_.flush(), value); break;
      case Kind::string: string(value.string()); break;
      case Kind::bytes: string(to_base64(value.string())); break;
      case Kind::list: collection("[]", value.list(), value.list().is_nil()); break;
      case Kind::map: collection("{}", value.map(), value.map().is_nil()); break;
      case Kind::object: object(value.object().to_json()); break;
      case Kind::unknown:
      case Kind::marked:
        throw Error(ErrorCode::internal, "a value with holes or secret pieces reached the JSON writer");
    }
    check_string_size(out_.size());
  }

  void object(const Value& form) {
    if (form.is_object()) {
      collection("{}", form.object().fields(), false);
    } else {
      value(form);
    }
  }

  template <typename Members>
  void collection(std::string_view brackets, const Members& members, bool is_nil) {
    if (members.empty()) {
      out_ += is_nil ? "null" : brackets;
      return;
    }
    const Nesting nesting;
    spend_steps(members.size());
    ++depth_;
    char before = brackets[0];
    for (const auto& each : members) {
      out_ += std::exchange(before, ',');
      new_line();
      member(each);
    }
    --depth_;
    new_line();
    out_ += brackets[1];
  }

  void member(const Value& item) { value(item); }
  void member(const Value::Entry& entry) { named(entry.key.string(), entry.value); }
  void member(const GoObject::Field& field) { named(field.name, field.value); }

  void named(std::string_view name, const Value& member) {
    string(name);
    out_ += ':';
    if (style_.indent) out_ += ' ';
    value(member);
  }

  void new_line() {
    if (!style_.indent) return;
    check_string_size(out_.size());
    out_ += '\n';
    out_.flush().append(2 * depth_, ' ');
  }

  void string(std::string_view text) {
    if (!out_.add_simple_string(text)) any_string(text);
  }

  void any_string(std::string_view text) {
    spend_steps(text.size() / 16);
    out_ += '"';
    while (true) {
      out_ += take_bytes(text, safe_run(text));
      if (text.empty()) break;
      if (const char letter = letter_for(text[0]); letter != '\0') {
        out_ += '\\';
        out_ += letter;
        text.remove_prefix(1);
        continue;
      }
      const utf8::Rune rune = utf8::first(text);
      if (rune.code < 0x80 || rune.code == 0x2028 || rune.code == 0x2029 || rune.is_invalid()) {
        escape(rune.code);
      } else {
        out_ += text.substr(0, rune.size);
      }
      text.remove_prefix(rune.size);
    }
    out_ += '"';
  }

  std::size_t safe_run(std::string_view text) const {
    return style_.escape_html ? find_byte(text, is_unsafe_in_html) : find_byte(text, is_unsafe);
  }

  void escape(char32_t code) {
    check_string_size(out_.size());
    append(out_.flush(), "\\u", to_hex(std::string{static_cast<char>(code >> 8U), static_cast<char>(code)}));
  }

  // What stands after the backslash for a character that has a short escape.
  static char letter_for(char c) {
    switch (c) {
      case '"':
      case '\\': return c;
      case '\b': return 'b';
      case '\f': return 'f';
      case '\n': return 'n';
      case '\r': return 'r';
      case '\t': return 't';
      default: return '\0';
    }
  }

  JsonStyle style_;
  std::size_t depth_ = 0;
  Output out_;
};

}  // namespace

std::string write_json(const Value& value, JsonStyle style) { return JsonWriter(style).write(value); }

}  // namespace chartplan::yaml
