// Objects that change a little at a time, made from kinds.yaml, on the shared API server.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/outcome/writes.h"
#include "core/release/cluster.h"
#include "core/value/value.h"
#include "tests/support/dice.h"

namespace chartplan::testing {

// The shared server, once it serves the kind Widget.
release::Cluster& cluster_with_widgets();

// Creates one that no test has used.
std::string new_namespace();

class RandomObject {
 public:
  static std::span<const Value> kinds();

  RandomObject(Value kind, std::string namespace_name, std::string name);

  void edit(Dice& dice, bool may_be_faulty);
  Value rendered() const;

  std::string path() const;
  Value live() const;  // nil if there is none
  outcome::Target target(const Value& old) const;

  // Someone other than Helm changes the live object, if the server lets them.
  void meddle(Dice& dice) const;

 private:
  Value kind_;
  std::string namespace_;
  std::string name_;
  std::map<std::string, Value> edits_;  // by JSON Pointer
};

}  // namespace chartplan::testing
