// A chart under one set of values: the subcharts that take part, and the values that templates see.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/helm_version.h"
#include "core/base/notice.h"
#include "core/chart/chart.h"
#include "core/chart/schema/schema.h"
#include "core/chart/secrecy.h"
#include "core/value/value.h"

namespace chartplan::chart {

// Says whether a hole that enables a subchart is true.
using Decide = std::function<bool(const Value& hole)>;

struct Member {
  const Chart* chart;
  Metadata metadata;  // with the alias as its name, and only the enabled dependencies
  std::string path;   // such as "app/charts/db"
  std::vector<Member> subcharts = {};
};

struct Effective {
  Member root;
  Value values;  // fresh; the entry at each subchart's name is a map
  Notices warnings;
};

// Throws `chart` if Helm would not install the chart, and `values` if the values do not fit its subcharts.
// The result refers to the chart.
Effective settle(const Chart& chart, const Value& user_values, const Secrecy& secrecy, const HelmVersion& helm,
                 const Decide& decide = {});

// What is known before the values are merged or marked, and so much sooner.
struct Outline {
  Member root;
  Value defaults;  // as Helm stores them: with those of the subcharts, if any are listed. Never write to them.
};
Outline outline_of(const Chart& chart, const Value& user_values, const HelmVersion& helm, const Decide& decide);

// Checks the values against the schema of each chart, and throws one `schema` error for all that fail.
void check_schemas(Effective& effective, const schema::Options& options);

struct CrdFile {
  std::string path;  // from the root chart's name, as in "# Source:"
  const Chart* chart;
  std::size_t index;  // among that chart's files

  std::string_view text() const { return chart->files[index].content.string(); }
};

// The manifests in crds/, in the order in which Helm installs them.
std::vector<CrdFile> crds_of(const Member& member);

// False if either does not parse.
bool is_in_range(std::string_view version, std::string_view constraint, const HelmVersion& helm);

}  // namespace chartplan::chart
