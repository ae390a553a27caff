// The way in from C. Every function of the ABI that can fail runs through here, so none lets an exception out, runs
// without limits, or depends on the size of its caller's stack.
#pragma once

#include <memory>
#include <string_view>

#include "capi/boundary/worker.h"
#include "capi/handles.h"

namespace chartplan::capi {

// The exception that is being handled, as an error for the caller to free. Never null, even with no memory left.
chartplan_error* current_error() noexcept;

template <typename Work>
chartplan_error* guarded(const Work& work) noexcept {
  try {
    work();
    return nullptr;
  } catch (...) {
    return current_error();
  }
}

// Throws `invalid_request` if the argument of that name is null.
template <typename Pointer>
Pointer required(Pointer argument, std::string_view name) {
  if (argument == nullptr) throw Error(ErrorCode::invalid_request, "must not be NULL", {.field = std::string(name)});
  return argument;
}

// Within a fresh budget. This thread must be a Worker.
template <typename Work>
chartplan_error* metered(const chartplan_context& context, const chartplan_control* control,
                         const Work& work) noexcept {
  const chartplan_cancellation* cancellation = control == nullptr ? nullptr : control->cancellation;
  return guarded([&] {
    const Budget budget(context.limits, cancellation == nullptr ? nullptr : &cancellation->is_cancelled);
    check_cancelled();
    work();
  });
}

// Sets the argument `made`, which has that name, to a new handle of what make() returns.
template <typename Handle, typename Make>
chartplan_error* call(const chartplan_context* context, const chartplan_control* control, Handle** made,
                      std::string_view name, const Make& make) noexcept {
  chartplan_error* failure = nullptr;
  chartplan_error* refusal = guarded([&] {
    *required(made, name) = nullptr;
    const Worker worker(required(context, "context")->limits.nesting, [&] {
      failure = metered(*context, control, [&] { *made = std::make_unique<Handle>(make()).release(); });
    });
  });
  return refusal != nullptr ? refusal : failure;
}

// For a handle that is made of no input, and so needs no Worker.
template <typename Handle>
chartplan_error* make_default(Handle** made, std::string_view name) noexcept {
  return guarded([&] {
    *required(made, name) = nullptr;
    *made = std::make_unique<Handle>().release();
  });
}

}  // namespace chartplan::capi
