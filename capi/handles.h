// What the opaque types of chartplan.h are.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "capi/chartplan.h"
#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/chart/chart.h"
#include "core/plan/plan.h"
#include "core/remote/cluster/connection.h"

// Its strings are valid UTF-8 with no NUL.
struct chartplan_error {
  chartplan::ErrorCode code;
  std::string message;
  chartplan::Location location;
};

struct chartplan_result {
  std::string json;
  std::string output;
  bool has_changes = false;
};

struct chartplan_context {
  chartplan::Limits limits;
  std::size_t threads = 0;  // 0 for every core
};

struct chartplan_cancellation {
  chartplan::Cancellation is_cancelled = false;
};

struct chartplan_chart {
  std::shared_ptr<const chartplan::chart::Chart> chart;
  chartplan::plan::ChartOrigin origin;
};

struct chartplan_cluster {
  std::unique_ptr<chartplan::remote::Connection> connection;  // null if the cluster is not known yet
};
