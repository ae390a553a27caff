// The way in from C. Every function of the ABI that can fail runs through here, so none lets an exception out, runs
// without limits, or depends on the size of its caller's stack.
#pragma once

#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include "capi/handles.h"
#include "core/base/batch.h"
#include "core/base/waiting.h"
#include "core/set/set_plan.h"

namespace chartplan::capi {

// An error for the caller to free, even with no memory left. Null only if `failure` is.
chartplan_error* error_from(const std::exception_ptr& failure,
                            const report::Wording& wording = {report::Interface::c}) noexcept;

// Any bytes as UTF-8 with no NUL.
std::string as_c_text(std::string_view bytes);

template <typename Work>
chartplan_error* guarded(const Work& work) noexcept {
  try {
    work();
    return nullptr;
  } catch (...) {
    return error_from(std::current_exception());
  }
}

// Throws `invalid_request` if the argument of that name is null.
template <typename Pointer>
Pointer required(Pointer argument, std::string_view name) {
  if (argument == nullptr) throw Error(ErrorCode::invalid_request, "must not be NULL", {.field = std::string(name)});
  return argument;
}

// The context of one call. Only this reads a chartplan_control; all below it reads options.
chartplan_context with_control(const chartplan_context* context, const chartplan_control* control);

Batch batch_of(const chartplan_context& context);

// Reports a wait as progress of the stage `wait`.
WaitListener::Listen listener_of(const chartplan_context& context);

// Sets the argument `made`, which has that name, to a new handle of what make() returns.
template <typename Handle, typename Make>
chartplan_error* call(const chartplan_context* context, const chartplan_control* control, Handle** made,
                      std::string_view name, const Make& make) noexcept {
  chartplan_error* failure = nullptr;
  chartplan_error* refusal = guarded([&] {
    *required(made, name) = nullptr;
    const chartplan_context controlled = with_control(context, control);
    run_batch(
        batch_of(controlled), 1,
        [&](std::size_t) {
          const WaitListener listener(listener_of(controlled));
          *made = std::make_unique<Handle>(make()).release();
        },
        [&](const FinishedTask& task) { failure = error_from(task.failure, controlled.wording); });
  });
  return refusal != nullptr ? refusal : failure;
}

// The same for a function of release sets, whose advice may be about the helmfile. make() takes the call's context.
template <typename Handle, typename Make>
chartplan_error* call_for_set(const chartplan_context* context, Handle** made, std::string_view name,
                              const Make& make) noexcept {
  chartplan_context of_set = context != nullptr ? *context : chartplan_context();
  of_set.wording.is_of_set = true;
  return call(context != nullptr ? &of_set : nullptr, nullptr, made, name, [&] {
    set::allow_memory_for_all();
    return make(of_set);
  });
}

// For a handle that is made of no input, and so needs no thread.
template <typename Handle>
chartplan_error* make_default(Handle** made, std::string_view name) noexcept {
  return guarded([&] {
    *required(made, name) = nullptr;
    *made = std::make_unique<Handle>().release();
  });
}

}  // namespace chartplan::capi
