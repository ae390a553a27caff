#include "core/chart/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <new>

#include "core/base/budget.h"
#include "core/base/strings.h"

namespace chartplan::chart {
namespace {

constexpr int gzip_window_bits = MAX_WBITS + 16;
constexpr std::size_t inflate_round = 1U << 20U;  // between two checks of the limit and of cancellation

using StreamGuard = std::unique_ptr<z_stream, int (*)(z_stream*)>;

z_stream stream_over(std::string_view bytes) {
  if (bytes.size() > std::numeric_limits<uInt>::max() / 2) throw Error(ErrorCode::limit, "too much data for gzip");
  return {.next_in = reinterpret_cast<const Bytef*>(bytes.data()), .avail_in = static_cast<uInt>(bytes.size())};
}

// Runs one call of zlib with `room` more bytes to write to.
template <typename Call>
int extend(std::string& out, z_stream& stream, std::size_t room, Call call) {
  out.resize(out.size() + room);
  stream.next_out = reinterpret_cast<Bytef*>(out.data() + out.size() - room);
  stream.avail_out = static_cast<uInt>(room);
  const int status = call();
  out.resize(out.size() - stream.avail_out);
  return status;
}

// What the trailer claims. It only saves copies, so a wrong claim does no harm.
std::size_t claimed_size(std::string_view bytes) {
  std::size_t size = 0;
  for (std::size_t i = 1; i <= 4 && i <= bytes.size(); ++i) {
    size = size << 8U | static_cast<unsigned char>(bytes[bytes.size() - i]);
  }
  return size;
}

}  // namespace

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B\x08"); }

std::string gzip(std::string_view bytes) {
  z_stream stream = stream_over(bytes);
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, gzip_window_bits, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const StreamGuard guard(&stream, deflateEnd);
  std::string out;
  extend(out, stream, deflateBound(&stream, bytes.size()), [&] { return deflate(&stream, Z_FINISH); });
  return out;
}

std::string gunzip(std::string_view bytes, std::size_t max_bytes, ErrorCode fault) {
  z_stream stream = stream_over(bytes);
  if (inflateInit2(&stream, gzip_window_bits) != Z_OK) throw std::bad_alloc();
  const StreamGuard guard(&stream, inflateEnd);
  const std::size_t expected = std::min(claimed_size(bytes), max_bytes);
  const std::size_t room = std::clamp<std::size_t>(expected / 8, 4096, inflate_round);
  std::string out;
  out.reserve(expected + room);
  while (true) {
    check_cancelled();
    const int status = extend(out, stream, room, [&] { return inflate(&stream, Z_NO_FLUSH); });
    if (out.size() > max_bytes) {
      throw Error(ErrorCode::limit, concat("the gzip data unpacks to more than the ", max_bytes, " bytes allowed"));
    }
    if (status == Z_STREAM_END) {
      if (!is_gzip(bytes.substr(bytes.size() - stream.avail_in))) return out;
      inflateReset(&stream);  // several members read as one
    } else if (status == Z_BUF_ERROR) {
      throw Error(fault, "the gzip data is cut short");
    } else if (status != Z_OK) {
      throw Error(fault, concat("the gzip data is damaged: ", stream.msg != nullptr ? stream.msg : zError(status)));
    }
  }
}

}  // namespace chartplan::chart
