#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/flags/ignore.h"
#include "cli/flags/output.h"
#include "cli/system/files.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

void add_default_namespace(Flags& flags, Json& request) {
  flags.add("-n,--namespace", "NAME", "For objects that name none",
            [&request](const std::string& name) { request["namespace"] = name; });
}

// The library reads a file itself, so that its errors can name it.
Json manifests_at(const std::string& path) { return path == "-" ? to_content(read_input(path)) : Json{{"file", path}}; }

}  // namespace

int run_diff(Arguments arguments) {
  Flags flags("diff", "BEFORE_FILE AFTER_FILE",
              "Compares two files of manifests, field by field, with the values of Secrets masked.\n"
              "- is standard input.");
  flags.example("Compare all but the numbers of replicas", "old.yaml new.yaml --ignore 'Deployment/*:/spec/replicas'");
  Json request;
  IgnoreFlags ignore;
  OutputFlags output;
  add_default_namespace(flags, request);
  ignore.add_to(flags);
  output.add_to(flags);
  if (!flags.parse(arguments)) return exit_success;

  const std::vector<std::string>& files = flags.operands(2, 2);
  request["before"] = manifests_at(files[0]);
  request["after"] = manifests_at(files[1]);
  ignore.write_into(request);
  const Library library;
  const Result result = library.diff(request);
  output.print_plan(library, result.json());
  return output.exit_status(library, result.json(), result.has_changes());
}

int run_canonicalize(Arguments arguments) {
  Flags flags("canonicalize", "FILE",
              "Prints manifests in the form in which spellings that Kubernetes does not tell apart are the same.\n"
              "- is standard input.");
  flags.example("Fill in the namespace, and respell quantities", "manifests.yaml -n apps");
  Json request;
  bool reveal_secrets = false;
  add_default_namespace(flags, request);
  flags.add("--reveal-secrets", "Print the values of Secrets instead of null", reveal_secrets);
  if (!flags.parse(arguments)) return exit_success;

  request["manifests"] = manifests_at(flags.operands(1, 1).front());
  request["reveal_secrets"] = reveal_secrets;
  print(Library().canonicalize(request).output());
  return exit_success;
}

}  // namespace chartplan::cli
