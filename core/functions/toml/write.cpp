// The writer. No TOML library indents, spaces and rounds as Helm's does.
#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/functions/time/duration.h"
#include "core/functions/time/layout.h"
#include "core/functions/time/values.h"
#include "core/functions/toml/toml.h"
#include "core/template/function.h"
#include "core/value/print.h"

namespace chartplan::functions {
namespace {

struct TomlMember {
  std::string_view key;
  const Value* value;
};

bool is_toml_absent(const Value& value) {
  return value.is_nil() || (value.is_map() && value.map().is_nil()) || (value.is_list() && value.list().is_nil());
}

// An object that encodes itself as a scalar, such as a time or a version, has no fields.
bool is_toml_table(const Value& value) {
  return value.is_map() ? !value.map().is_nil() : value.is_object() && !value.object().fields().empty();
}

bool is_toml_table_array(const Value& value) {
  return !value.items().empty() && std::ranges::all_of(value.items(), is_toml_table);
}

// Tables come last, since a header ends the table before it.
std::vector<TomlMember> toml_members(const Value& table) {
  std::vector<TomlMember> members;
  std::vector<TomlMember> tables;
  const auto add = [&](std::string_view key, const Value& value) {
    spend_steps();
    (is_toml_table(value) || is_toml_table_array(value) ? tables : members).push_back({key, &value});
  };
  if (table.is_map()) {
    for (const auto& [key, value] : table.map()) add(key.string(), value);
  } else {
    for (const auto& [name, value] : table.object().fields()) add(name, value);
  }
  members.insert(members.end(), tables.begin(), tables.end());
  return members;
}

std::string toml_string(std::string_view text) {
  constexpr std::string_view escaped = "\"\\\b\t\n\f\r";
  constexpr std::string_view letters = "\"\\btnfr";
  std::string out = "\"";
  for (const char c : text) {
    if (const std::size_t at = escaped.find(c); at != std::string_view::npos) {
      append(out, '\\', letters[at]);
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') {
      append(out, "\\u00", to_hex({&c, 1}));
      check_string_size(out.size());
    } else {
      out += c;
    }
  }
  return out += '"';
}

std::string toml_key(std::string_view key) {
  const auto is_bare = [](char c) { return is_alnum(c) || c == '_' || c == '-'; };
  return !key.empty() && std::ranges::all_of(key, is_bare) ? std::string(key) : toml_string(key);
}

std::string toml_float(double number, const HelmVersion& helm) {
  if (!std::isfinite(number)) return concat(std::signbit(number) ? "-" : "", std::isnan(number) ? "nan" : "inf");
  const std::string text = format_float(number, helm.has_toml_1_1 ? 'g' : 'f');
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string toml_time(const Time& time) {
  if (time.zone.name == toml_local_datetime) return format_time(time, "2006-01-02T15:04:05.999999999");
  if (time.zone.name == toml_local_date) return format_time(time, "2006-01-02");
  return format_time(time, time.zone.name == toml_local_time ? "15:04:05.999999999" : rfc3339_layout);
}

class TomlWriter {
 public:
  explicit TomlWriter(const HelmVersion& helm) : helm_(helm) {}

  std::string write_document(const Value& value) && {
    if (is_toml_table_array(value)) tmpl::fail("toml: top-level values must be Go maps or structs");
    if (is_toml_table(value)) {
      write_table(value, 0);
    } else if (!value.is_map()) {
      write_inline(value);
    }
    return std::move(out_);
  }

 private:
  template <typename... Parts>
  void write(const Parts&... parts) {
    append(out_, parts...);
    check_string_size(out_.size());
  }

  void separate_tables() {
    if (!out_.empty()) write('\n');
  }

  void write_table(const Value& table, std::size_t depth) {
    const Nesting nesting;
    const std::size_t parent_size = path_.size();
    for (const auto& [key, value] : toml_members(table)) {
      if (is_toml_absent(*value)) continue;
      const std::string name = toml_key(key);
      append(path_, depth == 0 ? "" : ".", name);
      write_member(name, *value, depth);
      path_.resize(parent_size);
    }
  }

  void write_member(std::string_view name, const Value& value, std::size_t depth) {
    const auto indent = [&] { return std::string(2 * depth, ' '); };
    if (is_toml_table(value)) {
      if (depth == 0) separate_tables();
      write(indent(), '[', path_, "]\n");
      write_table(value, depth + 1);
    } else if (is_toml_table_array(value)) {
      for (const Value& table : value.items()) {
        separate_tables();
        write(indent(), "[[", path_, "]]\n");
        write_table(table, depth + 1);
      }
    } else {
      write(indent(), name, " = ");
      write_inline(value);
      write('\n');
    }
  }

  // A last member that is absent leaves its comma behind, as in Helm.
  void write_inline_table(const Value& table) {
    const std::vector<TomlMember> members = toml_members(table);
    write('{');
    for (const TomlMember& member : members) {
      if (is_toml_absent(*member.value)) continue;
      write(toml_key(member.key), " = ");
      write_inline(*member.value);
      if (&member != &members.back()) write(", ");
    }
    write('}');
  }

  void write_array(std::span<const Value> items) {
    write('[');
    for (const Value& item : items) {
      if (is_toml_absent(item)) tmpl::fail("toml: cannot encode array with nil element");
      if (&item != items.data()) write(", ");
      write_inline(item);
    }
    write(']');
  }

  void write_bytes(std::string_view bytes) {
    write('[');
    for (const char& byte : bytes) write(&byte == bytes.data() ? "" : ", ", +static_cast<unsigned char>(byte));
    write(']');
  }

  void write_object(const Value& value) {
    if (const Time* time = as_time(value)) {
      write(toml_time(*time));
    } else if (const auto duration = as_duration(value)) {
      write(toml_string(format_duration(*duration)));
    } else if (const Value scalar = value.object().to_json(); !scalar.is_object()) {
      write_inline(scalar);
    } else {
      write("{}");
    }
  }

  void write_inline(const Value& value) {
    const Nesting nesting;
    if (is_toml_table(value)) {
      write_inline_table(value);
      return;
    }
    switch (value.kind()) {
      case Kind::string: write(toml_string(value.string())); break;
      case Kind::floating: write(toml_float(value.floating(), helm_)); break;
      case Kind::bytes: write_bytes(value.string()); break;
      case Kind::list: write_array(value.items()); break;
      case Kind::object: write_object(value); break;
      default: write(print_value(value));
    }
  }

  const HelmVersion& helm_;
  std::string path_;  // the dotted keys of the member being written
  std::string out_;
};

}  // namespace

std::string write_toml(const Value& value, const HelmVersion& helm) { return TomlWriter(helm).write_document(value); }

}  // namespace chartplan::functions
