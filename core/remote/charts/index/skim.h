// Skimming an index: finding where the wanted charts are without parsing the rest. Only this folder includes it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/remote/charts/index/index.h"
#include "core/value/value.h"

namespace chartplan::remote::charts {

// A file's bytes, from the front.
class Blocks {
 public:
  Blocks(const CacheFile& file, std::uint64_t offset) : file_(&file), offset_(offset) {}

  // Read and not yet taken. Views into it last until the next read_more().
  std::string_view rest;

  // Lengthens `rest`, up to the limit `string_bytes`. False at the end of the file.
  bool read_more();

 private:
  const CacheFile* file_;
  std::uint64_t offset_;
  std::string buffer_;
};

// What has been found so far.
struct Harvest {
  std::span<const std::string> names;
  Index index;
  bool has_api_version = false;

  // Where that chart's versions go, or null if it is not wanted.
  std::vector<Listing>* listings_of(std::string_view name);
};

void add_listing(std::vector<Listing>& listings, const Value& entry);

// Each gives false, or throws `yaml`, at what it cannot judge from a part: flow style, or an alias to another entry.
bool skim_yaml(Blocks& blocks, Harvest& harvest);
bool skim_json(Blocks& blocks, Harvest& harvest);

}  // namespace chartplan::remote::charts
