#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/flags/ignore.h"
#include "cli/flags/output.h"
#include "cli/flags/release.h"
#include "cli/system/files.h"

namespace chartplan::cli {
namespace {

// The base or the head.
struct SideFlags {
  ReleaseFlags release;
  Flags shared{"compare", "", ""};  // as they are given for both sides
  Flags own{"compare", "", ""};     // those that can also be given for this one alone

  SideFlags() {
    release.add_to(shared);
    release.values.add_unknowns_to(shared);
    release.add_capabilities_to(shared);
    release.source.add_to(own);
    release.values.add_to(own);
    release.values.add_unknowns_to(own);
  }

  Release prepare(const Library& library, const IgnoreFlags& ignore, const PostRenderer& post_renderer) const {
    Json request = release.request();
    ignore.write_into(request);
    return {.request = request.dump(), .chart = release.load_chart(library), .post_renderer = post_renderer};
  }
};

}  // namespace

int run_compare(Arguments arguments) {
  Flags flags("compare", "NAME BASE_CHART [HEAD_CHART]",
              "Shows what would change if a release of the base were upgraded to the head. It reads no cluster.\n"
              "HEAD_CHART is BASE_CHART unless it is given. A flag holds for both sides. One that gives values or\n"
              "says where a chart is can also be given for one side, as in --base-values and --head-version.");
  flags.example("A pull request that edits a chart and its values",
                "shop main/shop ./shop --base-values main/prod.yaml --head-values prod.yaml -o markdown");
  flags.example("A new version of a published chart",
                "shop oci://example.com/shop --base-version 1.4.0 --head-version 2.0.0 -f prod.yaml");
  OutputFlags output;
  IgnoreFlags ignore;
  PostRenderer post_renderer;
  SideFlags base;
  SideFlags head;
  output.add_to(flags);
  flags.add_shared(base.shared, head.shared);
  flags.add_prefixed("base-", base.own);
  flags.add_prefixed("head-", head.own);
  flags.group("Release");
  ignore.add_to(flags);
  flags.add("--post-renderer", "PROGRAM", "Pass the manifests of each side through a program", post_renderer.program);
  flags.add("--post-renderer-args", "ARGUMENT", "One argument for that program", post_renderer.arguments);
  if (!flags.parse(arguments)) return exit_success;

  const std::vector<std::string>& operands = flags.operands(2, 3);
  base.release.name = head.release.name = operands.front();
  base.release.chart = operands[1];
  head.release.chart = operands.back();
  remember_inputs();  // for the files that both sides have

  const Library library = head.release.open_library();
  const Release old_side = base.prepare(library, ignore, post_renderer);
  const Result result = library.compare(old_side, head.prepare(library, ignore, post_renderer));
  output.print_plan(library, result.json());
  return output.exit_status(library, result.json(), result.has_changes());
}

}  // namespace chartplan::cli
