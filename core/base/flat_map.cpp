#include "core/base/flat_map.h"

#include <sys/random.h>

namespace chartplan {

std::size_t hash_of_texts(std::initializer_list<std::string_view> texts) {
  std::size_t hash = 0;
  for (const std::string_view text : texts) hash = (hash * 31) + std::hash<std::string_view>()(text);
  return hash;
}

std::uint64_t hash_seed() {
  static const std::uint64_t seed = [] {
    std::uint64_t random = 0;  // which serves every honest chart, if the system has no randomness yet
    return getrandom(&random, sizeof random, GRND_NONBLOCK) > 0 ? random : 0;
  }();
  return seed;
}

}  // namespace chartplan
