// Strikes a release's secrets from what Helm prints: when the server rejects an object, Helm may quote all of it.
// This is a search for text, so unlike a plan's masking it finds copies only.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace chartplan::apply {

class Mask {
 public:
  void add(std::string_view secret);

  std::string strike_from(std::string_view text) const;

 private:
  std::set<std::string> pieces_;
  std::set<std::string> skeletons_;
};

}  // namespace chartplan::apply
