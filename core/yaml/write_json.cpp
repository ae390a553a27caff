// JSON as Go's encoding/json writes it.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/value/go_type.h"
#include "core/yaml/numbers.h"
#include "core/yaml/yaml.h"

namespace chartplan::yaml {
namespace {

class JsonWriter {
 public:
  explicit JsonWriter(JsonStyle style) : style_(style) {}

  std::string write(const Value& root) && {
    value(root);
    return std::move(out_);
  }

 private:
  void value(const Value& value) {
    switch (value.kind()) {
      case Kind::nil: out_ += "null"; break;
      case Kind::boolean: out_ += value.boolean() ? "true" : "false"; break;
      case Kind::integer:
      case Kind::floating: append_json_number(out_, value); break;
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
    out_ += style_.indent ? ": " : ":";
    value(member);
  }

  void new_line() {
    if (!style_.indent) return;
    check_string_size(out_.size());
    out_ += '\n';
    out_.append(2 * depth_, ' ');
  }

  void string(std::string_view text) {
    spend_steps(text.size() / 16);
    out_ += '"';
    while (true) {
      std::size_t safe = 0;
      while (safe < text.size() && is_safe(text[safe])) ++safe;
      out_ += text.substr(0, safe);
      text.remove_prefix(safe);
      if (text.empty()) break;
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

  bool is_safe(char c) const {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte >= 0x80 || c == '"' || c == '\\') return false;
    return !style_.escape_html || (c != '<' && c != '>' && c != '&');
  }

  void escape(char32_t code) {
    check_string_size(out_.size());
    const std::size_t found = std::u32string_view(U"\"\\\b\f\n\r\t").find(code);
    if (found != std::u32string_view::npos) {
      append(out_, '\\', std::string_view(R"("\bfnrt)")[found]);
    } else {
      append(out_, "\\u", to_hex(std::string{static_cast<char>(code >> 8U), static_cast<char>(code)}));
    }
  }

  JsonStyle style_;
  std::size_t depth_ = 0;
  std::string out_;
};

}  // namespace

std::string write_json(const Value& value, JsonStyle style) { return JsonWriter(style).write(value); }

}  // namespace chartplan::yaml
