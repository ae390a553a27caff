// The manifests of a set's releases, with no cluster. Secrets are in them as they really are.
#pragma once

#include <string>
#include <vector>

#include "core/render/listing.h"
#include "core/set/crew.h"
#include "core/set/options.h"
#include "core/set/release_set.h"

namespace chartplan::set {

struct Rendered {
  const Release* release;
  std::string text;                       // what `helm template` prints
  std::vector<render::ListedFile> files;  // if they were asked for
  Notices warnings;
};

// Of those that are to be installed, in that order. They are rendered on all cores.
std::vector<Rendered> render_set(const ReleaseSet& set, const Options& options, const render::ListingOptions& listing,
                                 bool lists_files, Crew& crew);

}  // namespace chartplan::set
