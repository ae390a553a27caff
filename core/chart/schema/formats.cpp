#include "core/chart/schema/formats.h"

#include <algorithm>
#include <array>

#include "core/base/pattern.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/schema/patterns.h"
#include "core/chart/schema/uri.h"
#include "core/yaml/resolve.h"

namespace chartplan::chart::schema {
namespace {

int number_at(std::string_view text, std::size_t at, std::size_t digits = 2) {
  return std::stoi(std::string(text.substr(at, digits)));
}

bool fits_date(std::string_view text) { return text.size() == 10 && text[7] == '-' && yaml::is_timestamp(text); }

bool fits_time(std::string_view text) {
  constexpr std::string_view form =
      R"(^([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?([zZ]|[-+]([01]\d|2[0-3]):[0-5]\d)$)";
  if (!Pattern(form).matches(text)) return false;
  if (number_at(text, 6) < 60) return true;

  // A leap second ends the day in UTC.
  const auto minutes_at = [text](std::size_t at) { return (number_at(text, at) * 60) + number_at(text, at + 3); };
  const std::size_t sign = text.find_first_of("+-");
  const int offset = sign == std::string_view::npos ? 0 : (text[sign] == '-' ? -1 : 1) * minutes_at(sign + 1);
  return (minutes_at(0) - offset + 1) % (24 * 60) == 0;
}

bool fits_date_time(std::string_view text) {
  return fits_date(take_bytes(text, 10)) && (take_prefix(text, "T") || take_prefix(text, "t")) && fits_time(text);
}

bool fits_duration(std::string_view text) {
  return Pattern(R"(^P(\d+W|(\d+Y)?(\d+M)?(\d+D)?(T(\d+H)?(\d+M)?(\d+S)?)?)$)").matches(text) && !text.ends_with('P') &&
         !text.ends_with('T');
}

bool fits_period(std::string_view text) {
  const std::string_view start = take_bytes(text, text.find('/'));
  if (!take_prefix(text, "/")) return false;
  if (fits_duration(start)) return fits_date_time(text);
  return fits_date_time(start) && (fits_date_time(text) || fits_duration(text));
}

bool fits_ipv4(std::string_view text) {
  return Pattern(R"(^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){4}$)").matches(concat(text, "."));
}

bool fits_hostname(std::string_view text) {
  if (text.ends_with('.')) text.remove_suffix(1);
  const auto is_label = [](std::string_view label) {
    return !label.empty() && label.size() < 64 && !label.starts_with('-') && !label.ends_with('-') &&
           std::ranges::all_of(label, [](char c) { return is_alnum(c) || c == '-'; });
  };
  return text.size() <= 253 && std::ranges::all_of(split(text, "."), is_label);
}

bool fits_email(std::string_view text) {
  constexpr std::string_view mailbox = R"(^("[^"\\]*(?s:.)|([-\w!#$%&'*+/=?^`{|}~]+\.?)*)$)";
  const std::size_t at = text.rfind('@');
  if (text.size() > 254 || at > 64) return false;
  const std::string_view local = text.substr(0, at);
  if (!Pattern(mailbox).matches(local) || (local.ends_with('.') && !local.starts_with('"'))) return false;

  std::string_view domain = text.substr(at + 1);
  if (!domain.ends_with(']') || !take_prefix(domain, "[")) return fits_hostname(domain);
  domain.remove_suffix(1);
  return take_prefix(domain, "IPv6:") ? is_ipv6(domain) : fits_ipv4(domain);
}

bool fits_json_pointer(std::string_view text) { return Pattern("^(/([^~]|~[01])*)?$").matches(text); }

bool fits_relative_json_pointer(std::string_view text) {
  return Pattern(R"(^(0|[1-9]\d*)(#|/([^~]|~[01])*)?$)").matches(text);
}

bool fits_uuid(std::string_view text) {
  return Pattern("^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$").matches(text);
}

bool fits_semver(std::string_view text) {
  constexpr std::string_view number = R"((0|[1-9]\d*))";
  constexpr std::string_view label = R"((0|[1-9]\d*|\d*[-A-Za-z][-0-9A-Za-z]*))";
  constexpr std::string_view build = R"((\+[-0-9A-Za-z]+(\.[-0-9A-Za-z]+)*)?)";
  return Pattern(concat("^", number, R"((\.)", number, "){2}(-", label, R"((\.)", label, ")*)?", build, "$"))
      .matches(text);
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
    {"ipv6", is_ipv6},
    {"iri", is_uri},
    {"iri-reference", is_uri_reference},
    {"json-pointer", fits_json_pointer},
    {"period", fits_period},
    {"regex", is_valid_pattern},
    {"relative-json-pointer", fits_relative_json_pointer},
    {"semver", fits_semver},
    {"time", fits_time},
    {"uri", is_uri},
    {"uri-reference", is_uri_reference},
    {"uri-template", is_uri_template},
    {"uuid", fits_uuid},
});

// It may lack its zone, and has no leap second.
bool fits_old_time(std::string_view text) {
  return Pattern(R"(^([01]?\d|2[0-3])(:[0-5]\d){2}([.,]\d+)?(Z|[-+]([01]\d|2[0-4]):([0-5]\d|60))?$)").matches(text);
}

// Either half alone passes too.
bool fits_old_date_time(std::string_view text) {
  if (!fits_date(text.substr(0, 10))) return fits_old_time(text);
  text.remove_prefix(10);
  return text.empty() ||
         (take_prefix(text, "T") && text.find_first_of("Z+-") != std::string_view::npos && fits_old_time(text));
}

// It may follow a name, between angle brackets.
bool fits_old_email(std::string_view text) {
  constexpr std::string_view atom = R"([^\x00-\x20\x7f()<>\[\]:;@\\,."]+)";
  const std::string atoms = concat(atom, R"((\.)", atom, ")*");
  const std::string address = concat(R"(("[^"]+"|)", atoms, ")@(", atoms, R"(|\[[\d.]+\]))");
  return Pattern(concat(R"(^\s*()", address, "|[^<>@,]*<", address, R"(>)\s*$)")).matches(text);
}

bool fits_old_hostname(std::string_view text) { return !text.ends_with('.') && fits_hostname(text); }

bool fits_old_uuid(std::string_view text) { return text == ascii_lower(text) && fits_uuid(text); }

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
