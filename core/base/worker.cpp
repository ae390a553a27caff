#include "core/base/worker.h"

#include <sched.h>

#include <utility>

namespace chartplan {
namespace {

void* run_work(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}

}  // namespace

Worker::Worker(std::size_t nesting, std::function<void()> work) : stack_(nesting), work_(std::move(work)) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  int status = pthread_attr_setstack(&attributes, stack_.bytes().data(), stack_.bytes().size());
  if (status == 0) status = pthread_create(&thread_, &attributes, run_work, &work_);
  pthread_attr_destroy(&attributes);
  if (status != 0) refuse_thread(status);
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
