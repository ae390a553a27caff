#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/flags/output.h"
#include "cli/flags/plan.h"
#include "cli/supported.h"

namespace chartplan::cli {

int run_diff_revisions(Arguments arguments) {
  Flags flags("diff-revisions", "NAME BEFORE [AFTER]",
              "Compares two revisions of a release as Helm stored them, with secrets masked.\n"
              "AFTER is the newest unless it is given.");
  flags.example("What has changed since revision 3", "shop 3 -n apps");
  RequestFields fields;
  IgnoreFlags ignore;
  OutputFlags output;
  ClusterFlags cluster;
  flags.add("-n,--namespace", "NAME", "The release's namespace",
            fields.string("namespace") = environment_variable("HELM_NAMESPACE"));
  ignore.add_to(flags);
  flags.add_choice("--ignore-hooks", choices_of("revisions", "ignore_hooks"),
                   "The hooks whose differences to leave out", fields.string("ignore_hooks"));
  flags.group("Secrets, besides those that were marked at the time");
  flags.add("--sensitive", "PATH", "Marks a value, and all below it", fields.strings("sensitive_paths"));
  flags.add("--sensitive-key", "PATTERN", "Marks the values of keys such as '*password*'",
            fields.strings("sensitive_keys"));
  flags.add("--guess-secrets", "Marks values that look like secrets; on unless it is =false",
            fields.boolean("guess_secrets") = true);
  flags.add("--show-old-values", "Show old values that plain Helm applied, though they might be secret",
            fields.boolean("show_old_values"));
  output.add_to(flags);
  cluster.add_to(flags);
  if (!flags.parse(arguments)) return exit_success;

  const std::vector<std::string>& operands = flags.operands(2, 3);
  Json request{{"name", operands[0]}, {"before", parse_revision(operands[1])}};
  if (operands.size() > 2) request["after"] = parse_revision(operands[2]);
  fields.write_into(request);
  ignore.write_into(request);
  const Library library;
  const Result result = library.diff_revisions(cluster.open(library), request);
  output.print_plan(library, result.json());
  return output.exit_status(library, result.json(), result.has_changes());
}

}  // namespace chartplan::cli
