#include "cli/template.h"

#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/flags/inert.h"
#include "cli/flags/release.h"
#include "cli/system/exit.h"
#include "cli/system/files.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

struct ListingFlags {
  bool include_crds = false;
  bool skip_tests = false;
  std::vector<std::string> show_only;
  std::string output_dir;
  bool use_release_name = false;

  void add_to(Flags& flags) {
    flags.group("Output");
    flags.add("--include-crds", "Print the chart's crds/ too", include_crds);
    flags.add("--skip-tests", "Leave out the test hooks", skip_tests);
    flags.add("-s,--show-only", "PATTERN", "Print only these templates, such as templates/service.yaml", show_only);
    flags.add("--output-dir", "FOLDER", "Write a file for each template instead", output_dir);
    flags.add("--release-name", "Write into a folder named after the release, inside that one", use_release_name);
  }

  void write_into(Json& request) const {
    request["include_crds"] = include_crds;
    request["skip_tests"] = skip_tests;
    request["show_only"] = show_only;
    request["list_files"] = !output_dir.empty();
  }
};

struct NameFlags {
  std::string name_template;
  bool generate_name = false;

  void add_to(Flags& flags) {
    flags.group("Release");
    flags.add("--name-template", "TEXT", "Instead of NAME; plain text only", name_template);
    flags.add("-g,--generate-name", "Instead of NAME; as in helm template, it gives release-name", generate_name);
  }

  std::string name_from(const std::vector<std::string>& operands) const {
    if (operands.size() == 2) {
      if (generate_name || !name_template.empty())
        throw Failure("NAME does not go with --generate-name or --name-template");
      return operands.front();
    }
    if (name_template.find("{{") != std::string::npos) throw Failure("--name-template: must be plain text, with no {{");
    return name_template.empty() ? "release-name" : name_template;
  }
};

}  // namespace

// Unasked, no kubeconfig is read, so that a command line prints the same for everyone.
struct ContextFlags {
  bool is_asked = false;
  std::string kubeconfig;
  std::string context;

  void add_to(Flags& flags) {
    flags.group("Release");
    flags.add("--context-namespace", "With no --namespace, take that of the kubeconfig's context", is_asked);
    flags.add("--kubeconfig", "FILE", "The same, from this file", kubeconfig);
    flags.add("--kube-context", "NAME", "The same, from this context", context);
  }

  void write_into(Json& request) const {
    if (!is_asked && kubeconfig.empty() && context.empty()) return;
    request["context_namespace"] = true;
    request["kubeconfig"] = kubeconfig;
    request["kube_context"] = context.empty() ? environment_variable("HELM_KUBECONTEXT") : context;
  }
};

void write_listed_files(const Json& files, const std::string& folder) {
  for (const Json& file : files) {
    const std::string path = folder + "/" + file.at("path").get<std::string>();
    write_file(path, from_content(file));
    print("wrote " + escape_controls(path) + "\n");
  }
}

int run_template(Arguments arguments) {
  Flags flags("template", "[NAME] CHART", "Prints a chart's manifests as helm template does, secrets included.");
  flags.example("Print one file of a chart", "shop ./shop -f production.yaml --show-only templates/deployment.yaml");
  ReleaseFlags release;
  ListingFlags listing;
  NameFlags naming;
  ContextFlags context;
  release.add_to(flags);
  release.add_capabilities_to(flags);
  listing.add_to(flags);
  naming.add_to(flags);
  context.add_to(flags);
  add_inert_flags(flags);
  if (!flags.parse(arguments)) return exit_success;
  const std::vector<std::string>& operands = flags.operands(1, 2);
  release.name = naming.name_from(operands);
  release.chart = operands.back();

  const Library library = release.open_library();
  Json request = release.request();
  listing.write_into(request);
  context.write_into(request);
  const Release loaded{.request = request.dump(), .chart = release.load_chart(library)};
  const Result result = library.render(loaded);

  const Json details = Json::parse(result.json());
  for (const Json& warning : details.at("warnings")) print_warning(warning.get<std::string>());
  if (listing.output_dir.empty()) {
    print(result.output());
  } else {
    write_listed_files(details.at("files"), listing.output_dir + (listing.use_release_name ? "/" + release.name : ""));
  }
  return exit_at_once(exit_success);
}

}  // namespace chartplan::cli
