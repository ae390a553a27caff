// Keeps what is computed from something that never changes, for every thread that shares it.
#pragma once

#include <any>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <type_traits>

namespace chartplan {

class Memo {
 public:
  Memo() = default;
  Memo(const Memo& /*other*/) {}  // a copy is made to be changed, so it starts empty
  Memo& operator=(const Memo&) = delete;

  // What compute() gave when that name was first asked for. An error is not kept. Every call spends the steps that
  // computing took, so that this limit does not depend on what ran before.
  template <typename Compute, typename Result = std::invoke_result_t<Compute>>
  const Result& get(std::string name, const Compute& compute) const {
    return *std::any_cast<Result>(&find_or_add(std::move(name), [&] { return std::any(compute()); }));
  }

  // True once for each name.
  bool is_first(std::string name) const {
    bool is_new = false;
    get(std::move(name), [&] { return is_new = true; });
    return is_new;
  }

 private:
  struct Entry {
    std::any result;
    std::size_t steps;
  };

  const std::any& find_or_add(std::string name, const std::function<std::any()>& compute) const;

  mutable std::mutex mutex_;
  mutable std::condition_variable has_changed_;
  mutable std::map<std::string, std::optional<Entry>> entries_;  // unset while it is being computed
};

}  // namespace chartplan
