#include <algorithm>
#include <map>
#include <span>

#include "capi/boundary/call.h"
#include "capi/plan.h"
#include "capi/request/release.h"

namespace chartplan::capi {
namespace {

void plan_releases(const chartplan_context& context, std::span<const chartplan_release> releases,
                   chartplan_result** results, chartplan_error** errors) {
  // The releases of one cluster share what is read of it.
  std::map<const chartplan_cluster*, std::unique_ptr<release::Cluster>> views;
  for (const chartplan_release& release : releases) {
    if (!views.contains(release.cluster)) views.emplace(release.cluster, view_of(release.cluster));
  }

  const auto plan_one = [&](std::size_t index) {
    const chartplan_release& release = releases[index];
    const planner::Request request = read_plan_request(release, views.at(release.cluster).get());
    results[index] = std::make_unique<chartplan_result>(plan_for(request)).release();
  };
  const auto report = [&](const FinishedTask& task) {
    errors[task.number] = error_from(task.failure, context.wording);
    if (const auto& progress = context.options.progress) {
      progress("plan", std::to_string(task.number).c_str(), task.done, releases.size());
    }
  };
  run_batch(batch_of(context), releases.size(), plan_one, report);
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_plan_many(const chartplan_context* context, const chartplan_release* releases, size_t count,
                                     const chartplan_control* control, chartplan_result** results,
                                     chartplan_error** errors) {
  if (results != nullptr) std::fill_n(results, count, nullptr);
  if (errors != nullptr) std::fill_n(errors, count, nullptr);
  return capi::guarded([&] {
    const chartplan_context controlled = capi::with_control(context, control);
    if (count == 0) return;
    const std::span all(capi::required(releases, "releases"), count);
    capi::plan_releases(controlled, all, capi::required(results, "results"), capi::required(errors, "errors"));
  });
}
