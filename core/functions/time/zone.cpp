#include "core/functions/time/zone.h"

#include <sys/stat.h>

#include <algorithm>
#include <string>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::functions {
namespace {

constexpr std::string_view zone_database = "/usr/share/zoneinfo/";
constexpr std::size_t steps_per_zone_file = 200;
constexpr std::size_t tzif_type_bytes = 6;  // an offset, a flag for daylight saving, and where the name starts

std::uint64_t big_endian_number(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

struct TzifBlock {
  std::string_view transitions;
  std::string_view type_of_transition;
  std::string_view types;
  std::string_view names;
};

// The header's counts come in another order than the tables that they count.
std::optional<TzifBlock> take_tzif_block(std::string_view& file, std::size_t time_bytes) {
  if (!take_bytes(file, 20).starts_with("TZif")) return std::nullopt;
  std::array<std::size_t, 6> counts{};
  for (std::size_t& count : counts) count = big_endian_number(take_bytes(file, 4));
  const auto [utc_flags, standard_flags, leap_seconds, transitions, types, name_bytes] = counts;
  const TzifBlock block{take_bytes(file, transitions * time_bytes), take_bytes(file, transitions),
                        take_bytes(file, types * tzif_type_bytes), take_bytes(file, name_bytes)};
  take_bytes(file, leap_seconds * (time_bytes + 4) + standard_flags + utc_flags);
  return file.empty() ? std::nullopt : std::optional(block);  // the rule is still to come
}

std::optional<Zone> zone_of_type(const TzifBlock& block, std::size_t index) {
  if (index >= block.types.size() / tzif_type_bytes) return std::nullopt;
  const std::string_view type = block.types.substr(index * tzif_type_bytes, tzif_type_bytes);
  std::string_view names = block.names;
  take_bytes(names, big_endian_number(type.substr(5)));
  return Zone{std::string(names.substr(0, names.find('\0'))),
              static_cast<std::int32_t>(big_endian_number(type.substr(0, 4)))};
}

// With no dot, a name cannot leave the database, but for its link "localtime" to the zone of this machine.
bool can_name_zone(std::string_view name) {
  const auto is_allowed = [](char c) { return is_alnum(c) || c == '/' || c == '_' || c == '-' || c == '+'; };
  return !name.starts_with('/') && std::ranges::all_of(name, is_allowed) && !contains(ascii_lower(name), "localtime");
}

bool is_in_zone_database(std::string_view name) {
  struct stat status{};
  return stat(concat(zone_database, name).c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

}  // namespace

std::optional<Zone> zone_in_tzif(std::string_view file, std::int64_t seconds) {
  const auto block = take_tzif_block(file, 4) ? take_tzif_block(file, 8) : std::nullopt;
  if (!block) return std::nullopt;

  std::string_view ahead = block->transitions;
  std::size_t type = 0;
  for (const char next : block->type_of_transition) {
    if (static_cast<std::int64_t>(big_endian_number(take_bytes(ahead, 8))) > seconds) return zone_of_type(*block, type);
    type = static_cast<unsigned char>(next);
  }
  const auto ruled = zone_by_rule(trim_space(file), seconds);
  return ruled ? ruled : zone_of_type(*block, type);
}

Zone zone_at(std::string_view name, std::int64_t seconds) {
  if (name.empty() || name == "UTC" || name == "Local" || !can_name_zone(name)) return {};
  spend_steps(steps_per_zone_file);
  if (is_in_zone_database(name)) return zone_in_tzif(read_file(concat(zone_database, name)), seconds).value_or(Zone{});
  if (is_in_zone_database("UTC")) return {};
  throw Error(ErrorCode::file, concat("a template names a time zone, but there is no zone database in ", zone_database,
                                      "; install tzdata"));
}

}  // namespace chartplan::functions
