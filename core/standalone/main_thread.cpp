// Has the main thread of a program do the work of its calls, which spares a small plan two threads. Only the command
// links this: a host such as Go must not find its thread on another stack.
#include "core/base/batch.h"

namespace {

const bool is_announced = (chartplan::is_thread_on_offer = true);

}  // namespace
