#include "core/chart/schema/formats.h"

#include <algorithm>
#include <array>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/schema/uri.h"
#include "core/yaml/resolve.h"

namespace chartplan::chart::schema {
namespace {

int number_at(std::string_view text, std::size_t at, std::size_t digits = 2) {
  return std::stoi(std::string(text.substr(at, digits)));
}

bool fits_date(std::string_view text, Patterns& /*patterns*/) {
  return text.size() == 10 && text[7] == '-' && yaml::is_timestamp(text);
}

bool fits_time(std::string_view text, Patterns& patterns) {
  constexpr std::string_view form =
      R"(^([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([zZ]|[-+]([01]\d|2[0-3]):[0-5]\d)$)";
  if (!patterns.matches(form, text)) return false;
  if (number_at(text, 6) < 60) return true;

  // A leap second ends the day in UTC.
  const auto minutes_at = [text](std::size_t at) { return (number_at(text, at) * 60) + number_at(text, at + 3); };
  const std::size_t sign = text.find_first_of("+-");
  const int offset = sign == std::string_view::npos ? 0 : (text[sign] == '-' ? -1 : 1) * minutes_at(sign + 1);
  return (minutes_at(0) - offset + 1) % (24 * 60) == 0;
}

bool fits_date_time(std::string_view text, Patterns& patterns) {
  return fits_date(take_bytes(text, 10), patterns) && (take_prefix(text, "T") || take_prefix(text, "t")) &&
         fits_time(text, patterns);
}

bool fits_duration(std::string_view text, Patterns& patterns) {
  return patterns.matches(R"(^P(\d+W|(\d+Y)?(\d+M)?(\d+D)?(T(\d+H)?(\d+M)?(\d+S)?)?)$)", text) &&
         !text.ends_with('P') && !text.ends_with('T');
}

bool fits_period(std::string_view text, Patterns& patterns) {
  const std::string_view start = take_bytes(text, text.find('/'));
  if (!take_prefix(text, "/")) return false;
  if (fits_duration(start, patterns)) return fits_date_time(text, patterns);
  return fits_date_time(start, patterns) && (fits_date_time(text, patterns) || fits_duration(text, patterns));
}

bool fits_ipv4(std::string_view text, Patterns& patterns) {
  return patterns.matches(R"(^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){4}$)", concat(text, "."));
}

bool fits_hostname(std::string_view text, Patterns& /*patterns*/) {
  if (text.ends_with('.')) text.remove_suffix(1);
  const auto is_label = [](std::string_view label) {
    return !label.empty() && label.size() < 64 && !label.starts_with('-') && !label.ends_with('-') &&
           std::ranges::all_of(label, [](char c) { return is_alnum(c) || c == '-'; });
  };
  return text.size() <= 253 && std::ranges::all_of(split(text, "."), is_label);
}

bool fits_email(std::string_view text, Patterns& patterns) {
  constexpr std::string_view mailbox = R"(^("[^"\\]*(?s:.)|([-\w!#$%&'*+/=?^`{|}~]+\.?)*)$)";
  const std::size_t at = text.rfind('@');
  if (text.size() > 254 || at > 64) return false;
  const std::string_view local = text.substr(0, at);
  if (!patterns.matches(mailbox, local) || (local.ends_with('.') && !local.starts_with('"'))) return false;

  std::string_view domain = text.substr(at + 1);
  if (!domain.ends_with(']') || !take_prefix(domain, "[")) return fits_hostname(domain, patterns);
  domain.remove_suffix(1);
  return take_prefix(domain, "IPv6:") ? is_ipv6(domain) : fits_ipv4(domain, patterns);
}

bool fits_json_pointer(std::string_view text, Patterns& patterns) {
  return patterns.matches("^(/([^~]|~[01])*)?$", text);
}

bool fits_relative_json_pointer(std::string_view text, Patterns& patterns) {
  return patterns.matches(R"(^(0|[1-9]\d*)(#|/([^~]|~[01])*)?$)", text);
}

bool fits_uuid(std::string_view text, Patterns& patterns) {
  return patterns.matches("^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$", text);
}

bool fits_semver(std::string_view text, Patterns& patterns) {
  constexpr std::string_view number = R"((0|[1-9]\d*))";
  constexpr std::string_view label = R"((0|[1-9]\d*|\d*[-A-Za-z][-0-9A-Za-z]*))";
  constexpr std::string_view build = R"((\+[-0-9A-Za-z]+(\.[-0-9A-Za-z]+)*)?)";
  return patterns.matches(concat("^", number, R"((\.)", number, "){2}(-", label, R"((\.)", label, ")*)?", build, "$"),
                          text);
}

bool fits_regex(std::string_view text, Patterns& patterns) { return patterns.is_valid(text); }

template <bool (*Accepts)(std::string_view)>
bool fits(std::string_view text, Patterns& /*patterns*/) {
  return Accepts(text);
}

struct Format {
  std::string_view name;
  FormatCheck check;
};

constexpr auto formats = std::to_array<Format>({
    {"date", fits_date},
    {"date-time", fits_date_time},
    {"duration", fits_duration},
    {"email", fits_email},
    {"hostname", fits_hostname},
    {"ipv4", fits_ipv4},
    {"ipv6", fits<is_ipv6>},
    {"iri", fits<is_uri>},
    {"iri-reference", fits<is_uri_reference>},
    {"json-pointer", fits_json_pointer},
    {"period", fits_period},
    {"regex", fits_regex},
    {"relative-json-pointer", fits_relative_json_pointer},
    {"semver", fits_semver},
    {"time", fits_time},
    {"uri", fits<is_uri>},
    {"uri-reference", fits<is_uri_reference>},
    {"uri-template", fits<is_uri_template>},
    {"uuid", fits_uuid},
});

// It may lack its zone, and has no leap second.
bool fits_old_time(std::string_view text, Patterns& patterns) {
  return patterns.matches(R"(^([01]?\d|2[0-3])(:[0-5]\d){2}([.,]\d+)?(Z|[-+]([01]\d|2[0-4]):([0-5]\d|60))?$)", text);
}

// Either half alone passes too.
bool fits_old_date_time(std::string_view text, Patterns& patterns) {
  if (!fits_date(text.substr(0, 10), patterns)) return fits_old_time(text, patterns);
  text.remove_prefix(10);
  return text.empty() || (take_prefix(text, "T") && text.find_first_of("Z+-") != std::string_view::npos &&
                          fits_old_time(text, patterns));
}

// It may follow a name, between angle brackets.
bool fits_old_email(std::string_view text, Patterns& patterns) {
  constexpr std::string_view atom = R"([^\x00-\x20\x7f()<>\[\]:;@\\,."]+)";
  const std::string atoms = concat(atom, R"((\.)", atom, ")*");
  const std::string address = concat(R"(("[^"]+"|)", atoms, ")@(", atoms, R"(|\[[\d.]+\]))");
  return patterns.matches(concat(R"(^\s*()", address, "|[^<>@,]*<", address, R"(>)\s*$)"), text);
}

bool fits_old_hostname(std::string_view text, Patterns& patterns) {
  return !text.ends_with('.') && fits_hostname(text, patterns);
}

bool fits_old_uuid(std::string_view text, Patterns& patterns) {
  return text == ascii_lower(text) && fits_uuid(text, patterns);
}

// Those that differ.
constexpr auto old_formats = std::to_array<Format>({
    {"date-time", fits_old_date_time},
    {"duration", nullptr},
    {"email", fits_old_email},
    {"hostname", fits_old_hostname},
    {"idn-email", fits_old_email},
    {"period", nullptr},
    {"semver", nullptr},
    {"time", fits_old_time},
    {"uuid", fits_old_uuid},
});

}  // namespace

FormatCheck find_format(std::string_view name) {
  const auto* found = std::ranges::find(formats, name, &Format::name);
  return found != formats.end() ? found->check : nullptr;
}

FormatCheck find_old_format(std::string_view name) {
  const auto* found = std::ranges::find(old_formats, name, &Format::name);
  return found != old_formats.end() ? found->check : find_format(name);
}

}  // namespace chartplan::chart::schema
