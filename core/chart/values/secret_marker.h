// Marks the values that a Secrecy names.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/chart/glob.h"
#include "core/chart/secrecy.h"
#include "core/chart/values/path.h"
#include "core/value/value.h"

namespace chartplan::chart {

class SecretMarker {
 public:
  // Throws `values` for a malformed path or pattern.
  explicit SecretMarker(const Secrecy& secrecy);

  // `table` is the subchart's place in the root's values, and is empty for the root. A path into `global` holds in
  // every chart. Nothing is written to, and the result may share maps with `values`.
  Value apply(const Value& values, std::span<const std::string> table = {});

  // The paths and the patterns for which apply() has found nothing so far.
  std::vector<std::string> unused_paths() const;
  std::vector<std::string> unused_keys() const;

 private:
  struct Target {
    std::string text;
    Path path;
    bool is_found = false;
  };

  struct Key {
    std::string text;
    Glob pattern;
    bool is_found = false;
  };

  Value by_key(const Value& value);
  bool is_secret_key(std::string_view key);

  std::vector<Target> targets_;
  std::vector<Key> keys_;
};

}  // namespace chartplan::chart
