// Writes a ustar archive with no times or owners in it, so that the same files give the same bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/release/record.h"

namespace chartplan::release {

// The files go into `folder`.
std::string write_tar(std::string_view folder, const std::vector<StoredFile>& files);

}  // namespace chartplan::release
