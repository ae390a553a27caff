#include "core/chart/gzip_size.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <new>
#include <numeric>
#include <vector>

#include "core/base/budget.h"

namespace chartplan::chart {
namespace {

constexpr std::size_t sample_bytes = 4096;
constexpr std::size_t window_bytes = 32768;
constexpr std::size_t least_samples = 24;
constexpr std::size_t widest_stride = 128U << 10U;  // a part that could decide has several samples in it

// What a sample adds to the compressed text, given the window before it.
double compressed_share(z_stream& stream, std::string_view bytes, std::size_t start) {
  check_cancelled();
  const auto pointer_to = [&](std::size_t at) {
    return reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data() + at));
  };
  const std::size_t before = std::min(start, window_bytes);
  std::array<Bytef, 2 * sample_bytes> out{};
  deflateReset(&stream);
  deflateSetDictionary(&stream, pointer_to(start - before), static_cast<uInt>(before));
  stream.next_in = pointer_to(start);
  stream.avail_in = sample_bytes;
  stream.next_out = out.data();
  stream.avail_out = out.size();
  deflate(&stream, Z_FINISH);
  return static_cast<double>(out.size() - stream.avail_out) / sample_bytes;
}

}  // namespace

SizeRange estimate_gzip_size(std::string_view bytes) {
  constexpr double deviations = 4;
  constexpr double of_a_header = 0.02;  // each sample is a block, with tables of its own
  constexpr double margin = 0.1;        // also for the level, which is quicker here than in gzip()
  const auto size = static_cast<double>(bytes.size());
  if (bytes.size() < 2 * least_samples * sample_bytes) return {0, (size * (1 + margin)) + 100};

  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> guard(&stream, deflateEnd);
  const std::size_t samples = std::max(least_samples, bytes.size() / widest_stride);
  const std::size_t stride = bytes.size() / samples;
  std::vector<double> shares;
  for (std::size_t number = 0; number < samples; ++number) {
    const std::size_t jitter = number * 2654435761U % (stride - sample_bytes);  // or a regular text could fool it
    shares.push_back(compressed_share(stream, bytes, (number * stride) + jitter));
  }
  const auto count = static_cast<double>(samples);
  const double mean = std::reduce(shares.begin(), shares.end()) / count;
  // Each part of the text has its due of samples, so only what differs between neighbours leaves a doubt.
  double squares = 0;
  for (std::size_t number = 1; number < samples; ++number) squares += std::pow(shares[number] - shares[number - 1], 2);
  const double doubt = deviations * std::sqrt(squares / (2 * (count - 1)) / count);
  return {size * std::max(mean - doubt - of_a_header, 0.0) * (1 - margin), size * (mean + doubt) * (1 + margin)};
}

}  // namespace chartplan::chart
