// How large gzip would make a text, from samples of it. Compressing megabytes takes longer than all the rest of a plan.
#pragma once

#include <string_view>

namespace chartplan::chart {

struct SizeRange {
  double least;
  double most;
};

// The same bytes give the same range. It is wide where the samples disagree.
SizeRange estimate_gzip_size(std::string_view bytes);

}  // namespace chartplan::chart
