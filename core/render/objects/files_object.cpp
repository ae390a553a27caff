// .Files: a map from path to bytes.
#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/file_path.h"
#include "core/chart/glob.h"
#include "core/render/objects/objects.h"
#include "core/value/go_type.h"
#include "core/yaml/yaml.h"

namespace chartplan::render {
namespace {

using FileArguments = std::span<const Value>;

Value file_bytes(const Value& files, FileArguments arguments) {
  const Value* content = files.map().find(arguments[0].string());
  return content != nullptr ? *content : Value::of_bytes("");
}

Value file_text(const Value& files, FileArguments arguments) { return file_bytes(files, arguments).string(); }

template <bool reads_empty_files>
Value file_lines(const Value& files, FileArguments arguments) {
  std::vector<Value> lines;
  if (const Value* content = files.map().find(arguments[0].string())) {
    std::string_view text = content->string();
    if (text.empty() && reads_empty_files) return Value::of_list({}, &string_list_type);
    if (text.empty())
      throw Error(ErrorCode::template_execution,
                  "this Helm fails on the lines of an empty file; test the file with .Files.Get first");
    if (text.ends_with('\n')) text.remove_suffix(1);
    for (const std::string_view line : split(text, "\n")) lines.emplace_back(line);
  }
  return Value::of_list(std::move(lines), &string_list_type);
}

// A malformed pattern matches every file.
Value matching_files(const Value& files, FileArguments arguments) {
  const auto pattern = chart::Glob::parse(arguments[0].string(), chart::Glob::Syntax::files);
  std::vector<Value::Entry> matches;
  for (const Value::Entry& file : files.map()) {
    if (!pattern || pattern->matches(file.key.string())) matches.push_back(file);
  }
  return Value::of_map(std::move(matches), files.map().type());
}

// Like toYaml, it gives nothing for what cannot be written.
Value by_base_name(const Value& files, std::string (*encode)(std::string_view)) {
  std::vector<Value::Entry> entries;
  for (const auto& [path, content] : files.map()) {
    entries.push_back({chart::base_name(path.string()), encode(content.string())});
  }
  try {
    std::string text = yaml::write(Value::of_map(std::move(entries)));
    if (text.ends_with('\n')) text.pop_back();
    return text;
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return "";
  }
}

Value files_as_config(const Value& files, FileArguments /*arguments*/) {
  return by_base_name(files, [](std::string_view content) { return std::string(content); });
}

Value files_as_secrets(const Value& files, FileArguments /*arguments*/) { return by_base_name(files, to_base64); }

template <bool reads_empty_files>
const GoType& files_type() {
  static const GoType type{"engine.files",
                           Kind::bytes,
                           {
                               {"AsConfig", {}, files_as_config},
                               {"AsSecrets", {}, files_as_secrets},
                               {"Get", {Param::string}, file_text},
                               {"GetBytes", {Param::string}, file_bytes},
                               {"Glob", {Param::string}, matching_files},
                               {"Lines", {Param::string}, file_lines<reads_empty_files>},
                           }};
  return type;
}

}  // namespace

Value make_files_object(std::span<const chart::File> files, const HelmVersion& helm) {
  std::vector<Value::Entry> entries;
  entries.reserve(files.size());
  for (const chart::File& file : files) entries.push_back({file.path, file.content});
  return Value::of_map(std::move(entries), helm.reads_empty_files ? &files_type<true>() : &files_type<false>());
}

}  // namespace chartplan::render
