// Charts from where people keep them: Helm repositories, archives at a URL and OCI registries.
//
// Every download is checked against the digest that its index, its manifest or the caller gives. Credentials reach only
// the server that they were meant for, and never a result or an error. A chart on disk touches no setting, cache or
// network unless its dependencies are asked for.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/chart/load.h"
#include "core/remote/http/message.h"
#include "core/remote/openpgp/keyring.h"

namespace chartplan::remote::charts {

// How to talk to one server.
struct Access {
  http::Tls tls;
  std::string username;
  std::string password;
  bool pass_credentials = false;    // to other servers too
  bool has_withheld_login = false;  // for a better error

  bool has_login() const { return !username.empty() || !password.empty(); }
  Access for_other_server() const;
};

// One that the caller knows of. It wins over those in Helm's settings.
struct KnownRepository {
  std::string name;
  std::string url;  // of a registry, with oci://
  Access access;
  bool plain_http = false;
};

class SharedIndexes;

// In bytes. `total` is 0 if it is not known.
using Progress =
    std::function<void(const char* stage, const std::string& subject, std::uint64_t done, std::uint64_t total)>;

enum class CacheUse : std::uint8_t {
  pinned,   // an exact version is taken to be what it was last time
  refresh,  // only a digest is
  only,     // as `pinned`, and nothing is downloaded
};

struct Settings {
  Access access;
  bool plain_http = false;
  std::string repository_config;
  std::string registry_config;
  bool default_config = false;  // where those two are empty, look where Helm does
  std::string cache;            // empty for the default folder
  CacheUse cache_use = CacheUse::pinned;
  std::chrono::seconds timeout = std::chrono::minutes(2);  // as Helm's
  Progress progress;
  std::vector<KnownRepository> repositories = {};
  SharedIndexes* indexes = nullptr;  // may be null
};

// What a plan recorded of its chart.
struct Planned {
  std::string reference;
  std::string version;
  std::string digest;
};

// Which of a chart's versions to take.
struct Wanted {
  std::string version;  // or a range; empty for the newest
  bool devel = false;
  std::string digest;
  Planned planned;  // wins if it is of the same chart and within `version`
};

struct Source {
  std::string reference;  // as Helm's CHART argument
  std::string repository;
  bool is_path = false;  // whatever `reference` looks like
  Wanted wanted;
  chart::Links links = chart::Links::inside;
  bool fetch_dependencies = false;
  bool verify = false;                 // that a key of the keyring signed it
  std::string keyring;                 // a path; empty for GnuPG's own
  bool rebuilds_dependencies = false;  // with that, what charts/ has may be outdated, as for `helm dependency build`
  Settings settings;
};

struct Loaded {
  std::shared_ptr<const chart::Chart> chart;
  std::string reference;        // with no login and no query
  std::string digest;           // of the archive, or of its manifest in a registry; empty for a chart on disk
  openpgp::Signer signer = {};  // empty unless it was verified
};

// As in Helm, a file that exists wins over `repo/name`.
bool names_path(const Source& source);

Loaded load(const Source& source);

}  // namespace chartplan::remote::charts
