// YAML and JSON. Only the must* functions fail: other writers give "", and other readers put the fault in the result.
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/yaml/yaml.h"

namespace chartplan::functions {
namespace {

std::string without_last_break(std::string text) {
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

std::string as_yaml(const Value& value) { return without_last_break(yaml::write(value)); }
std::string as_pretty_yaml(const Value& value) { return without_last_break(yaml::write_pretty(value)); }
std::string as_json(const Value& value) { return yaml::write_json(value); }
std::string as_pretty_json(const Value& value) { return yaml::write_json(value, {.indent = true}); }
std::string as_raw_json(const Value& value) { return yaml::write_json(value, {.escape_html = false}); }

template <typename Action, typename Recover>
auto attempt(Action action, Recover recover) -> decltype(action()) {
  try {
    return action();
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return recover(error.message());
  }
}

template <std::string (*write)(const Value&)>
std::string write_or_empty(const Value& value) {
  return attempt([&] { return write(value); }, [](const std::string& /*fault*/) { return ""; });
}

template <std::string (*write)(const Value&)>
std::string write_or_fail(const Value& value) {
  return attempt([&] { return write(value); }, [](const std::string& fault) -> std::string { fail(fault); });
}

Value read_json_or_fail(std::string_view text) {
  return attempt([&] { return yaml::read_json(text); }, [](const std::string& fault) -> Value { fail(fault); });
}

struct Syntax {
  Value (*read)(std::string_view);
  std::string_view before_type_fault;
  bool null_gives_nil;  // rather than an empty collection
};

constexpr Syntax yaml_syntax{yaml::read, "error unmarshaling JSON: while decoding JSON: ", false};
constexpr Syntax json_syntax{[](std::string_view text) { return yaml::read_json(text); }, "", true};

std::string_view json_type_name(const Value& value) {
  if (value.is_list()) return "array";
  if (value.is_map()) return "object";
  return value.is_number() ? "number" : kind_name(value);
}

// A document of the same kind as `empty`, or else the text of the fault.
Value read_like(const Value& empty, const Syntax& syntax, std::string_view text) {
  const auto read = [&]() -> Value {
    Value document = syntax.read(text);
    if (document.is_nil()) return empty;
    if (document.kind() == empty.kind()) return document;
    return concat(syntax.before_type_fault, "json: cannot unmarshal ", json_type_name(document),
                  " into Go value of type ", type_name(empty));
  };
  return attempt(read, [](const std::string& fault) { return fault; });
}

template <const Syntax& syntax>
Ref<Map> read_map(std::string_view text) {
  const Value read = read_like(make<Map>(std::vector<Map::Entry>(), nullptr, syntax.null_gives_nil), syntax, text);
  return read.is_map() ? Ref(&read.map()) : make<Map>(std::vector<Map::Entry>{{"Error", read}});
}

template <const Syntax& syntax>
Ref<List> read_list(std::string_view text) {
  const Value read = read_like(make<List>(std::vector<Value>(), nullptr, syntax.null_gives_nil), syntax, text);
  if (!read.is_list()) return make<List>(std::vector{read});
  return make<List>(std::vector(read.list().begin(), read.list().end()), nullptr, read.list().is_nil());
}

}  // namespace

void define_serializers(FunctionTable& table) {
  define<write_or_empty<as_yaml>>(table, "toYaml");
  define<write_or_fail<as_yaml>>(table, "mustToYaml");
  define<write_or_empty<as_pretty_yaml>>(table, "toYamlPretty");
  define<write_or_empty<as_json>>(table, "toJson");
  define<write_or_fail<as_json>>(table, "mustToJson");
  define<write_or_empty<as_pretty_json>>(table, "toPrettyJson");
  define<write_or_fail<as_pretty_json>>(table, "mustToPrettyJson");
  define<write_or_fail<as_raw_json>>(table, "toRawJson", "mustToRawJson");
  define<read_map<yaml_syntax>>(table, "fromYaml");
  define<read_list<yaml_syntax>>(table, "fromYamlArray");
  define<read_map<json_syntax>>(table, "fromJson");
  define<read_list<json_syntax>>(table, "fromJsonArray");
  define<read_json_or_fail>(table, "mustFromJson");
}

}  // namespace chartplan::functions
