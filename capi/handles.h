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
#include "core/report/wording.h"
#include "core/set/release_set.h"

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

// Shared with the options that were given it, so that the two can be freed in any order.
struct chartplan_cancellation {
  std::shared_ptr<chartplan::Cancellation> is_cancelled = std::make_shared<chartplan::Cancellation>(false);
};

namespace chartplan::capi {

// A function of the host's, with the user data that it takes first.
template <typename Function>
struct Callback {
  Function function = nullptr;
  void* user_data = nullptr;

  explicit operator bool() const { return function != nullptr; }
  template <typename... Arguments>
  void operator()(Arguments... arguments) const {
    function(user_data, arguments...);
  }
};

}  // namespace chartplan::capi

struct chartplan_options {
  std::shared_ptr<const chartplan::Cancellation> cancellation;
  chartplan::capi::Callback<chartplan_progress_fn> progress;
  chartplan::capi::Callback<chartplan_dry_run_fn> dry_run;
  chartplan::capi::Callback<chartplan_write_fn> write;
  chartplan::capi::Callback<chartplan_text_fn> final_plan;
  chartplan::capi::Callback<chartplan_text_fn> output;
};

struct chartplan_context {
  chartplan::Limits limits;
  std::size_t threads = 0;  // 0 for every core
  chartplan::report::Wording wording = {.interface = chartplan::report::Interface::c};
  chartplan_options options;
};

struct chartplan_chart {
  std::shared_ptr<const chartplan::chart::Chart> chart;
  chartplan::plan::ChartOrigin origin;
  std::size_t nesting = chartplan::Budget::limits().nesting;  // the limit that it was loaded within
};

struct chartplan_set {
  chartplan::set::ReleaseSet set;
};

struct chartplan_cluster {
  std::unique_ptr<chartplan::remote::Connection> connection;  // null if the cluster is not known yet
};
