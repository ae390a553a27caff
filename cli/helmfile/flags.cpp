#include "cli/helmfile/flags.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/system/environment.h"
#include "cli/system/files.h"

namespace chartplan::cli {

void HelmfileFlags::add_to(Flags& flags) {
  flags.group("Helmfile");
  flags.add("-f,--file", "FILE",
            "A helmfile, or a folder of them; - is standard input. The default is\n"
            "$HELMFILE_FILE_PATH, helmfile.yaml, helmfile.yaml.gotmpl or helmfile.d",
            file_);
  flags.add("-e,--environment", "NAME", "The default is $HELMFILE_ENVIRONMENT, or default",
            fields_.string("environment"));
  flags.add("-l,--selector", "LABEL=VALUE,...",
            "Only the releases with these labels; != negates, and a further\n-l adds releases",
            fields_.strings("selectors"));
  flags.add("--include-needs", "Also the releases that those need, and so on", include_needs_);
  flags.add("--include-transitive-needs", "The same", include_needs_);
  flags.add("--skip-needs", "Pass over needs that are not selected; with =false they are an error", skip_needs_);
  flags.add("--allow-no-matching-release", "Succeed even if no release is selected",
            fields_.boolean("allow_no_matching_release"));
  flags.add("-n,--namespace", "NAME", "The namespace of every release", fields_.string("namespace"));
  flags.add("--kube-context", "NAME", "The kube context of every release", fields_.string("kube_context"));
  flags.add("-c,--chart", "CHART", "The chart of every release", fields_.string("chart"));
  flags.add("--allow-exec", "Let templates run programs, with exec and envExec", fields_.boolean("allow_exec"));
  add_state_values_to(flags);
  add_marks_to(flags);

  flags.group("");
  for (const char* names : {"-q,--quiet", "--debug", "--sequential-helmfiles"}) flags.add(names, "", is_inert_);
  flags.add("--log-level", "LEVEL", "", [](const std::string& /*level*/) {});
}

void HelmfileFlags::add_state_values_to(Flags& flags) {
  flags.group("State values");
  flags.add("--state-values-file", "FILE", "As in helmfile, its path is from the helmfile's folder",
            fields_.strings("state_values_files"));
  flags.add("--state-values-set", "PATH=VALUE,...", "Values whose types are guessed",
            fields_.strings("state_values_set"));
  flags.add("--state-values-set-string", "PATH=VALUE,...", "Strings", fields_.strings("state_values_set_string"));
}

void HelmfileFlags::add_marks_to(Flags& flags) {
  flags.group("Secrets and unknowns");
  flags.add("--sensitive-state-values", "FILE", "A file of state values, every one a secret; - is standard input",
            sensitive_files_);
  flags.add("--sensitive-state", "PATH", "Marks a state value that is set elsewhere, and all below it",
            fields_.strings("sensitive_state_paths"));
  flags.add("--sensitive-env", "PATTERN", "Marks the environment variables with names such as '*_TOKEN'",
            fields_.strings("sensitive_variables"));
  flags.add("--guess-secrets", "Marks values and variables that look like secrets; on unless it is =false",
            guess_secrets);
  flags.add(
      "--unknown-state", "PATH[=TYPE]",
      "A state value that is not known yet. TYPE is string (default),\nstring-or-empty, bool, number, list, map or any",
      [this](const std::string& text) {
        const std::size_t sign = text.find('=');
        const std::string type = sign == std::string::npos ? "string" : text.substr(sign + 1);
        require_one_of(type, {"string", "string-or-empty", "bool", "number", "list", "map", "any"});
        unknown_values_.emplace_back(text.substr(0, sign), type);
      });
  flags.add("--unknown-env", "NAME", "An environment variable that is not known yet, and will not be empty",
            unknown_variables_);
  flags.add("--unknown-secrets", "With no key for a file of secrets, take its values as unknown",
            fields_.boolean("unknown_secrets"));
  flags.add("--sops", "PROGRAM", "What decrypts secrets; the default is the sops on PATH", fields_.string("sops"));
}

Set HelmfileFlags::load(const Library& library, const std::string& directory) const {
  Json request{{"directory", directory},
               {"guess_secrets", guess_secrets},
               {"skip_values", skip_values},
               {"unselected_needs", include_needs_ ? "include"
                                    : skip_needs_  ? "skip"
                                                   : "refuse"}};
  fields_.write_into(request);
  request["file"] = file_ == "-" ? "stdin" : file_;
  if (file_ == "-") request["content"] = library.read_text(file_);
  for (const std::string& path : sensitive_files_) {
    Json document = to_content(read_input(path));
    document.update({{"name", input_name(path)}, {"sensitive", true}});
    request["state_values"].push_back(std::move(document));
  }
  for (const auto& [path, type] : unknown_values_) {
    request["set_state_values"].push_back({{"path", path}, {"unknown", true}, {"type", type}});
  }
  for (const std::string& name : unknown_variables_) {
    request["environment_variables"].push_back({{"path", name}, {"unknown", true}});
  }
  return library.load_helmfile(request);
}

Set HelmfileFlags::load_base(const Library& library, const std::string& path) const {
  namespace fs = std::filesystem;
  HelmfileFlags base = *this;
  base.fields_.boolean("allow_no_matching_release") = true;  // the head may add the one that is selected
  if (fs::is_regular_file(path)) {
    base.file_ = path;
    return base.load(library);
  }
  // An absolute path would lead to the head again, and the comparison would be empty.
  const fs::path file = file_.empty() ? environment_variable("HELMFILE_FILE_PATH") : file_;
  if (file.is_absolute()) base.file_ = file.lexically_relative(fs::current_path());
  if (file == "-" || (file.is_absolute() && base.file_.starts_with("..")))
    throw Failure("--file is not in the working directory, so give --base the other helmfile itself");
  return base.load(library, path);
}

}  // namespace chartplan::cli
