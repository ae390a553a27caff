#include "core/release/tar.h"

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan::release {
namespace {

constexpr std::size_t tar_block = 512;

struct HeaderField {
  std::size_t offset;
  std::size_t size;
};
constexpr HeaderField name_field{0, 100};
constexpr HeaderField mode_field{100, 8};
constexpr HeaderField owner_field{108, 8};
constexpr HeaderField group_field{116, 8};
constexpr HeaderField size_field{124, 12};
constexpr HeaderField time_field{136, 12};
constexpr HeaderField checksum_field{148, 8};
constexpr HeaderField type_field{156, 1};
constexpr HeaderField magic_field{257, 6};
constexpr HeaderField version_field{263, 2};

void put_text(std::string& header, HeaderField field, std::string_view text) {
  if (text.size() > field.size) throw Error(ErrorCode::internal, concat("too long for a tar header: ", text));
  header.replace(field.offset, text.size(), text);
}

void put_octal(std::string& header, HeaderField field, std::size_t number) {
  std::string digits(field.size, '\0');
  for (std::size_t at = field.size - 1; at-- > 0; number /= 8) digits[at] = static_cast<char>('0' + (number % 8));
  put_text(header, field, digits);
}

std::string tar_header(std::string_view name, std::size_t size, std::string_view type) {
  std::string header(tar_block, '\0');
  put_text(header, name_field, name);
  put_octal(header, mode_field, 0600);
  for (const HeaderField field : {owner_field, group_field, time_field}) put_octal(header, field, 0);
  put_octal(header, size_field, size);
  put_text(header, type_field, type);
  put_text(header, magic_field, "ustar");
  put_text(header, version_field, "00");

  put_text(header, checksum_field, std::string(checksum_field.size, ' '));
  std::size_t sum = 0;
  for (const char byte : header) sum += static_cast<unsigned char>(byte);
  put_octal(header, checksum_field, sum);
  return header;
}

void add_entry(std::string& tar, std::string_view name, std::string_view data, std::string_view type) {
  append(tar, tar_header(name.substr(0, name_field.size), data.size(), type), data);
  tar.append((tar_block - (tar.size() % tar_block)) % tar_block, '\0');
}

}  // namespace

std::string write_tar(std::string_view folder, const std::vector<StoredFile>& files) {
  std::string tar;
  for (const StoredFile& file : files) {
    const std::string name = concat(folder, '/', file.name);
    if (name.size() > name_field.size) add_entry(tar, "././@LongLink", name + '\0', "L");  // as GNU tar has it
    add_entry(tar, name, file.data, "0");
  }
  return tar.append(2 * tar_block, '\0');
}

}  // namespace chartplan::release
