// The real Helm and the other programs that tests compare with. They are under $CHARTPLAN_TOOLS, or else under
// ~/.cache/chartplan/tools. Helm never sees the configuration or the cluster of whoever runs the tests.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/helm_version.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

// Leaves the test (or SetUp) if a tool is missing: skipped with the reason, but failed where CI is set.
#define REQUIRE_TOOL(name)                                                   \
  do {                                                                       \
    const std::string reason = ::chartplan::testing::why_tool_missing(name); \
    if (reason.empty()) break;                                               \
    if (::chartplan::testing::is_ci()) GTEST_FAIL() << reason;               \
    GTEST_SKIP() << reason;                                                  \
  } while (false)

#ifdef CHARTPLAN_SANITIZED
#define REQUIRE_HELM(helm) \
  GTEST_SKIP() << "the release build's tests compare with Helm " << ::chartplan::testing::Helm(helm)
#else
#define REQUIRE_HELM(helm) REQUIRE_TOOL(::chartplan::testing::helm_tool(helm))
#endif

namespace chartplan::testing {

// A version of the table, or the one that a bare major means.
class Helm {
 public:
  Helm(const HelmVersion& version) : version_(&version) {}
  Helm(int major) : version_(&helm_version(major)) {}

  const HelmVersion& operator*() const { return *version_; }
  const HelmVersion* operator->() const { return version_; }

 private:
  const HelmVersion* version_;
};

// Such as "4_2_0", which can be in a test's name.
std::ostream& operator<<(std::ostream& out, Helm helm);

std::vector<Helm> every_helm();
// For comparisons that take long: the newest of each major, or every one if $CHARTPLAN_EVERY_HELM is set.
std::vector<Helm> newest_helms();

// A tool's name is its path within the tools folder, such as "kubernetes/bin/etcd".
std::string tool_path(std::string_view name);
std::string helm_tool(Helm helm);
std::string why_tool_missing(std::string_view name);  // empty if it is there
bool is_ci();

// Contents by path within the chart.
using ChartFiles = std::map<std::string, std::string>;

// Writes the chart into the folder "chart", and returns its path. Chart.yaml defaults to that of "demo" 1.0.0.
std::string write_chart(const Scratch& scratch, const ChartFiles& files);

// Helm with its whole configuration in `home`, in UTC, and with no cluster unless the caller sets KUBECONFIG.
Command helm_command(Helm helm, const Scratch& home, const std::vector<std::string>& arguments);
Outcome run_helm(Helm helm, const std::vector<std::string>& arguments);

// `helm template release CHART flags...`, run in the chart's folder, so that flags can name its files.
Outcome helm_template(Helm helm, const ChartFiles& files, const std::vector<std::string>& flags = {});

}  // namespace chartplan::testing
