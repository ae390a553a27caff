// A value of any kind under a verb, which applies to each scalar inside it.
#include "core/value/print.h"

#include <cmath>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/value/go_type.h"
#include "core/value/named_integer.h"
#include "core/value/print_verb.h"

namespace chartplan {
namespace printing {
namespace {

// Go's addresses differ from run to run. Ours must not.
constexpr std::string_view any_address = "0xc000000000";

class Printer {
 public:
  Printer(std::string& out, const Verb& verb) : out_(out), verb_(verb) {}

  void argument(const Value& value) {
    if (value.is_nil() && verb_.is_one_of("Tv")) {
      print_padded(out_, verb_, "<nil>");
    } else if (verb_.letter == 'T') {
      verb_.letter = 's';
      print_string(out_, verb_, type_name(value));
    } else if (verb_.letter == 'p' && has_address(value)) {
      print_padded(out_, verb_, any_address);
    } else if (value.is_nil() || verb_.is_one_of("pw")) {
      complain(value);
    } else {
      content(value, true);
    }
  }

 private:
  static bool has_address(const Value& value) {
    return value.is_list() || value.is_map() || value.kind() == Kind::bytes ||
           (value.is_object() && value.object().is_pointer());
  }

  void complain(const Value& value) {
    out_ += "%!";
    utf8::append(out_, verb_.letter);
    append(out_, '(', type_name(value));
    if (!value.is_nil()) {
      out_ += '=';
      Printer plain = *this;
      plain.verb_.letter = 'v';
      plain.uses_methods_ = false;
      plain.content(value, true);
    }
    out_ += ')';
  }

  void content(const Value& value, bool is_outermost = false) {
    bool suits = true;
    switch (value.kind()) {
      case Kind::nil: out_ += verb_.go_syntax ? "interface {}(nil)" : "<nil>"; break;
      case Kind::boolean:
        suits = verb_.is_one_of("tv");
        if (suits) print_padded(out_, verb_, value.boolean() ? "true" : "false");
        break;
      case Kind::integer: suits = print_integer(out_, verb_, value); break;
      case Kind::floating: suits = print_float(out_, verb_, value.floating()); break;
      case Kind::string: suits = print_string(out_, verb_, value.string()); break;
      case Kind::bytes: bytes(value.string(), is_outermost); break;
      case Kind::list: list(value); break;
      case Kind::map: map(value); break;
      case Kind::object: suits = object(value, is_outermost); break;
      case Kind::unknown:
      case Kind::marked: throw Error(ErrorCode::internal, "a value that is unknown or sensitive cannot be printed");
    }
    if (!suits) complain(value);
  }

  // In Go's syntax, the type's name and braces stand in for the usual brackets.
  template <typename Items, typename Print>
  void sequence(std::string_view type, std::string_view open, const Items& items, Print print) {
    const Nesting nesting;
    verb_.go_syntax ? append(out_, type, '{') : append(out_, open);
    std::string_view separator;
    for (const auto& item : items) {
      out_ += separator;
      separator = verb_.go_syntax ? ", " : " ";
      print(item);
      spend_steps();
    }
    out_ += verb_.go_syntax || open == "{" ? '}' : ']';
    check_string_size(out_.size());
  }

  void bytes(std::string_view data, bool is_outermost) {
    if (verb_.letter != 'v' && print_string(out_, verb_, data)) return;
    sequence(is_outermost ? "[]byte" : "[]uint8", "[", data,
             [this](char byte) { content(Value::of_int(static_cast<unsigned char>(byte), IntType::uint8)); });
  }

  void list(const Value& value) {
    if (verb_.go_syntax && value.list().is_nil()) return append(out_, type_name(value), "(nil)");
    sequence(type_name(value), "[", value.list(), [this](const Value& item) { content(item); });
  }

  void map(const Value& value) {
    if (verb_.go_syntax && value.map().is_nil()) return append(out_, type_name(value), "(nil)");
    sequence(type_name(value), "map[", value.map(), [this](const Map::Entry& entry) {
      content(entry.key);
      out_ += ':';
      content(entry.value);
    });
  }

  bool object(const Value& value, bool is_outermost) {
    const GoObject& object = value.object();
    if (uses_methods_ && !verb_.go_syntax) {
      const auto text = object.to_string();
      if (text && print_string(out_, verb_, *text)) return true;
    }
    if (const Value number = underlying(value); number.is_int()) return print_integer(out_, verb_, number);
    structure(object, is_outermost);
    return true;
  }

  void structure(const GoObject& object, bool is_outermost) {
    std::string_view type = object.type().name;
    if (object.is_pointer()) {
      if (!is_outermost) return print_padded(out_, verb_, any_address);
      out_ += '&';
      type.remove_prefix(1);
    }
    sequence(type, "{", object.fields(), [this](const GoObject::Field& field) {
      if (verb_.field_names || verb_.go_syntax) append(out_, field.name, ':');
      content(field.value);
    });
  }

  std::string& out_;
  Verb verb_;
  bool uses_methods_ = true;
};

}  // namespace

void print_argument(std::string& out, const Verb& verb, const Value& value) { Printer(out, verb).argument(value); }

}  // namespace printing

void print_value(std::string& out, const Value& value) {
  // Most of what charts print: text, and whole numbers that a values file made floats.
  if (value.is_string()) {
    out += value.string();
  } else if (value.is_float() && value.floating() >= 1 && value.floating() < 1e6 &&
             value.floating() == std::floor(value.floating())) {
    append(out, static_cast<int>(value.floating()));
  } else {
    printing::print_argument(out, {}, value);
  }
}

std::string print_value(const Value& value) {
  std::string out;
  print_value(out, value);
  return out;
}

}  // namespace chartplan
