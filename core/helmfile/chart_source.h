// Where a release's chart comes from: a folder, a repository that a helmfile declares, a registry or a URL.
#pragma once

#include <string>
#include <vector>

#include "core/helmfile/release.h"
#include "core/remote/charts/source.h"

namespace chartplan::helmfile {

// An entry of `repositories`.
struct Repository {
  Node fields;
  remote::charts::KnownRepository known;
  std::optional<Error> refusal;  // for the releases that use it
};

std::vector<Repository> repositories_of(Reading& reading, const State& state);

// Gives each release from one of the state's repositories the version in the state's lock file, if there is one.
void lock_versions(const State& state, const std::vector<Release*>& releases);

// The first of `repositories` that the release's chart names, or null.
const Repository* repository_of(const State& state, const Release& release,
                                const std::vector<Repository>& repositories);

// Throws `chart` for one that helmfile would download with go-getter, or make with chartify.
remote::charts::Source chart_source_of(const State& state, const Release& release, const Repository* repository);

// With no login and no query.
std::string shown_chart(const State& state, const Release& release);

}  // namespace chartplan::helmfile
