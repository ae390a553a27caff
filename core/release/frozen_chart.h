// A chart that renders to given text, whatever its values and the cluster are: what Helm is handed to install.
//
// The text sits in subcharts, which Helm leaves out of its record. The root, which Helm stores, has the real chart's
// metadata and default values, and the release's memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/chart/metadata.h"
#include "core/release/documents.h"
#include "core/release/record.h"
#include "core/value/value.h"

namespace chartplan::release {

struct FrozenChart {
  std::vector<StoredFile> files;

  // As a .tgz file. The same files give the same bytes.
  std::string archive() const;
};

// The revision that Helm must be about to make. It takes the number and writes the record in one step, which fails if
// another has that number, so a chart that checks it cannot overwrite a revision that its plan did not see.
struct ExpectedRevision {
  bool is_upgrade = false;
  int number = 1;
};

// What Helm then prints, among other words.
inline constexpr std::string_view unexpected_revision = "the release has changed since chartplan checked it";

struct Freezing {
  chart::Metadata metadata;  // with only the dependencies that are enabled, each under its alias
  Value defaults;            // with those of the subcharts, as Helm stores them
  Contents contents;
  std::string memory;
  std::optional<ExpectedRevision> expected = {};
  bool keeps_space_before_separators = false;  // the Helm that rendered the contents
};

enum class Layout : std::uint8_t {
  // Each document comes from a file with the name of its source, and the dependencies are listed, so Helm stores what
  // it would for the real chart. Helm then decides again which subcharts are enabled: render it to be sure.
  like_the_chart,
  flat,  // with no dependencies, and a second "# Source:" line in each document
};

FrozenChart freeze(const Freezing& freezing, Layout layout);

// JSON that Helm's YAML reader takes back unchanged, secrets included.
std::string values_file(const Value& values);

// What a frozen chart left in a record. There is no memory in a revision that plain Helm made.
std::optional<std::string> frozen_memory(const StoredChart& chart);

}  // namespace chartplan::release
