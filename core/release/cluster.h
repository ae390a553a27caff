// A cluster as the planner sees it: never changed, and with no hint of how it is reached.
//
// What is absent is a result. What could not be read is thrown (`unreachable`, `tls`, `unauthorized`, `forbidden`,
// `bad_reply`), and never passed off as absent. Every method may be called from many threads at once.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/release/address.h"
#include "core/release/record.h"
#include "core/release/write.h"
#include "core/value/value.h"

namespace chartplan::release {

struct Resource {
  std::string plural;  // as in its URL
  bool is_namespaced = true;
};

// What the server is, and what it serves.
struct Discovery {
  template <typename Entry>
  using ByName = std::map<std::string, Entry, std::less<>>;

  std::string git_version;  // "v1.34.1-gke.2"
  std::string major;
  std::string minor;  // as the server spells it: "34+"

  // What .Capabilities.APIVersions holds, sorted: "apps/v1", "apps/v1/Deployment", ...
  std::vector<std::string> api_versions;

  ByName<ByName<Resource>> resources;  // by API version, then by kind

  // API versions that are registered but do not answer, sorted. Reading an object of one of them throws.
  std::vector<std::string> unavailable;

  // From git_version, or 0 if that has none.
  int minor_number() const;

  // Null if the server does not serve that kind.
  const Resource* find(std::string_view api_version, std::string_view kind) const;
};

struct HistoryEntry {
  int number = 0;
  Status status = Status::unknown;
  std::string record_uid = {};
};

// Objects come as Kubernetes' own clients read them: whole numbers are int64, and managedFields is there. They are the
// caller's to write to, and nothing in them is marked as sensitive.
class Cluster {
 public:
  virtual ~Cluster() = default;

  // Read once, so it stays the same for the life of this object.
  virtual const Discovery& discovery() = 0;

  // Oldest first, and empty if there is no such release. It reads no record, so it is cheap.
  virtual std::vector<HistoryEntry> history(std::string_view namespace_name, std::string_view release_name) = 0;

  // Throws `release` if that revision is gone or cannot be decoded.
  virtual Record record(std::string_view namespace_name, std::string_view release_name, int revision) = 0;

  // The live objects, in the order asked for and read in parallel. Nil for one that does not exist, or whose kind is
  // not served.
  virtual std::vector<Value> get(std::span<const Address> addresses) = 0;

  // The list object with all its `items`, each with its apiVersion and kind; nil if the API version is not served, and
  // something with no items if only the kind is not. The name is ignored, and an empty namespace stands for all.
  virtual Value list(const Address& address) = 0;

  // Empty if there is no such namespace, and unset if the credentials may not read it, as they never may by default.
  virtual std::optional<std::string> uid_of_namespace(std::string_view /*name*/) { return std::nullopt; }

  // What the server would make of each write, in the order asked for and sent in parallel. Nothing is kept, so no write
  // sees another. A failure to ask is a verdict too. Unless this is overridden, every verdict is `cannot_ask`.
  virtual std::vector<Verdict> dry_run(std::span<const Write> writes);
};

}  // namespace chartplan::release
