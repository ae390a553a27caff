// gzip, for chart archives and release records.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace chartplan::chart {

bool is_gzip(std::string_view bytes);

// The same bytes give the same result: the header holds no time.
std::string gzip(std::string_view bytes);

// Throws `limit` as soon as the result passes `max_bytes`, and `fault` if the data is damaged or cut short.
std::string gunzip(std::string_view bytes, std::size_t max_bytes, ErrorCode fault);

}  // namespace chartplan::chart
