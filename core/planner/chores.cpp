#include "core/planner/chores.h"

#include <algorithm>

#include "core/chart/effective.h"
#include "core/explore/explore.h"

namespace chartplan::planner {

std::vector<render::Lookahead::Chore> chores_for(const chart::Chart& root) {
  constexpr std::size_t bytes_hashed_for_one_parsed = 4;
  std::vector<render::Lookahead::Chore> chores;
  std::vector<render::Lookahead::Chore> digests;
  render::each_chart(root, [&](const chart::Chart& chart, const std::string& path) {
    for (const chart::CrdFile& crd : chart::crds_of({.chart = &chart, .path = path}))
      chores.push_back({crd.text().size(), [crd] { explore::parse_crds({crd}); }});
    std::size_t bytes = 0;
    for (const chart::File& file : chart.files) bytes += file.content.string().size();
    digests.push_back({bytes / bytes_hashed_for_one_parsed, [&chart] { chart.digest(); }});
  });
  // A plan reads crds/ from the first file on, and later hashes from the root down.
  std::ranges::reverse(chores);
  chores.insert(chores.end(), digests.rbegin(), digests.rend());
  return chores;
}

}  // namespace chartplan::planner
