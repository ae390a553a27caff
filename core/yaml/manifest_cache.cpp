#include "core/yaml/manifest_cache.h"

#include <utility>

#include "core/base/budget.h"
#include "core/yaml/everyday/everyday.h"

namespace chartplan::yaml {
namespace {

constexpr std::size_t least_cached_bytes = 64;  // more than a Value holds inside its handle
constexpr std::size_t parts_of_memory = 64;     // a tree is many times as large as its text

constinit thread_local ManifestCache* current_cache = nullptr;

}  // namespace

ManifestCache::ManifestCache() : outer_(std::exchange(current_cache, this)) {}
ManifestCache::~ManifestCache() { current_cache = outer_; }

std::optional<Value> ManifestCache::read(std::string_view text) {
  ManifestCache* const cache = text.size() < least_cached_bytes ? nullptr : current_cache;
  if (cache == nullptr) return read_everyday(text, Content::manifest);
  if (const Parsed* found = cache->by_text_.find(text)) {
    spend_steps(text.size() / 16);
    return found->object;
  }
  std::optional<Value> object = read_everyday(text, Content::manifest);
  if (object && cache->bytes_ + text.size() <= Budget::limits().memory_bytes / parts_of_memory) {
    const Value kept(text);
    cache->by_text_.add(kept.string(), {kept, *object});
    cache->bytes_ += text.size();
  }
  return object;
}

std::size_t bytes_to_share(std::size_t bytes) { return current_cache != nullptr ? 0 : bytes; }

}  // namespace chartplan::yaml
