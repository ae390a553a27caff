// Whether a chart is one that a trusted key signed, as `helm package --sign` does it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "core/chart/chart.h"
#include "core/remote/openpgp/keyring.h"

namespace chartplan::remote::charts {

constexpr std::size_t most_provenance_bytes = 4U << 20U;

// What lies beside an archive, and says whose it is.
struct Provenance {
  std::string file_name;  // under which the archive is published
  std::string text;
};

// A chart as each kind of source gives it. Only load() makes a Loaded of one, so none can pass unverified.
struct Fetched {
  std::shared_ptr<const chart::Chart> chart;
  std::string reference;
  std::string digest;

  // A folder has neither.
  std::string archive_digest = {};                    // of the very bytes that the chart was read from
  std::function<Provenance()> fetch_provenance = {};  // good while its Fetcher is
};

class Fetcher;

// `keyring` is a path, or empty for GnuPG's own. With a fetcher, the provenance file is cached, but never the verdict.
// Throws `provenance`.
openpgp::Signer verify(const Fetched& fetched, const std::string& keyring, const Fetcher* fetcher);

}  // namespace chartplan::remote::charts
