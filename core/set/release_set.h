// Releases that are planned and applied together. This is plain data, which a reader makes of some tool's files:
// nothing in this part knows that tool. Values, logins and hooks hold real secrets.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/notice.h"
#include "core/chart/user_values.h"
#include "core/release/helm_options.h"
#include "core/remote/charts/source.h"
#include "core/value/value.h"

namespace chartplan::set {

// What tells a release from every other.
struct Target {
  std::string kube_context;    // empty for the current one
  std::string namespace_name;  // empty for the context's
  std::string name;

  auto operator<=>(const Target&) const = default;
};

// When an apply runs a hook. Those from `before_install` to `after_uninstall` are for a release that changes. The first
// two of those also go around an uninstall, unless the whole set is destroyed.
enum class Moment : std::uint8_t {
  start,
  before_changes,  // to any release, if there are some
  before_install,  // or upgrade
  after_install,   // even if it failed
  before_uninstall,
  after_uninstall,
  end,  // even after a failure
};

// A program of the user's. It is no hook of Helm's.
struct Hook {
  std::string name;  // may be empty
  Moment moment = Moment::start;
  std::string event;           // what the user's file calls that moment
  std::vector<Value> command;  // the program and its arguments: strings, with any marks
  std::string folder;          // in which it runs
  bool shows_output = false;
};

// Helm's flags for one release.
struct Flags {
  bool create_namespace = false;
  bool reuse_values = false;  // or else they are reset
  bool force_replace = false;
  bool take_ownership = false;
  bool skip_crds = false;
  bool no_hooks = false;
  bool skip_schema_validation = false;
  std::optional<bool> server_side;
  release::HelmOptions options;            // but for `program`
  release::HelmOptions uninstall_options;  // the same, for an uninstall

  // These two count only where there is no cluster.
  std::string kube_version;
  std::vector<std::string> api_versions;
};

struct Release {
  std::string id;    // unique in the set, and what people call it
  std::string file;  // that declares it
  Target target;
  std::map<std::string, std::string> labels;  // by which it was selected; Helm's own are in `flags`
  bool installed = true;                      // if not, it is uninstalled

  // It comes after the releases with these ids, and after all those of a lower stage. An id that is not in the set is
  // passed over.
  std::vector<std::string> needs;
  int stage = 0;
  int depth = 0;  // how many layers of its stage it comes after at least, for needs that lead out of the set

  // A path is absolute, or from the working directory. The settings of the cache and of progress are the caller's.
  remote::charts::Source chart;
  std::string chart_name;    // as the user wrote it, with no login
  std::string version_name;  // the same, or as a lock file has it
  chart::ValueSources values;
  // Set if `values` has something that is generated anew at each reading. These have holes there, and are for a plan.
  std::optional<chart::ValueSources> planned_values;
  Flags flags;
  std::vector<Hook> hooks;

  // Set if the release asks for what is not supported. It can then be listed or uninstalled, and nothing more.
  std::optional<Error> refusal;
};

// One that the dependencies of a local chart may name, as "@name" or by its URL.
using Repository = remote::charts::KnownRepository;

struct ReleaseSet {
  // Tells apart sets that share a cluster, and is the same in every checkout, such as "helmfile.yaml production".
  std::string origin;

  std::vector<Release> releases;   // as the files list them
  std::vector<Target> left_alone;  // the files have these too, but they are not selected, or are turned off
  bool is_whole = true;            // false if the files may have releases that are in neither list

  std::vector<Hook> hooks;  // of no one release: only for `start` and `end`
  std::vector<Repository> repositories;
  std::map<std::string, std::string> environment;  // is added to that of hooks
  Notices warnings;
};

}  // namespace chartplan::set
