#include <sched.h>

#include <algorithm>
#include <atomic>
#include <list>
#include <map>
#include <mutex>
#include <span>

#include "capi/boundary/call.h"
#include "capi/plan.h"
#include "capi/request/release.h"
#include "core/planner/planner.h"

namespace chartplan::capi {
namespace {

// Unlike std::thread::hardware_concurrency(), this heeds taskset and a container's cpuset.
std::size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Releases that any number of Workers take one by one. Each has a budget of its own.
class Batch {
 public:
  Batch(const chartplan_context& context, const chartplan_control* control, std::span<const chartplan_release> releases,
        chartplan_result** results, chartplan_error** errors)
      : context_(context), control_(control), releases_(releases), results_(results), errors_(errors) {}

  void run() {
    const std::size_t threads = std::min(releases_.size(), context_.threads > 0 ? context_.threads : usable_cores());
    std::list<Worker> workers;
    try {
      while (workers.size() < threads) workers.emplace_back(context_.limits.nesting, [this] { work(); });
    } catch (...) {
      // Under a cap on address space, fewer threads do the same work.
      if (workers.empty()) throw;
    }
  }

 private:
  void work() noexcept {
    for (std::size_t index = next_++; index < releases_.size(); index = next_++) {
      errors_[index] = metered(context_, control_, [&] {
        const chartplan_release& release = releases_[index];
        const planner::Request request = read_plan_request(release, shared_view(release.cluster));
        results_[index] = std::make_unique<chartplan_result>(result_of(planner::make_plan(request))).release();
      });
      report_progress(index);
    }
  }

  release::Cluster* shared_view(const chartplan_cluster* cluster) {
    const std::scoped_lock lock(views_mutex_);
    std::unique_ptr<release::Cluster>& view = views_[cluster];
    if (!view) view = view_of(cluster);
    return view.get();
  }

  void report_progress(std::size_t index) {
    if (control_ == nullptr || control_->progress == nullptr) return;
    const std::scoped_lock lock(progress_mutex_);
    control_->progress(control_->progress_data, "plan", std::to_string(index).c_str(), ++done_, releases_.size());
  }

  const chartplan_context& context_;
  const chartplan_control* control_;
  std::span<const chartplan_release> releases_;
  chartplan_result** results_;
  chartplan_error** errors_;
  std::atomic<std::size_t> next_ = 0;

  std::mutex views_mutex_;
  std::map<const chartplan_cluster*, std::unique_ptr<release::Cluster>> views_;

  std::mutex progress_mutex_;
  std::size_t done_ = 0;
};

}  // namespace
}  // namespace chartplan::capi

chartplan_error* chartplan_plan_many(const chartplan_context* context, const chartplan_release* releases, size_t count,
                                     const chartplan_control* control, chartplan_result** results,
                                     chartplan_error** errors) {
  using chartplan::capi::required;
  if (results != nullptr) std::fill_n(results, count, nullptr);
  if (errors != nullptr) std::fill_n(errors, count, nullptr);
  return chartplan::capi::guarded([&] {
    required(context, "context");
    if (count == 0) return;
    const std::span all(required(releases, "releases"), count);
    chartplan::capi::Batch(*context, control, all, required(results, "results"), required(errors, "errors")).run();
  });
}
