// One chart's repository in an OCI registry.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/remote/charts/fetcher.h"
#include "core/remote/charts/oci/logins.h"
#include "core/remote/charts/oci/reference.h"
#include "core/remote/charts/provenance.h"

namespace chartplan::remote::charts {

struct Pulled {
  std::string archive;
  std::string digest;  // of the manifest
  std::string archive_digest = {};
  std::string provenance_digest = {};  // empty if it was pushed without one
};

class Registry {
 public:
  Registry(Fetcher& fetcher, OciReference reference, Access access);

  // The tags that are semantic versions.
  std::vector<std::string> versions();

  // By the digest, and then from the cache if it is there. With no digest, by what the tag points to now.
  Pulled pull(const std::string& tag, const std::string& digest);

  // That of what was pulled as this version. Throws `not_found` if the digest is empty.
  Provenance provenance_of(const std::string& layer_digest, const std::string& version);

 private:
  using Manifests = std::vector<std::string>;  // to be cached once they have led to a chart

  std::string download_manifest(const std::string& tag, const std::string& digest);
  std::string manifest_of(const std::string& tag, const std::string& digest, Manifests& downloaded);
  std::string chart_manifest_in(const Value& index, const std::string& subject, Manifests& downloaded);
  std::string layer(const std::string& digest, const std::string& subject);

  // Logs in when the registry asks for it.
  Reply get(const Download& download);
  std::string url_of(std::string_view resource);
  Site& site();

  Fetcher* fetcher_;
  OciReference reference_;
  Access access_;
  std::optional<Site> site_;  // made late, since parsing a URL loads libcurl
  std::optional<Login> login_;
};

}  // namespace chartplan::remote::charts
