// A plan meets most manifests several times: in Helm's record, in its own render, and in each trial. While a cache
// lives, read_manifest() and read_manifests() on its thread parse each text once. Equal texts then give the same sealed
// value, which is also compared at once.
#pragma once

#include <optional>
#include <string_view>

#include "core/base/flat_map.h"
#include "core/value/value.h"

namespace chartplan::yaml {

class ManifestCache {
 public:
  ManifestCache();
  ManifestCache(const ManifestCache&) = delete;
  ManifestCache& operator=(const ManifestCache&) = delete;
  ~ManifestCache();

  // What read_everyday() gives, sealed, from this thread's cache if it has one.
  static std::optional<Value> read(std::string_view text);

 private:
  struct Parsed {
    Value text;  // which the key views
    Value object;
  };

  ManifestCache* outer_;
  FlatMap<std::string_view, Parsed> by_text_;
  std::size_t bytes_ = 0;
};

// What to tell an Assistant that would parse that much of manifests. Beside a cache, a thread that has none is no help.
std::size_t bytes_to_share(std::size_t bytes);

}  // namespace chartplan::yaml
