// Getting a repository's current index. It goes to disk and not to memory. The server is asked every time, but one that
// gives an ETag need not send the same index twice.
#pragma once

#include <span>
#include <string>

#include "core/remote/charts/fetcher.h"
#include "core/remote/charts/index/index.h"

namespace chartplan::remote::charts {

Index download_index(Fetcher& fetcher, const Site& repository, std::span<const std::string> names);

}  // namespace chartplan::remote::charts
