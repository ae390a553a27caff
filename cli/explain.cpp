#include "cli/command.h"
#include "cli/flags/plan.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {

int run_explain(Arguments arguments) {
  Flags flags("explain", "NAME CHART --object KIND/NAME --field PATH",
              "Tells where one field comes from: the values that it depends on, the file or flag that set each, and\n"
              "the template line that wrote it. It takes the flags of plan, and prints no secret.");
  flags.example("Where a container's image comes from",
                "shop ./shop -f production.yaml --object Deployment --field 'spec.template.spec.containers[0].image'");
  flags.example("The same for a replica count, with no cluster",
                "shop ./shop --offline --object Deployment/shop --field spec.replicas -o json");
  std::string object;
  std::string field;
  std::string format = "text";
  flags.group("The field");
  flags.add("--object", "KIND/NAME", "The object; also KIND/NAMESPACE/NAME, or KIND alone if there is only one",
            object);
  flags.add("--field", "PATH", "As a report prints it, such as spec.ports[0].port, or a JSON Pointer", field);
  flags.add_choice("-o,--output", std::vector<std::string>{"text", "json"}, "The default is text", format);
  PlanFlags plan;
  plan.add_unknowns_to(flags);
  plan.add_to(flags);
  plan.add_stand_ins_to(flags);
  if (!plan.parse(flags, arguments)) return exit_success;
  if (object.empty() || field.empty())
    throw Failure("explain needs --object and --field, such as --object Deployment/web --field spec.replicas");

  const Library library = plan.release.open_library();
  const Result result = library.explain(plan.prepare(library), object, field);
  print(format == "json" ? result.json() + std::string("\n") : std::string(result.output()));
  return exit_success;
}

}  // namespace chartplan::cli
