// Which of a state's releases are acted on.
#pragma once

#include <string>
#include <vector>

#include "core/helmfile/release.h"

namespace chartplan::helmfile {

// Such as `tier=web,name!=old`: all of it must hold.
class Selector {
 public:
  Selector(std::string_view text, const Place& place);

  bool matches(const Release& release) const;
  // Whether the two want different values of one label.
  bool contradicts(const Selector& other) const;

 private:
  struct Test {
    std::string key;
    std::string value;
    bool wants_equal;
  };

  std::vector<Test> tests_;
};

// For each release, whether it is selected: by one of the selectors if there are any and by its `condition`, or as a
// need. Throws if two of those have one id, or if a need names no release of the state.
std::vector<bool> select(const State& state, const std::vector<Release>& releases,
                         const std::vector<Selector>& selectors, UnselectedNeeds unselected_needs);

}  // namespace chartplan::helmfile
