#include "core/helmfile/release_values.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/chart/values/document.h"
#include "core/chart/values/path.h"
#include "core/chart/values/set_expression.h"
#include "core/helmfile/encrypted.h"
#include "core/helmfile/files.h"
#include "core/helmfile/state_values.h"
#include "core/helmfile/typed.h"
#include "core/template/call_rule.h"
#include "core/value/text.h"
#include "core/value/truth.h"
#include "core/yaml/yaml.h"

namespace chartplan::helmfile {
namespace {

// Such as ref+vault://path. One may stand anywhere in a string.
bool has_reference(std::string_view text) {
  for (std::size_t at = text.find("ref+"); at != text.npos; at = text.find("ref+", at + 1)) {
    const std::size_t end = text.find_first_of("+:", at + 4);
    if (end != text.npos && text.substr(end).starts_with("://")) return true;
  }
  return false;
}

// The place of the first. `value` stands at `place`.
std::optional<Place> find_reference(const Value& value, const Place& place) {
  const Nesting nesting;
  if (eventual_kind(value) == Kind::string)
    return has_reference(reveal_text(value).bytes) ? std::optional(place) : std::nullopt;
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    if (auto found = find_reference(value.items()[i], place.at(i))) return found;
  }
  if (!value.is_map()) return std::nullopt;
  for (const auto& [key, child] : value.map()) {
    if (auto found = find_reference(child, value.map().has_secret_keys() ? place.hidden() : place.at(key.string())))
      return found;
  }
  return std::nullopt;
}

Value read_as_helm(std::string_view text) { return Value::of_list(yaml::read_all(text)); }

// helmfile escapes only these, so a backslash of the user's reaches Helm as an escape.
std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) append(out, c == ',' || c == '{' || c == '}' ? "\\" : "", c);
  return out;
}

// What Helm makes of a value of --set or --set-string. It is the same string, number or word whatever its marks.
Value as_set(const Value& string, bool is_typed) {
  if (eventual_kind(string) != Kind::string) return string;
  const auto unescaped = [](std::string_view piece) {
    const std::string sent = escaped(piece);
    std::string_view rest = sent;
    return chart::take_until(rest, "", chart::Escapes::backslash);
  };
  const Text real = map_pieces(reveal_text(string), unescaped);
  Value text = make_string(real, map_pieces(shown_text(string), unescaped));
  if (!is_typed) return text;
  if (real.has_hole()) {
    const bool stays_string =
        !std::ranges::all_of(real.bytes, [](char c) { return is_alnum(c) || c == '-' || c == '+'; });
    return stays_string ? text : NewHole::derived("set", {&text, 1}).within_scalar().detached().value();
  }
  const Value typed = chart::typed_value(real.bytes);
  return typed.is_string() ? text : typed.sensitive_if(has_secrets(text) && !typed.is_nil());
}

class ValuesCollector {
 public:
  ValuesCollector(Reading& reading, const State& state, const Release& release)
      : reading_(reading), state_(state), fields_(release.fields), dot_(dot_for(state, release)) {}

  ReleaseValues collect() && {
    for (const Node& entry : fields_["values"].items()) add_values(entry);
    for (const Node& entry : fields_["secrets"].items()) add_secrets(entry);
    // In the order in which Helm applies them.
    for (const Node& entry : fields_["set"].items()) add_assignment(entry, /*is_typed=*/true);
    for (const Node& entry : fields_["env"].items()) add_variable(entry);
    for (const Node& entry : fields_["setString"].items()) add_assignment(entry, /*is_typed=*/false);
    for (const Node& entry : fields_["set"].items()) add_file_assignment(entry);
    result_.sources.secrecy.guess = reading_.options.guess_secrets;
    return std::move(result_);
  }

 private:
  void refuse_later(const Place& place, std::string problem, ErrorCode code = ErrorCode::values) {
    if (!result_.refusal) result_.refusal = place.error(std::move(problem), code);
  }

  void refuse_references(const Value& value, const Place& place) {
    if (const auto found = find_reference(value, place)) {
      refuse_later(*found, "vals references (ref+...://) are not supported; use `secrets`, or an environment variable");
    }
  }

  void await(const Value& value) {
    if (!has_holes(value)) return;
    for (Source& source : sources_of(value)) result_.awaited.push_back(std::move(source));
  }

  void add_unknown_document(const Value& hole) {
    await(hole);
    std::vector<std::string> names;
    for (const Source& source : sources_of(hole)) names.push_back(source.name);
    result_.sources.documents.push_back(
        {.name = join(names, ", "), .is_sensitive = has_secrets(hole), .is_unknown = true});
  }

  // Nothing if there is none, and that is allowed.
  std::optional<std::string> file_of(const Node& entry, const Node& handler) {
    if (eventual_kind(entry.value()) != Kind::string) entry.refuse("must be a path or a map");
    const std::string pattern = fields_["valuesPathPrefix"].text() + entry.text();
    if (is_remote(pattern)) {
      refuse_later(entry.place(), has_reference(pattern)
                                      ? "vals references (ref+...://) are not supported; use `secrets`"
                                      : "remote files are not supported; download it, and give its path");
      return std::nullopt;
    }
    const std::vector<std::string> paths = find_files(reading_, state_.folder, pattern, entry.place(), handler);
    if (paths.size() > 1) entry.refuse(concat("must match one file, and matches ", paths.size()));
    return paths.empty() ? std::nullopt : std::optional(paths[0]);
  }

  void add_values(const Node& entry) {
    const Node& handler =
        fields_["missingFileHandler"].is_set() ? fields_["missingFileHandler"] : state_.fields["missingFileHandler"];
    if (entry.value().is_map()) {
      add_map(typed(entry.value(), entry.place(), Keys::spell), entry.place(), false);
    } else if (has_holes(entry.value())) {
      add_unknown_document(entry.value());
    } else if (const auto path = file_of(entry, handler)) {
      try {
        add_file(reading_.templates.read(*path, dot_), false);
      } catch (const Error& error) {
        if (error.code() == ErrorCode::cancelled) throw;
        const Error placed = error.location().file.empty() ? error.at({*path, 1}) : error;
        throw placed.called_from(entry.place().location());  // many releases may share the file
      }
    }
  }

  void add_secrets(const Node& entry) {
    if (entry.value().is_map())
      return refuse_later(entry.place(), "secrets inside a helmfile are not supported; put them in a file");
    if (has_holes(entry.value())) return add_unknown_document(mark_sensitive(entry.value()));
    const std::optional<std::string> path = file_of(entry, fields_["missingFileHandler"]);
    if (!path) return;
    const std::optional<std::string>& plain = reading_.outside.decrypted(*path);
    if (!plain) return add_map(read_without_key(*state_.files, *path), entry.place(), true);
    if (!path->ends_with(".gotmpl")) return add_file({*path, *plain}, true);
    const Value rendered =
        reading_.templates.render_field(Value(*plain).with_sensitive(), entry.place(), folder_of(*path), dot_);
    add_file({*path, reveal(rendered)}, true);
  }

  // Helm gets a file as it is, unless helmfile has read it to look for references.
  void add_file(Passage passage, bool is_sensitive) {
    if (!contains(reveal_text(passage.text).bytes, "ref+")) return add_text(passage, is_sensitive);
    const Place place(passage);
    add_map(read_typed_map(std::move(passage), Keys::spell), place, is_sensitive);
  }

  void add_map(const Value& map, const Place& place, bool is_sensitive) {
    if (!map.is_map()) return add_unknown_document(map);
    refuse_references(map, place);
    add_text({place.file(), write_yaml(map), 0, [place](const Location&) { return place.location().line; }},
             is_sensitive);
  }

  // Plain text is read here only to find its faults: each Helm reads its last line in its own way.
  void add_text(Passage passage, bool is_sensitive) {
    const bool is_plain = passage.text.is_plain();
    const Value text = passage.text;
    if (!is_plain && !reveal_text(text).tail().ends_with('\n')) {
      StringBuilder ended;
      ended.append_string(text);
      ended.append("\n");
      passage.text = ended.finish();
    }
    const Value documents = passage.parse(read_as_helm);
    for (const Value& document : documents.items()) {
      if (document.is_unknown()) {
        add_unknown_document(is_sensitive ? mark_sensitive(document) : document);
      } else if (!document.is_nil() && !document.is_map()) {
        throw Error(ErrorCode::values, "values must be a map of keys", passage.locate({}));
      } else if (document.is_map() && !is_plain) {
        await(document);
        result_.sources.documents.push_back({.name = passage.file, .is_sensitive = is_sensitive, .parsed = document});
      }
    }
    if (is_plain) result_.sources.documents.push_back({passage.file, std::string(text.string()), is_sensitive});
  }

  static bool is_given(const Node& text) { return !text.value().is_nil() && known_truth(text.value()) != false; }

  void add_assignment(const Node& entry, bool is_typed) {
    if (is_given(entry["value"])) return assign(entry, entry["value"].value(), is_typed);
    if ((is_typed && is_given(entry["file"])) || entry["values"].items().empty()) return;
    std::vector<Value> items;
    for (const Node& item : entry["values"].items()) items.push_back(item.value());
    assign(entry, Value::of_list(std::move(items)), is_typed);
  }

  void add_variable(const Node& entry) {
    const std::optional<Value> value = reading_.outside.variable(entry["value"].text());
    if (!value) entry.refuse(concat("the environment variable ", entry["value"].text(), " is not set"));
    assign(entry, *value, /*is_typed=*/true);
  }

  void add_file_assignment(const Node& entry) {
    if (is_given(entry["value"]) || !is_given(entry["file"])) return;
    const std::string path = path_from(state_.folder, entry["file"].text());
    if (!state_.files->is_file(path)) {  // only Helm would find that out, so the release can still be listed
      return refuse_later(entry["file"].place(), concat("there is no file ", path), ErrorCode::file);
    }
    result_.sources.placements.push_back({path_of(entry), state_.files->read(path)});
  }

  static std::string path_of(const Node& entry) {
    std::string path = escaped(entry["name"].text());
    try {
      chart::parse_path(path);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::values) throw;
      entry.place().refuse(error.message(), error.code());
    }
    return path;
  }

  // `value` is a string, or a list of them. Only a placement can have marks, and those are applied last.
  void assign(const Node& entry, const Value& value, bool is_typed) {
    refuse_references(value, entry.place());
    await(value);
    chart::ValueSources& sources = result_.sources;
    if (sources.placements.empty() && !marks_of(value).any()) {
      std::vector<std::string> items;
      for (const Value& item : value.items()) items.push_back(escaped(item.string()));
      const std::string text = value.is_list() ? concat('{', join(items, ","), '}') : escaped(value.string());
      (is_typed ? sources.set : sources.set_string).push_back(concat(escaped(entry["name"].text()), '=', text));
      return;
    }
    std::vector<Value> items;
    for (const Value& item : value.items()) items.push_back(as_set(item, is_typed));
    sources.placements.push_back(
        {path_of(entry), value.is_list() ? Value::of_list(std::move(items)) : as_set(value, is_typed)});
  }

  Reading& reading_;
  const State& state_;
  const Node& fields_;
  Value dot_;
  ReleaseValues result_;
};

}  // namespace

ReleaseValues values_of(Reading& reading, const State& state, const Release& release) {
  const SeparateSteps for_each_release;
  return ValuesCollector(reading, state, release).collect();
}

}  // namespace chartplan::helmfile
