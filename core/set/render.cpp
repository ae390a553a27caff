#include "core/set/render.h"

#include "core/render/render.h"
#include "core/set/charts.h"
#include "core/set/order.h"
#include "core/set/requests.h"

namespace chartplan::set {

std::vector<Rendered> render_set(const ReleaseSet& set, const Options& options, const render::ListingOptions& listing,
                                 bool lists_files, Crew& crew) {
  std::vector<Rendered> all;
  std::vector<std::string> ids;
  std::vector<Charts::Order> orders;
  for (const Turn& turn : turns_of(set.releases, /*destroy=*/false)) {
    if (turn.is_uninstall) continue;
    all.push_back({turn.release});
    ids.push_back(turn.release->id);
    orders.push_back({&set, turn.release});
  }
  Charts charts(orders, options, crew);
  crew.run("render", ids, [&](std::size_t number) {
    Rendered& rendered = all[number];
    const planner::Request request = install_request(*rendered.release, options, charts);
    require_known_values(request, "rendered");
    render::Draws draws;
    const render::Output output = render::render(request.inputs, draws, render::Depth::head);
    rendered.text = render::listing(output, listing, *request.inputs.helm);
    if (lists_files) rendered.files = render::listing_files(output, listing);
    rendered.warnings = request.inputs.warnings;
    rendered.warnings.insert(rendered.warnings.end(), output.warnings.begin(), output.warnings.end());
  });
  std::vector<Notices*> warnings;
  for (Rendered& rendered : all) warnings.push_back(&rendered.warnings);
  excuse_common_marks(warnings, options);
  return all;
}

}  // namespace chartplan::set
