#include "core/helmfile/functions.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/remedy.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/functions/rules/rule.h"
#include "core/functions/table.h"
#include "core/helmfile/files.h"
#include "core/helmfile/templates.h"
#include "core/helmfile/typed.h"
#include "core/template/fields.h"
#include "core/value/print.h"
#include "core/value/tokens.h"
#include "core/value/truth.h"
#include "core/yaml/marked.h"
#include "core/yaml/written.h"
#include "core/yaml/yaml.h"

namespace chartplan::helmfile {
namespace {

using functions::define;
using functions::refine;
using functions::Rest;
using functions::Ruling;
using tmpl::Call;
using tmpl::fail;
using tmpl::Reads;

Templates& templates_of(const Call& call) { return static_cast<Templates&>(call.execution.host()); }

void require_insecure_features(const Call& call) {
  const std::string off = ascii_lower(templates_of(call).outside().setting("HELMFILE_DISABLE_INSECURE_FEATURES"));
  if (off == "true" || off == "t" || off == "1") fail("HELMFILE_DISABLE_INSECURE_FEATURES forbids it");
}

// For functions whose unknown result may be any text at all.
Ruling any_text_rule(const Call& call) {
  if (std::ranges::none_of(call.arguments, has_holes)) return std::nullopt;
  return tmpl::unknown_result(call).laid_out(Lines()).maybe_with_actions().value();
}

// ---- The environment ----

Value env(const Call& call, std::string_view name) { return templates_of(call).outside().variable(name).value_or(""); }

Value required_env(const Call& call, std::string_view name) {
  const Value value = env(call, name);
  if (known_truth(value) == false) fail(concat("the environment variable ", name, " is not set, or is empty"));
  return given_truth(value, true);
}

// As Go's os.ExpandEnv.
Value expand_env(const Call& call, std::string_view text) {
  StringBuilder out;
  while (true) {
    out.append(take_while(text, [](char c) { return c != '$'; }));
    if (!take_prefix(text, "$")) return out.finish();
    std::string_view name;
    if (take_prefix(text, "{")) {
      if (!contains(text, "}")) continue;
      name = take_while(text, [](char c) { return c != '}'; });
      take_prefix(text, "}");
    } else if (!text.empty() && contains("*#$@!?-0123456789", text.substr(0, 1))) {
      name = take_bytes(text, 1);
    } else if (name = take_while(text, [](char c) { return is_alnum(c) || c == '_'; }); name.empty()) {
      out.append("$");
    }
    if (!name.empty()) out.append_string(env(call, name));
    check_string_size(out.size());
  }
}

// ---- Files and programs ----

const Files& files_of(const Call& call) { return *templates_of(call).options().files; }

std::string path_for(const Call& call, std::string_view path) { return path_from(templates_of(call).folder(), path); }

bool file_exists(const Call& call, std::string_view path) { return files_of(call).is_file(path_for(call, path)); }
bool directory_exists(const Call& call, std::string_view path) {
  return files_of(call).is_directory(path_for(call, path));
}

std::string content_of_file(const Call& call, std::string_view path) {
  require_insecure_features(call);
  try {
    return files_of(call).read(path_for(call, path));
  } catch (const Error& error) {
    if (error.location().file.empty()) throw;
    fail(error.what());
  }
}

Value directory_entries(const Call& call, std::string_view path) {
  static const GoType entry_type{"*os.unixDirent"};
  require_insecure_features(call);
  const std::string folder = path_for(call, path);
  if (!files_of(call).is_directory(folder)) fail(concat(folder, " is not a folder"));
  std::vector<Value> entries;
  for (const std::string& found : files_of(call).matching(folder, "*")) {
    const bool is_folder = files_of(call).is_directory(found);
    entries.push_back(
        make_object(entry_type, std::vector<GoObject::Field>{{"Name", file_name_of(found)}, {"IsDir", is_folder}}));
  }
  return Value::of_list(std::move(entries));
}

std::vector<std::string> files_in_directory(const Call& call, std::string_view path) {
  std::vector<std::string> files;
  const Value entries = directory_entries(call, path);
  for (const Value& entry : entries.items()) {
    if (entry.object().find("IsDir")->boolean()) continue;
    files.push_back(path_from(std::string(path), entry.object().find("Name")->string()));
  }
  return files;
}

Value env_exec(const Call& call, Map& variables, std::string_view command, const List& arguments,
               Rest<Param::string> input) {
  require_insecure_features(call);
  Templates& templates = templates_of(call);
  if (!templates.options().allow_exec) {
    // Unlike the failure of a template, this is never assumed away on one side of a branch.
    throw Error(ErrorCode::invalid_request, concat('`', call.function.name, "` runs a program, which is not allowed"))
        .advising(Remedy::allow_exec);
  }
  const auto text_of = [](const Value& value) {
    if (!value.is_string()) fail("arguments and variables must be strings");
    return std::string(value.string());
  };
  templates.note_program(command);
  remote::Program program{.arguments = {std::string(command)},
                          .input = input.empty() ? "" : text_of(input[0]),
                          .folder = templates.folder()};
  for (const Value& argument : arguments) program.arguments.push_back(text_of(argument));
  for (const auto& [name, value] : variables) program.environment.emplace_back(text_of(name), text_of(value));
  return templates.outside().output_of(std::move(program));
}

Value exec(const Call& call, std::string_view command, const List& arguments, Rest<Param::string> input) {
  return env_exec(call, Value::of_map().map(), command, arguments, input);
}

// Ahead of the call rule, which would hide why if an argument is sensitive, and let it pass if one is unknown.
Ruling exec_rule(const Call& call) {
  if (!templates_of(call).options().allow_exec) return exec(call, "", Value::of_list().list(), {});
  const Value& program = call.arguments[call.function.name == "exec" ? 0 : 1];
  if (has_secrets(program)) fail("the program's name is made of a secret, and a plan would show it");
  templates_of(call).note_program(display(program));
  return any_text_rule(call);
}

Value unsupported(const Call& call, Rest<> /*arguments*/) {
  const bool is_vals = call.function.name != "getHostByName";
  throw Error(ErrorCode::invalid_request,
              concat('`', call.function.name, "` is not supported", is_vals ? ", like all that needs vals" : ""));
}

// ---- Paths into values ----

// For functions that mind the marks of every argument but the first.
Ruling path_rule(const Call& call) {
  const Value& path = call.arguments[0];
  if (path.is_plain()) return std::nullopt;
  if (has_holes(path)) return tmpl::unknown_result(call).value();
  std::vector arguments(call.arguments.begin(), call.arguments.end());
  arguments[0] = reveal(path);
  return tmpl::run_body(call, arguments, /*may_be_secret=*/true).with_sensitive();
}

// `if_absent` is null where an absent key fails, and `is_lenient` makes nil of every failure.
Value follow_path(const Call& call, std::string_view path, Value holder, const Value* if_absent, bool is_lenient) {
  for (std::string_view rest = path; !rest.empty(); take_prefix(rest, ".")) {
    const std::string_view key = take_while(rest, [](char c) { return c != '.'; });
    const Value::Revealed content = holder.revealed();
    const Value* entry = holder.is_map()      ? content.map().find(key)
                         : holder.is_object() ? content.object().find(key)
                                              : nullptr;
    const bool is_open = entry != nullptr
                             ? may_be_absent(*entry)
                             : holder.is_unknown() || (holder.is_map() && !content.map().unlisted().is_nil());
    if (is_open) {
      const Value awaited = entry != nullptr ? *entry : tmpl::entry_of(holder, key);
      const std::array inputs{awaited, Value(rest), if_absent != nullptr ? *if_absent : Value()};
      return NewHole::derived(call.function.name, inputs).value().sensitive_if(holder.is_sensitive());
    }
    if (entry != nullptr) {
      holder = entry->sensitive_if(holder.is_sensitive());
    } else if (is_lenient) {
      return {};
    } else if (!holder.is_map() && !holder.is_object()) {
      fail(concat("what should have the key ", go_quote(key), " of ", go_quote(path), " is not a map"));
    } else if (if_absent == nullptr) {
      fail(concat("no value exists for the key ", go_quote(key), " of ", go_quote(path)));
    } else {
      return *if_absent;
    }
  }
  return holder;
}

Value get(const Call& call, std::string_view path, Rest<> rest) {
  if (rest.empty() || rest.size() > 2) fail("it takes a path, an optional default, and a map");
  return follow_path(call, path, rest.back(), rest.size() == 2 ? rest.data() : nullptr, /*is_lenient=*/false);
}

Value get_or_nil(const Call& call, std::string_view path, const Value& holder) {
  return follow_path(call, path, holder, nullptr, /*is_lenient=*/true);
}

Value set_value_at_path(const Call& call, std::string_view path, const Value& value, const Value& root) {
  const std::size_t dot = path.rfind('.');
  const Value parent = follow_path(call, dot == path.npos ? "" : path.substr(0, dot), root, nullptr, false);
  if (parent.is_unknown()) throw Error(ErrorCode::invalid_request, concat("the map to change ", not_known_yet(parent)));
  if (!parent.is_map()) fail(concat("what should have the last key of ", go_quote(path), " is not a map"));
  call.write(parent.revealed().map(), path.substr(dot + 1), value);
  return root;
}

// ---- Texts ----

std::string to_yaml(const Value& value) { return yaml::write_pretty(value); }

void require_string(const Value& text) {
  const Kind kind = eventual_kind(text);
  if (kind != Kind::string && kind != Kind::unknown) fail("wrong type for value; expected string");
}

Value from_yaml(const Value& text) {
  require_string(text);
  spend_steps(reveal_text(print_marked(text)).bytes.size() / 16);
  try {
    const Value documents = with_marks_on_scalars(yaml::read_marked(text, yaml::read_first_written));
    return documents.items().empty() ? Value() : typed(documents.items()[0], Place(), Keys::refuse);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    const Location& place = error.location();
    fail(concat(place.line > 0 ? concat("line ", place.line) : place.field, " of its text: ", error.gist()));
  }
}

// Sprig's, which gives any type, and nil for a fault.
Value from_json(std::string_view text) {
  try {
    return yaml::read_json(text);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return {};
  }
}

Value tpl(const Call& call, const Value& text, const Value& dot) {
  require_string(text);
  Templates& templates = templates_of(call);
  return templates.render_text(text, std::string(templates.folder()), dot);
}

// People call it in files of state values, which every part of every helmfile reads again.
Value derive_password_once(const Call& call) {
  std::vector<std::string> arguments;
  for (const Value& argument : call.arguments) arguments.push_back(print_value(argument));
  const tmpl::Function& sprigs = functions::function_table(call.helm()).at("derivePassword");
  return templates_of(call).outside().remembered(std::move(arguments), [&] { return sprigs.body(call); });
}

tmpl::FunctionTable build_function_table() {
  tmpl::FunctionTable table = functions::function_table(default_helm_version());
  const auto yaml_rule = table.at("toYaml").precise;
  const auto json_rule = table.at("mustFromJson").precise;
  (table["sprigGet"] = table.at("get")).name = "sprigGet";
  for (const std::string_view only_helms :
       {"lookup", "toToml", "mustToToml", "fromToml", "toYamlPretty", "mustToYaml", "fromYamlArray", "fromJsonArray"}) {
    table.erase(only_helms);
  }

  define<env>(table, "env");
  define<required_env>(table, "requiredEnv");
  define<expand_env>(table, "expandenv");
  define<file_exists>(table, "isFile");
  define<directory_exists>(table, "isDir");
  define<content_of_file>(table, "readFile");
  define<files_in_directory>(table, "readDir");
  define<directory_entries>(table, "readDirEntries");
  define<exec>(table, "exec");
  define<env_exec>(table, "envExec");
  define<unsupported>(table, "fetchSecretValue", "expandSecretRefs", "getHostByName");
  define<get>(table, "get");
  define<get_or_nil>(table, "getOrNil");
  define<set_value_at_path>(table, "setValueAtPath");
  define<to_yaml>(table, "toYaml");
  define<from_yaml>(table, "fromYaml");
  define<from_json>(table, "fromJson");
  define<tpl>(table, "tpl");
  table.at("derivePassword").body = derive_password_once;

  refine(table, {"readFile"}, Reads::everything, any_text_rule);
  refine(table, {"exec", "envExec"}, Reads::everything, exec_rule);
  refine(table, {"get", "getOrNil", "setValueAtPath"}, Reads::nothing, path_rule);
  refine(table, {"toYaml"}, Reads::everything, yaml_rule);
  refine(table, {"fromJson"}, Reads::everything, json_rule);
  refine(table, {"fromYaml", "tpl", "fetchSecretValue", "expandSecretRefs", "getHostByName"}, Reads::nothing);
  return table;
}

}  // namespace

const tmpl::FunctionTable& function_table() {
  static const tmpl::FunctionTable table = build_function_table();
  return table;
}

}  // namespace chartplan::helmfile
