#include "core/base/worker.h"

#include <sched.h>

#include <system_error>
#include <utility>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan {
namespace {

// The stack is only reserved: a page costs memory once it is used. The default limit comes to about 64 MB.
#if defined(__OPTIMIZE__) && !defined(CHARTPLAN_SANITIZED)
constexpr std::size_t stack_bytes_per_level = 5'000;
#else
constexpr std::size_t stack_bytes_per_level = 20'000;
#endif
constexpr std::size_t stack_bytes_for_libraries = 4U << 20U;  // and for the host's callbacks

void* run_work(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}

}  // namespace

Worker::Worker(std::size_t nesting, std::function<void()> work) : work_(std::move(work)) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  int status = pthread_attr_setstacksize(&attributes, stack_bytes_for_libraries + nesting * stack_bytes_per_level);
  if (status == 0) status = pthread_create(&thread_, &attributes, run_work, &work_);
  pthread_attr_destroy(&attributes);
  if (status != 0) {
    throw Error(ErrorCode::limit, concat("cannot start a thread: ", std::generic_category().message(status)));
  }
}

void Worker::move_to_another_core() const {
  cpu_set_t usable;
  const int own = sched_getcpu();
  if (own < 0 || sched_getaffinity(0, sizeof usable, &usable) != 0) return;
  cpu_set_t others = usable;
  CPU_CLR(own, &others);
  pthread_setaffinity_np(thread_, sizeof others, &others);
  pthread_setaffinity_np(thread_, sizeof usable, &usable);
}

Worker::~Worker() {
  // The work refers to this thread's stack, so the host's pthread_cancel() has to wait.
  int host_state = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &host_state);
  pthread_join(thread_, nullptr);
  pthread_setcancelstate(host_state, nullptr);
}

}  // namespace chartplan
