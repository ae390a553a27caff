// The way from a part of a value back to its root. It is cheap to extend, since few parts are ever asked where they
// are.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "core/value/shared.h"

namespace chartplan {

template <typename Step>
class Trail {
 public:
  Trail then(Step step) const {
    Trail longer;
    longer.last_ = make<Link>(last_, std::move(step));
    return longer;
  }

  // From the root on.
  std::vector<Step> steps() const {
    std::vector<Step> steps;
    for (const Link* link = last_.get(); link != nullptr; link = link->earlier.get()) steps.push_back(link->step);
    std::ranges::reverse(steps);
    return steps;
  }

 private:
  struct Link final : Shared {
    Link(Ref<Link> from, Step by) : earlier(std::move(from)), step(std::move(by)) {}
    Ref<Link> earlier;
    Step step;
  };

  Ref<Link> last_;
};

}  // namespace chartplan
