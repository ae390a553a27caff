// Walks a value for toYaml and toYamlPretty.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/value/go_type.h"
#include "core/yaml/emitter.h"
#include "core/yaml/key_order.h"
#include "core/yaml/numbers.h"
#include "core/yaml/resolve.h"
#include "core/yaml/yaml.h"

namespace chartplan::yaml {
namespace {

// toYaml writes JSON, reads that as YAML, and writes the result. The detour changes or refuses only invalid UTF-8,
// characters that JSON leaves bare and YAML does not take, and very long keys, so only those are sent along it.
bool survives_json(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (static_cast<unsigned char>(text[at]) < 0x7F) continue;
    const utf8::Rune rune = utf8::first(text.substr(at));
    if (rune.is_invalid() || rune.code < 0xA0 || rune.code == 0xFFFE || rune.code == 0xFFFF) return false;
    at += rune.size - 1;
  }
  return true;
}

Value key_through_json(const Value& key) {
  if (key.string().size() <= 128 && survives_json(key.string())) return key;
  return read(concat("{", write_json(key), ":0}")).map().begin()->key;
}

// JSON writes a whole float in full, and that is then read as an integer if it fits one.
std::string number_text(const Value& number, Dialect dialect) {
  if (number.is_float() && dialect == Dialect::pretty) return yaml_float(number.floating());
  std::string json;
  append_json_number(json, number);
  if (json == "-0") return "0";
  return number.is_int() || resolve(json).value_or(Value()).is_int() ? json : yaml_float(number.floating());
}

std::string base64_lines(std::string_view bytes) {
  constexpr std::size_t width = 70;
  std::string encoded = to_base64(bytes);
  if (encoded.size() < width) return encoded;
  std::string lines;
  for (std::size_t at = 0; at < encoded.size(); at += width) append(lines, encoded.substr(at, width), '\n');
  return lines;
}

class YamlWriter {
 public:
  explicit YamlWriter(Dialect dialect) : dialect_(dialect) {}

  std::string write(const Value& root) && {
    node(root, {});
    return std::move(emitter_).finish();
  }

 private:
  struct Place {
    std::size_t indent = 0;       // of a map or scalar here
    std::size_t list_indent = 0;  // toYaml puts a list's items right under its key
    bool is_simple_key = false;
  };

  struct Member {
    Value key;
    const Value* value;
  };

  bool is_pretty() const { return dialect_ == Dialect::pretty; }

  void node(const Value& value, Place place) {
    switch (value.kind()) {
      case Kind::nil: emitter_.word("null"); break;
      case Kind::boolean: emitter_.word(value.boolean() ? "true" : "false"); break;
      case Kind::integer:
      case Kind::floating: emitter_.word(number_text(value, dialect_)); break;
      case Kind::string: string(value, place); break;
      case Kind::bytes: bytes(value.string(), place); break;
      case Kind::list: list(value.list(), place); break;
      case Kind::map: map(value.map(), place); break;
      case Kind::object: object(value.object(), place); break;
      case Kind::unknown:
      case Kind::marked:
        throw Error(ErrorCode::internal, "a value with holes or secret pieces reached the YAML writer");
    }
  }

  void string(const Value& value, Place place) {
    const std::string_view text = value.string();
    if (is_pretty() ? utf8::is_valid(text) : survives_json(text)) {
      scalar(text, place);
    } else if (is_pretty()) {
      emitter_.word("!!binary");
      scalar(base64_lines(text), place);
    } else {
      scalar(read(write_json(value)).string(), place);
    }
  }

  void scalar(std::string_view text, Place place) {
    spend_steps(1 + text.size() / 4);
    const bool may_fold = !is_pretty() && !place.is_simple_key;
    emitter_.scalar(text, style_of(text, dialect_), std::max<std::size_t>(place.indent, 2), may_fold);
  }

  void bytes(std::string_view content, Place place) {
    if (!is_pretty()) {
      scalar(to_base64(content), place);
      return;
    }
    check_collection_size(content.size());
    std::vector<Value> numbers;
    for (const char byte : content) numbers.push_back(Value::of_int(static_cast<unsigned char>(byte)));
    node(Value::of_list(std::move(numbers)), place);
  }

  void list(const List& items, Place place) {
    const Nesting nesting;
    spend_steps(items.size());
    if (items.empty()) emitter_.word(items.is_nil() && !is_pretty() ? "null" : "[]");
    for (const Value& item : items) after_marker('-', item, place.list_indent);
  }

  void map(const Map& entries, Place place) {
    if (entries.is_nil() && !is_pretty()) {
      emitter_.word("null");
      return;
    }
    std::vector<Member> members;
    members.reserve(entries.size());
    for (const auto& [key, value] : entries) members.push_back({is_pretty() ? key : key_through_json(key), &value});
    sort(members);
    mapping(members, place);
  }

  // Version 3 sees a struct itself: it keeps the order of the fields, and knows nothing of their names in JSON.
  void object(const GoObject& object, Place place) {
    const Value form = object.to_json();
    if (is_pretty() && form.is_string() && object.type().name == "time.Time") {
      emitter_.word(form.string());
    } else if (is_pretty() && object.type().name == "time.Duration") {
      node(object.to_string().value_or(""), place);
    } else if (form.is_object() || (is_pretty() && form.is_map())) {
      std::vector<Member> members;
      for (const auto& [name, value] : (is_pretty() ? object : form.object()).fields()) {
        members.push_back({is_pretty() ? ascii_lower(name) : std::string(name), &value});
      }
      if (!is_pretty()) sort(members);
      mapping(members, place);
    } else {
      node(form, place);
    }
  }

  void sort(std::vector<Member>& members) const {
    const auto precedes = [this](const Member& a, const Member& b) {
      return key_precedes(a.key.string(), b.key.string(), dialect_);
    };
    if (!std::ranges::is_sorted(members, precedes)) std::ranges::stable_sort(members, precedes);
  }

  void mapping(const std::vector<Member>& members, Place place) {
    const Nesting nesting;
    spend_steps(members.size());
    if (members.empty()) emitter_.word("{}");
    for (const auto& [key, value] : members) {
      if (is_simple_key(key.string())) {
        emitter_.start_line(place.indent);
        string(key, {.indent = place.indent + 2, .is_simple_key = true});
        emitter_.colon();
        node(*value, {.indent = place.indent + 2, .list_indent = place.indent + (is_pretty() ? 2 : 0)});
      } else {
        after_marker('?', key, place.indent);
        after_marker(':', *value, place.indent);
      }
    }
  }

  void after_marker(char sign, const Value& value, std::size_t indent) {
    emitter_.start_line(indent);
    emitter_.marker(sign);
    node(value, {.indent = indent + 2, .list_indent = indent + 2});
  }

  Dialect dialect_;
  Emitter emitter_;
};

}  // namespace

std::string write(const Value& value) { return YamlWriter(Dialect::to_yaml).write(value); }
std::string write_pretty(const Value& value) { return YamlWriter(Dialect::pretty).write(value); }

}  // namespace chartplan::yaml
