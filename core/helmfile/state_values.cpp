#include "core/helmfile/state_values.h"

#include <algorithm>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/text_file.h"
#include "core/chart/values/path.h"
#include "core/chart/values/set_expression.h"
#include "core/helmfile/encrypted.h"
#include "core/helmfile/files.h"
#include "core/helmfile/typed.h"
#include "core/value/marks.h"

namespace chartplan::helmfile {
namespace {

std::vector<std::string> find_yaml_files(Reading& reading, const std::string& folder, const Node& entry,
                                         const Node& handler) {
  const std::vector<std::string> paths = find_files(reading, folder, entry.text(), entry.place(), handler);
  if (std::ranges::any_of(paths, [](const std::string& path) { return path.ends_with(".hcl"); })) {
    entry.refuse("values in HCL are not supported; write them in YAML");
  }
  return paths;
}

Value read_values_file(Reading& reading, const std::string& path, const Environment& context, const Value& fallback) {
  const bool is_template = path.ends_with(".gotmpl");
  const Value dot =
      is_template ? context.as_dot("", merged(deep_copy(fallback), context.all_values(), Merge::entries)) : Value();
  return read_typed_map(reading.templates.read(path, dot), Keys::refuse_below_top);
}

Value read_secrets_file(Reading& reading, const std::string& path) {
  const std::optional<std::string>& text = reading.outside.decrypted(path);
  return text ? mark_sensitive(read_typed_map({path, *text}, Keys::refuse_below_top))
              : read_without_key(*reading.options.files, path);
}

Value marked(Reading& reading, const Value& values) {
  return values.is_map() ? with_marks_on_scalars(reading.marker.apply(values)) : values;
}

Value read_document(const chart::ValuesDocument& document) {
  const Value values =
      document.is_unknown ? make_unknown({Source::Kind::input, document.name}, UnknownType::map)
      : document.parsed.is_nil()
          ? read_typed_map({document.name, decode_text(document.text, ErrorCode::values, document.name)},
                           Keys::refuse_below_top)
          : with_whole_numbers(document.parsed);
  return document.is_sensitive ? mark_sensitive(values) : values;
}

void assign_at(Value& values, const std::string& path, Value value) {
  chart::assign(values.map(), {chart::parse_path(path), std::move(value)});
}

// A value runs to the next comma, unless `as_strings` and it is in quotes, which then stay part of it.
Value parse_assignments(const std::vector<std::string>& expressions, bool as_strings) {
  Value values = Value::of_map();
  for (std::string_view rest : expressions) {
    do {
      const std::string path(take_while(rest, [](char c) { return c != '=' && c != ','; }));
      if (path.empty() || !take_prefix(rest, "=")) {
        throw Error(ErrorCode::values, "each part between commas needs a path, `=` and a value",
                    {.field = as_strings ? "state_values_set_string" : "state_values_set"});
      }
      const std::size_t quote = as_strings && rest.find_first_of("'\"") == 0 ? rest.find_first_of("'\"", 1) : rest.npos;
      const std::string_view text = take_bytes(rest, rest.find(',', quote == rest.npos ? 0 : quote));
      if (!as_strings || !text.empty()) assign_at(values, path, as_strings ? text : chart::typed_value(text));
    } while (take_prefix(rest, ","));
  }
  return values;
}

}  // namespace

std::vector<std::string> find_files(Reading& reading, const std::string& folder, const std::string& pattern,
                                    const Place& place, const Node& handler) {
  if (is_remote(pattern))
    place.refuse("remote files are not supported; download it, and give its path", ErrorCode::values);
  std::vector<std::string> paths = reading.options.files->matching(folder, pattern);
  if (!paths.empty()) return paths;
  const std::string problem = concat("no file matches ", path_from(folder, pattern));
  const std::string level = handler.is_set() ? handler.text() : "Error";
  if (level == "Error") place.refuse(problem, ErrorCode::file);
  if (level != "Warn" && level != "Info" && level != "Debug") handler.refuse("must be Error, Warn, Info or Debug");
  if (level == "Warn") reading.warnings.push_back({NoticeCode::helmfile, concat(place.file(), ": ", problem), pattern});
  return paths;
}

Value load_values(Reading& reading, const Node& values, const std::string& folder, const Environment& context,
                  const Node& handler, bool first_wins) {
  Value all = Value::of_map();
  const auto add = [&](const Value& map) {
    all = first_wins ? merged(map, all, Merge::layers) : merged(all, map, Merge::entries);
  };
  for (const Node& entry : values.items()) {
    if (entry.value().is_map() || entry.value().is_unknown()) {
      const Value map = typed(entry.value(), entry.place(), Keys::refuse);
      add(map.is_map() ? map : derive_unknown("values", {&map, 1}, UnknownType::map));
    } else if (eventual_kind(entry.value()) == Kind::string) {
      for (const std::string& path : find_yaml_files(reading, folder, entry, handler)) {
        add(read_values_file(reading, path, context, first_wins ? all : Value::of_map()));
      }
    } else {
      entry.refuse("must be a path or a map");
    }
  }
  return marked(reading, all);
}

Value load_environment(Reading& reading, const Node& state, const std::string& folder, const Environment& context) {
  const Node& environment = state["environments"][context.name];
  const Node& handler = environment["missingFileHandler"];
  const std::string strategy = environment["mergeStrategy"].text();
  if (!strategy.empty() && strategy != "override" && strategy != "fallback") {
    environment["mergeStrategy"].refuse("must be override or fallback");
  }
  Value secrets = Value::of_map();
  for (const Node& entry : environment["secrets"].items()) {
    for (const auto& path :
         find_yaml_files(reading, folder, entry, handler.is_set() ? handler : state["missingFileHandler"])) {
      secrets = merged(secrets, read_secrets_file(reading, path), Merge::entries);
    }
  }
  const Value values = load_values(reading, environment["values"], folder, context, handler, strategy == "fallback");
  return merged(values, marked(reading, secrets), Merge::entries);
}

Environment load_overrides(Reading& reading, const std::string& folder) {
  const Options& options = reading.options;
  const Environment empty{options.environment};
  Value values = Value::of_map();
  for (const std::string& pattern : options.values_files) {
    for (const std::string& path : find_files(reading, folder, pattern, Place().at("state_values_files"), {})) {
      values = merged(values, read_values_file(reading, path, empty, Value::of_map()), Merge::entries);
    }
  }
  for (const chart::ValuesDocument& document : options.values) {
    values = merged(values, read_document(document), Merge::entries);
  }
  Value assigned =
      merged(parse_assignments(options.set_string, true), parse_assignments(options.set, false), Merge::layers);
  for (const auto& [path, value] : options.placements) assign_at(assigned, path, with_whole_numbers(value));
  return {.name = options.environment, .values = marked(reading, values), .assigned = marked(reading, assigned)};
}

bool has_overrides(const Options& options) {
  return !options.values_files.empty() || !options.values.empty() || !options.set_string.empty() ||
         !options.set.empty() || !options.placements.empty();
}

}  // namespace chartplan::helmfile
