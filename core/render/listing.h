// A render as `helm template` prints it, byte for byte. Secrets are in it as they really are.
#pragma once

#include <string>
#include <vector>

#include "core/base/helm_version.h"
#include "core/render/render.h"

namespace chartplan::render {

struct ListingOptions {
  bool include_crds = false;
  bool no_hooks = false;
  bool skip_tests = false;
  std::vector<std::string> show_only;  // patterns such as "templates/*.yaml"; one that matches nothing is an error
};

std::string listing(const Output& output, const ListingOptions& options, const HelmVersion& helm);

// What --output-dir writes, in the order of first writing. The paths are relative, and never lead out of the folder.
// Helm cannot combine that flag with `show_only`, so that is an error here too.
struct ListedFile {
  std::string path;
  std::string text;
};
std::vector<ListedFile> listing_files(const Output& output, const ListingOptions& options);

}  // namespace chartplan::render
