#include "core/chart/loading/tar.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::chart {
namespace {

constexpr std::size_t block_size = 512;

[[noreturn]] void reject_tar(std::string_view fault) {
  throw Error(ErrorCode::chart, concat("the tar archive ", fault));
}

std::string_view until_nul(std::string_view field) { return field.substr(0, field.find('\0')); }

std::uint64_t tar_number(std::string_view digits, int base) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  if (!digits.empty() && (error != std::errc() || end != digits.data() + digits.size())) {
    reject_tar("is damaged: a header holds a bad number");
  }
  return number;
}

std::uint64_t octal_field(std::string_view field) { return tar_number(trim_space(until_nul(field)), 8); }

class TarHeader {
 public:
  explicit TarHeader(std::string_view block) : block_(block) {}

  char type() const { return block_[156]; }
  std::uint64_t size() const { return octal_field(block_.substr(124, 12)); }
  bool has_content() const { return type() < '1' || type() > '6'; }

  std::string name() const {
    const bool is_posix = until_nul(block_.substr(257, 6)) == "ustar";
    const std::string_view prefix = is_posix ? until_nul(block_.substr(345, 155)) : "";
    return concat(prefix, prefix.empty() ? "" : "/", until_nul(block_.substr(0, 100)));
  }

  // Some writers add up the bytes as signed.
  bool has_right_checksum() const {
    constexpr std::size_t start = 148;
    constexpr std::size_t length = 8;
    std::uint64_t sum = 0;
    std::uint64_t high_bytes = 0;
    for (std::size_t i = 0; i < block_size; ++i) {
      const unsigned byte = i >= start && i < start + length ? ' ' : static_cast<unsigned char>(block_[i]);
      sum += byte;
      high_bytes += byte >> 7U;
    }
    const std::uint64_t written = octal_field(block_.substr(start, length));
    return written == sum || written == sum - 256 * high_bytes;
  }

 private:
  std::string_view block_;
};

// What extension entries say about the entry after them.
struct TarOverrides {
  std::optional<std::string> name;
  std::optional<std::uint64_t> size;

  // Each record is "LENGTH key=value\n", and its length counts all of that.
  void read_pax(std::string_view records) {
    while (!records.empty()) {
      const std::uint64_t length = tar_number(records.substr(0, records.find(' ')), 10);
      std::string_view record = take_bytes(records, length);
      if (record.size() != length || !record.ends_with('\n')) reject_tar("is damaged: a header holds a bad record");
      record.remove_suffix(1);
      take_while(record, is_digit);
      if (take_prefix(record, " path=")) name = record;
      if (take_prefix(record, " size=")) size = tar_number(record, 10);
      if (record.starts_with(" GNU.sparse.")) reject_tar("holds a sparse file, which is not supported");
    }
  }
};

std::string_view take_blocks(std::string_view& archive, std::uint64_t size) {
  if (size > archive.size()) reject_tar("is cut short");
  return take_bytes(archive, (size + block_size - 1) / block_size * block_size).substr(0, size);
}

}  // namespace

std::vector<TarEntry> read_tar(std::string_view archive) {
  std::vector<TarEntry> entries;
  TarOverrides overrides;
  while (!archive.empty()) {
    spend_steps();
    const std::string_view block = take_blocks(archive, block_size);
    if (block.find_first_not_of('\0') == std::string_view::npos) {
      if (archive.substr(0, block_size).find_first_not_of('\0') == std::string_view::npos) break;
      reject_tar("is damaged: it goes on after an empty block");
    }
    const TarHeader header(block);
    if (!header.has_right_checksum()) reject_tar("is damaged: a header has a wrong checksum");
    const std::string_view content =
        take_blocks(archive, header.has_content() ? overrides.size.value_or(header.size()) : 0);
    switch (header.type()) {
      case 'x': overrides.read_pax(content); break;
      case 'L': overrides.name = until_nul(content); break;
      case 'K':
      case 'g': break;
      case 'S': reject_tar("holds a sparse file, which is not supported");
      default:
        std::string name = overrides.name.value_or(header.name());
        const bool is_folder = header.type() == '5' || (header.type() == '\0' && name.ends_with('/'));
        if (!is_folder) entries.push_back({std::move(name), content});
        overrides = {};
    }
  }
  return entries;
}

}  // namespace chartplan::chart
