// The flags that say what is done with a helmfile's releases once it is read. Plan, apply and destroy take the same
// ones, so that one command line serves them all.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/flags/cluster.h"
#include "cli/flags/ignore.h"
#include "cli/flags/output.h"
#include "cli/flags/request_fields.h"
#include "cli/helmfile/flags.h"

namespace chartplan::cli {

// For every command that loads charts.
struct SetFlags {
  HelmfileFlags helmfile;
  RequestFields fields;
  std::vector<std::string> values_files;
  std::map<std::string, std::uint64_t> limits;
  std::uint64_t concurrency = 0;  // 0 for the default
  std::optional<int> download_timeout;
  bool allow_outside_links = false;

  void add_to(Flags& flags);

  Library open_library() const;
  Json request() const;
};

struct SetPlanFlags {
  SetFlags set;
  OutputFlags output;
  ClusterFlags cluster;
  IgnoreFlags ignore;
  std::optional<bool> reuse_values;
  bool allow_hooks = false;
  bool skip_hooks = false;
  bool hide_notes = false;

  void add_to(Flags& flags);

  // With no cluster in it.
  Json request() const;

 private:
  void add_helms_to(Flags& flags);
};

// Flags of helmfile's that change nothing here, and those that we refuse. The help lists neither.
void add_inert(Flags& flags, std::initializer_list<const char*> switches,
               std::initializer_list<const char*> settings = {});
void add_unsupported(Flags& flags, std::initializer_list<const char*> names, const std::string& reason);

}  // namespace chartplan::cli
