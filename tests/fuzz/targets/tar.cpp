// A tar archive, loaded as a chart.
#include <algorithm>
#include <numeric>

#include "core/base/strings.h"
#include "core/chart/gzip.h"
#include "core/chart/load.h"
#include "tests/fuzz/target.h"

namespace {

// Nearly every change to a header would otherwise end at its checksum.
std::string with_checksums(std::string tar) {
  constexpr std::size_t block = 512, checksum = 148, checksum_size = 8, magic = 257;
  for (char* header = tar.data(); tar.data() + tar.size() - header >= std::ptrdiff_t{block}; header += block) {
    if (header[magic] != 'u') continue;
    std::fill_n(header + checksum, checksum_size, ' ');
    const auto add = [](unsigned sum, unsigned char byte) { return sum + byte; };
    std::snprintf(header + checksum, checksum_size, "%06o", std::accumulate(header, header + block, 0U, add));
  }
  return tar;
}

}  // namespace

void chartplan::fuzz::try_input(std::string_view input) {
  const auto loaded = chart::load_archive(chart::gzip(with_checksums(std::string(input))), "demo.tgz");
  for (const auto* files : {&loaded->templates, &loaded->files}) {
    for (const chart::File& file : *files) {
      require(!file.path.starts_with('/') && !contains(concat('/', file.path, '/'), "/../"), "paths stay inside");
    }
  }
}
