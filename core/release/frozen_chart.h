// A chart that renders to given text, whatever its values and the cluster are: what Helm is handed to install.
//
// The text sits in a subchart, which Helm leaves out of its record. The root, which Helm stores, has the real chart's
// metadata and default values, and the release's memory.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/release/documents.h"
#include "core/release/record.h"
#include "core/value/value.h"

namespace chartplan::release {

struct FrozenChart {
  std::vector<StoredFile> files;

  // As a .tgz file. The same files give the same bytes.
  std::string archive() const;
};

// `metadata` is the real chart's Chart.yaml, parsed.
FrozenChart freeze(const Value& metadata, const Value& defaults, const Contents& contents, std::string_view memory);

// JSON that Helm's YAML reader takes back unchanged, secrets included.
std::string values_file(const Value& values);

// What a frozen chart left in a record. There is no memory in a revision that plain Helm made.
std::optional<std::string> frozen_memory(const StoredChart& chart);
std::string frozen_notes(const StoredChart& chart);

}  // namespace chartplan::release
