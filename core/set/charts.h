// Loads each chart of a set once, however many releases have it, and each repository's index once.
#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/plan/plan.h"
#include "core/remote/charts/index/shared.h"
#include "core/remote/charts/source.h"
#include "core/set/crew.h"
#include "core/set/options.h"
#include "core/set/release_set.h"

namespace chartplan::set {

class Charts {
 public:
  struct Order {
    const ReleaseSet* set;
    const Release* release;
    const plan::ChartSummary* planned = nullptr;  // pins its version
  };

  // It loads nothing yet.
  Charts(const std::vector<Order>& orders, const Options& options, Crew& crew);

  // The chart of a release among the orders. Call it once for each, from any thread: a chart is kept no longer than
  // some release has yet to take it. Throws the release's refusal, if it has one.
  remote::charts::Loaded take(const Release& release);

 private:
  struct Entry {
    remote::charts::Source source;
    std::size_t takers = 0;
    std::timed_mutex mutex;
    std::optional<remote::charts::Loaded> loaded;
    std::exception_ptr failure;
  };

  remote::charts::SharedIndexes indexes_;
  std::map<std::string, Entry> entries_;
  std::map<const Release*, Entry*> by_release_;
};

}  // namespace chartplan::set
