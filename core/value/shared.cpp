#include "core/value/shared.h"

#include <forward_list>

namespace chartplan {
namespace {

constexpr int max_destructor_depth = 64;

constinit thread_local int destructor_depth = 0;
constinit thread_local std::forward_list<const Shared*>* postponed = nullptr;

}  // namespace

void Shared::destroy() const noexcept {
  if (destructor_depth == max_destructor_depth) {
    postponed->push_front(this);
    return;
  }
  if (++destructor_depth > 1) {
    delete this;
  } else {
    std::forward_list<const Shared*> waiting;
    postponed = &waiting;
    delete this;
    while (!waiting.empty()) {
      const Shared* next = waiting.front();
      waiting.pop_front();
      delete next;
    }
    postponed = nullptr;
  }
  --destructor_depth;
}

}  // namespace chartplan
