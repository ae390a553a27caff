#include "core/helmfile/state.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/helmfile/files.h"
#include "core/helmfile/state_values.h"
#include "core/helmfile/types.h"
#include "core/yaml/written.h"

namespace chartplan::helmfile {
namespace {

// helmfile looks at the keys in the first column, before any template runs.
void check_order_of_keys(const std::string& file, std::string_view text) {
  bool has_key = false;
  bool has_releases = false;
  bool has_environments = false;
  bool is_in_their_part = false;  // that of the first `environments`
  int number = 0;
  for (std::string_view line : split(text, "\n")) {
    const Location place{file, ++number};
    if (trim_trailing_space(line) == "---") is_in_their_part = false;
    const std::string_view key = take_while(line, is_alpha);
    if (key.empty() || !line.starts_with(':')) continue;
    if (has_releases && (key == "bases" || key == "environments")) {
      throw Error(ErrorCode::invalid_request, concat('`', key, "` must come before `releases`"), place);
    }
    if (is_in_their_part && key == "releases") {
      throw Error(ErrorCode::invalid_request, "a line of --- must stand between `environments` and `releases`", place);
    }
    has_key = true;
    has_releases |= key == "releases";
    is_in_their_part |= key == "environments" && !std::exchange(has_environments, true);
  }
  if (!has_key) throw Error(ErrorCode::invalid_request, "is not a helmfile: no line starts with a key", {file, 1});
}

std::vector<Passage> parts_of(const Passage& whole) {
  const std::string text = replace_all(replace_all(whole.text.string(), "\r\n", "\n"), "\r", "\n");
  check_order_of_keys(whole.file, text);
  std::vector<Passage> parts;
  int lines = 0;
  for (const std::string_view part : split(text, "\n---\n")) {
    parts.push_back({whole.file, part, lines});
    lines += static_cast<int>(std::ranges::count(part, '\n')) + 2;
  }
  return parts;
}

Value documents_of(const Passage& part) {
  try {
    return part.parse(yaml::read_written);
  } catch (const Error& error) {
    if (error.is_fatal() || part.line_that_wrote || !contains(part.text.string(), "{{")) throw;
    throw Error(error.code(), error.message() + "; only a file whose name ends in .gotmpl is a template",
                error.location());
  }
}

Node decode_part(Passage part) {
  const Value documents = documents_of(part);
  const Place place(std::move(part));
  Node fields(Value(), state_type, place);
  for (std::size_t i = 0; i < documents.items().size(); ++i) {
    fields.merge(Node(documents.items()[i], state_type, place.in_document(i)), Node::Lists::append);
  }
  return fields;
}

// Unlike other entries of a table, environments of one name are merged.
void lay_over_bases(Node& bases, Node later) {
  Node environments = bases["environments"].is_set() ? bases["environments"] : later["environments"];
  for (const auto& [name, added] : later["environments"].fields()) {
    const Node& earlier = bases["environments"][name];
    Node both = earlier.detached();
    both.merge(added, Node::Lists::append);
    if (both["mergeStrategy"].text() == "fallback") {
      Node values = added["values"];
      values.merge(earlier["values"], Node::Lists::append);
      both.set("values", std::move(values));
    }
    environments.set(name, std::move(both));
  }
  later.erase("environments");
  bases.merge(later, Node::Lists::append);
  bases.set("environments", std::move(environments));
}

class StateLoader {
 public:
  enum class Role : std::uint8_t { helmfile, base };

  StateLoader(Reading& reading, const std::string& folder) : reading_(reading), folder_(folder) {}

  // Nothing if it declares environments, and not this one.
  std::optional<State> load(const Passage& whole, Environment environment, const Environment& overrides, Role role) {
    const bool is_template =
        whole.file.ends_with(".gotmpl") || reading_.outside.setting("HELMFILE_RENDER_YAML") == "true";
    Node all;
    for (Passage& part : parts_of(whole)) {
      environment = environment.under(overrides);
      if (is_template) {
        const Value dot = environment.as_dot(reading_.options.namespace_name, environment.all_values());
        part = rendered(part, dot);
      }
      Node fields = with_bases(decode_part(std::move(part)), environment, role);
      environment = with_values_of(fields, environment);
      fields.set("helmfiles", without_missing_children(fields));
      all.merge(fields, Node::Lists::replace);

      const Node::Fields& declared = all["environments"].fields();
      const bool is_ours = declared.empty() || environment.name == "default" || declared.contains(environment.name);
      if (role == Role::helmfile && !is_ours) return std::nullopt;
    }
    return State{
        whole.file, folder_, reading_.options.files, std::move(all), environment.as_object(), environment.all_values()};
  }

 private:
  Passage rendered(const Passage& part, const Value& dot) {
    try {
      return reading_.templates.render(part, folder_, dot);
    } catch (const Error& error) {
      const std::string_view text = part.text.string();
      const std::size_t dashes = text.find("\n--- ");
      if (error.code() != ErrorCode::template_execution || dashes == std::string_view::npos) throw;
      const auto line = part.lines_before + std::ranges::count(text.substr(0, dashes), '\n') + 2;
      throw Error(error.code(),
                  concat(error.message(), "; line ", line, " starts no new part, since a space follows its ---"),
                  error.location());
    }
  }

  Node with_bases(const Node& part, const Environment& environment, Role role) {
    Node all;
    for (const Node& base : part["bases"].items()) {
      if (role == Role::base) base.refuse("a base may have no bases of its own");
      if (is_remote(base.text())) base.refuse("remote files are not supported; download it, and give its path");
      const std::string path = path_from(folder_, base.text());
      if (!reading_.options.files->is_file(path))
        base.place().refuse(concat("there is no file ", path), ErrorCode::file);
      lay_over_bases(all,
                     load({path, reading_.options.files->read_text(path)}, environment, {}, Role::base).value().fields);
    }
    lay_over_bases(all, part);
    return all;
  }

  Environment with_values_of(const Node& fields, const Environment& context) {
    Environment next = context;
    next.values = merged(context.values, load_environment(reading_, fields, folder_, context), Merge::layers);
    next.defaults = merged(context.defaults, load_values(reading_, fields["values"], folder_, context), Merge::entries);
    if (next.kube_context.empty()) next.kube_context = fields["environments"][context.name]["kubeContext"].text();
    return next;
  }

  Node without_missing_children(const Node& fields) {
    std::vector<Node> children;
    for (const Node& child : fields["helmfiles"].items()) {
      const Node& path = child["path"];
      if (!path.is_set()) child.refuse("needs a `path`");
      if (!find_files(reading_, folder_, path.text(), path.place(), fields["missingFileHandler"]).empty()) {
        children.push_back(child);
      }
    }
    return fields["helmfiles"].with_items(std::move(children));
  }

  Reading& reading_;
  const std::string& folder_;
};

std::string override_of(const Node& field, const std::string& option) {
  if (!option.empty() && !field.text().empty()) field.refuse("is also given by a flag or an option; give only one");
  return option.empty() ? field.text() : option;
}

}  // namespace

std::optional<State> load_state(Reading& reading, const Passage& whole, const std::optional<Environment>& overrides) {
  const Options& options = reading.options;
  const std::string folder = folder_of(whole.file);
  std::optional<State> state =
      StateLoader(reading, folder)
          .load(whole, {options.environment}, overrides.value_or(Environment()), StateLoader::Role::helmfile);
  if (!state || (state->fields["environments"].fields().empty() && !overrides && options.environment != "default")) {
    return std::nullopt;
  }
  state->namespace_name = override_of(state->fields["namespace"], options.namespace_name);
  state->kube_context = override_of(state->fields["kubeContext"], options.kube_context);
  state->chart = override_of(state->fields["chart"], options.chart);
  return state;
}

}  // namespace chartplan::helmfile
