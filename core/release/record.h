// One revision of a release, as Helm 3 or 4 stored it in the cluster. Nothing in it is marked as sensitive, though its
// values, manifests and files may all hold secrets: no error here repeats any of them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/value/value.h"

namespace chartplan::release {

enum class Status : std::uint8_t {
  unknown,
  deployed,
  uninstalled,
  superseded,
  failed,
  uninstalling,
  pending_install,
  pending_upgrade,
  pending_rollback,
};

// In Helm's spelling, such as "pending-upgrade". Any other text is `unknown`.
std::string_view name_of(Status status);
Status status_named(std::string_view name);

// Helm refuses to start an operation while the newest revision is pending.
bool is_pending(Status status);

struct StoredHook {
  std::string path;  // of the template
  std::string manifest;
  std::vector<std::string> events;  // "pre-install", ...
  int weight = 0;
};

struct StoredFile {
  std::string name;  // from the chart's root
  std::string data;
};

// Helm stores the root chart only, without its subcharts.
struct StoredChart {
  Value metadata = Value::of_map();  // with the keys of Chart.yaml
  Value values = Value::of_map();    // the defaults
  std::vector<StoredFile> templates;
  std::vector<StoredFile> files;
};

enum class ApplyMethod : std::uint8_t { client_side, server_side };

struct Record {
  std::string name;
  std::string namespace_name;
  int revision = 0;
  Status status = Status::unknown;
  std::string manifest;  // every document but the hooks, each after its "# Source:" line
  std::vector<StoredHook> hooks;
  std::string notes;
  Value values = Value::of_map();  // the user's. Every number is a float64, as when Helm reads them back.
  StoredChart chart;
  ApplyMethod apply_method = ApplyMethod::client_side;
};

// The name of the Secret or ConfigMap that holds a revision.
std::string record_name(std::string_view release_name, int revision);

// From that Secret or ConfigMap. Throws `release`, naming the object, if it holds no record that can be read.
Record decode_record(const Value& object);

}  // namespace chartplan::release
