// State values: their three layers, and the three ways in which helmfile merges them.
#pragma once

#include <cstdint>
#include <string>

#include "core/value/value.h"

namespace chartplan::helmfile {

// In each, a map merges with a map, and what is of another type replaces.
enum class Merge : std::uint8_t {
  entries,     // of one list: a null and a list replace
  layers,      // a null keeps the old value, and a list with a null in it merges item by item
  assignments  // the same, and every list merges item by item
};

// Both are maps, or holes for maps. It writes to neither, and shares parts of both. The result is a map.
Value merged(const Value& earlier, const Value& later, Merge rule);

struct Environment {
  std::string name;
  std::string kube_context = {};

  // From weak to strong.
  Value defaults = Value::of_map();  // the top-level `values`
  Value values = Value::of_map();
  Value assigned = Value::of_map();  // as by --state-values-set

  // A copy, with the layers of `stronger` laid over its own.
  Environment under(const Environment& stronger) const;

  // .Values, which shares nothing.
  Value all_values() const;
  // .Environment
  Value as_object() const;
  // What a helmfile's parts, and files of state values, see as their dot.
  Value as_dot(const std::string& namespace_name, Value seen_values) const;
};

}  // namespace chartplan::helmfile
