// All that one render of a chart depends on.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/helm_version.h"
#include "core/base/notice.h"
#include "core/chart/secrecy.h"
#include "core/value/value.h"

namespace chartplan::chart {
struct Chart;
struct ValueSources;
}  // namespace chartplan::chart

namespace chartplan::render {

struct ClusterUse;

struct Release {
  std::string name;
  std::string namespace_name = "default";
  int revision = 1;
  bool is_upgrade = false;
  bool is_unknown = false;  // the cluster is not known yet, so the revision and whether this is an upgrade are holes
};

struct Capabilities {
  std::string kube_version;               // empty for the Helm version's default
  std::vector<std::string> api_versions;  // added to the Helm version's defaults, unless `is_discovered`
  bool is_discovered = false;             // read from a cluster
  bool is_unknown = false;                // the cluster is not known yet, so what was not given here is a hole
  std::string kube_minor = {};            // as a cluster reports it, such as "30+"; empty to take it from the version
  bool may_grow = false;                  // whether it has a custom API that is not listed is a hole
};

// Answers the `lookup` function.
class Lookup {
 public:
  virtual ~Lookup() = default;

  // The object, or the list if `name` is empty; an empty map if there is none; a hole if the cluster is not known yet.
  // The caller may write to the result. What a Secret holds is sensitive.
  virtual Value find(std::string_view api_version, std::string_view kind, std::string_view namespace_name,
                     std::string_view name) = 0;
};

struct Inputs {
  std::shared_ptr<const chart::Chart> chart;
  Value values = Value::of_map();  // the user's, merged and marked; never written to
  chart::Secrecy secrecy;          // marks the chart's defaults too
  Release release;
  Capabilities capabilities;
  const HelmVersion* helm = &default_helm_version();
  bool skip_schema_validation = false;
  Lookup* lookup = nullptr;  // with none, every lookup finds nothing
  // Gives the text at a URL that a schema refers to. With none, such a reference is an error.
  std::function<std::string(const std::string& url)> fetch_schema = {};

  // These two are for a render that is compared with another.
  bool has_stopped_clock = false;  // a new reading gives the start of 1970
  std::uint64_t hole_seed = 0;     // renders that differ in it share only the holes that their inputs account for

  Notices warnings = {};  // about the request itself, which every result of it repeats

  // Neither changes what is rendered, and either may be null.
  std::shared_ptr<const chart::ValueSources> sources = {};  // from which the user's values were merged
  ClusterUse* cluster_use = nullptr;                        // filled by the render
};

}  // namespace chartplan::render
