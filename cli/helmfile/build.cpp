#include <nlohmann/json.hpp>

#include "cli/helmfile/commands.h"
#include "cli/helmfile/flags.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {

int run_helmfile_build(Arguments arguments) {
  Flags flags("helmfile build", "",
              "Prints a helmfile's releases with their values, secrets included. It fetches no chart.");
  flags.example("See what a release gets in production", "-e production -l name=shop");
  HelmfileFlags helmfile;
  std::string format = "yaml";
  helmfile.add_to(flags);
  flags.group("Output");
  flags.add_choice("-o,--output", {"yaml", "json"}, "The default is yaml", format);
  if (!flags.parse(arguments)) return exit_success;
  flags.operands(0, 0);

  helmfile.guess_secrets = false;  // nothing is masked here
  const Library library;
  const Result result = library.describe(helmfile.load(library));
  const Json described = Json::parse(result.json());
  for (const Json& warning : described.at("warnings")) print_warning(warning.get<std::string>());
  for (const Json& release : described.at("releases")) {
    if (release.contains("unsupported")) print_warning(release.at("unsupported").get<std::string>());
  }
  print(format == "json" ? Json{{"releases", described.at("releases")}}.dump(2) + "\n" : std::string(result.output()));
  return exit_success;
}

}  // namespace chartplan::cli
