#include "cli/flags/values.h"

#include <nlohmann/json.hpp>

#include "cli/system/files.h"

namespace chartplan::cli {
namespace {

// The first equals sign that no backslash escapes, or the end.
std::size_t end_of_path(const std::string& assignment) {
  std::size_t at = 0;
  while (at < assignment.size() && assignment[at] != '=') at += assignment[at] == '\\' ? 2 : 1;
  return std::min(at, assignment.size());
}

}  // namespace

void ValueFlags::add_to(Flags& flags) {
  flags.group("Values");
  flags.add("-f,--values", "FILE", "A YAML or JSON file of values, or its URL; - is standard input", take_document({}));
  flags.add("--set", "PATH=VALUE,...", "Values whose types are guessed", set_);
  flags.add("--set-string", "PATH=VALUE,...", "Strings", set_string_);
  flags.add("--set-json", "PATH=JSON,...", "JSON values", set_json_);
  flags.add("--set-file", "PATH=FILE,...", "Strings, each read from a file", set_file_);
  flags.add("--set-literal", "PATH=VALUE", "One string, taken as it is", set_literal_);

  flags.group("Secrets");
  flags.add("--set-sensitive", "PATH=VALUE", "One secret string, taken as it is", take_setting(Setting::Form::secret));
  flags.add("--set-sensitive-file", "PATH=FILE", "The same, read from a file; - is standard input",
            take_setting(Setting::Form::secret_file));
  flags.add("--sensitive-values", "FILE", "As --values, with every value a secret",
            take_document({.is_sensitive = true}));
  flags.add("--sensitive", "PATH", "Marks a value that is set elsewhere, and all below it", sensitive_paths_);
  flags.add("--sensitive-key", "PATTERN", "Marks the values of keys such as '*password*'", sensitive_keys_);
  flags.add("--guess-secrets", "Marks values that look like secrets; on unless it is =false", guess_secrets_);
}

void ValueFlags::add_unknowns_to(Flags& flags) {
  flags.group("Unknown values");
  flags.add("--unknown", "PATH[=TYPE]",
            "A value that is not known yet. TYPE is string (default),\nstring-or-empty, bool, number, list, map or any",
            take_setting(Setting::Form::unknown));
  flags.add("--unknown-values", "NAME", "A whole values file that is not known yet",
            take_document({.is_unknown = true}));
}

Flags::Take ValueFlags::take_document(Document marks) {
  return comma_separated(
      [this, marks = std::move(marks)](const std::string& path) { documents_.emplace_back(marks).path = path; });
}

Flags::Take ValueFlags::take_setting(Setting::Form form) {
  return [this, form](const std::string& assignment) {
    const std::size_t end = end_of_path(assignment);
    const bool has_operand = end < assignment.size();
    if (end == 0) throw Failure("the path is empty");
    if (!has_operand && form != Setting::Form::unknown) throw Failure("needs a path and an equals sign");
    const Setting& setting = settings_.emplace_back(
        Setting{form, assignment.substr(0, end), has_operand ? assignment.substr(end + 1) : "string"});
    if (form == Setting::Form::unknown) {
      require_one_of(setting.operand, {"string", "string-or-empty", "bool", "number", "list", "map", "any"});
    }
  };
}

void ValueFlags::write_into(Json& request, std::optional<int> download_seconds) const {
  for (const Document& document : documents_) {
    Json item;
    if (!document.is_unknown && (document.path.starts_with("http://") || document.path.starts_with("https://"))) {
      item["url"] = document.path;
      if (download_seconds) item["timeout_seconds"] = *download_seconds;
    } else {
      item = document.is_unknown ? Json{{"unknown", true}} : to_content(read_input(document.path));
      item["name"] = input_name(document.path);
    }
    item["sensitive"] = document.is_sensitive;
    request["values"].push_back(std::move(item));
  }
  for (const auto& [form, path, operand] : settings_) {
    const bool is_unknown = form == Setting::Form::unknown;
    Json item = is_unknown ? Json{{"type", operand}}
                           : to_content(form == Setting::Form::secret_file ? read_input(operand) : operand);
    item["path"] = path;
    item[is_unknown ? "unknown" : "sensitive"] = true;
    request["set_values"].push_back(std::move(item));
  }
  request["set"] = set_;
  request["set_string"] = set_string_;
  request["set_json"] = set_json_;
  request["set_file"] = set_file_;
  request["set_literal"] = set_literal_;
  request["sensitive_paths"] = sensitive_paths_;
  request["sensitive_keys"] = sensitive_keys_;
  request["guess_secrets"] = guess_secrets_;
}

}  // namespace chartplan::cli
