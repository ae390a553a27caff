#include "core/risk/grants.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <set>

#include "core/base/budget.h"
#include "core/base/numbers.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::risk {
namespace {

enum class Cover : std::uint8_t { no, maybe, yes };

Cover cover_of(const Extent& old, const Extent& next) {
  if (!old.is_hidden && old.prefix.empty()) return Cover::yes;
  if (old.is_hidden || next.is_hidden) return Cover::maybe;
  return next.prefix.starts_with(old.prefix) ? Cover::yes : Cover::no;
}

Cover cover_of(const Grant& old, const Grant& next) {
  const Extent everything;
  Cover cover = old.is_doubtful ? Cover::maybe : Cover::yes;
  for (std::size_t i = 0; i < old.extents.size() && cover != Cover::no; ++i) {
    cover = std::min(cover, cover_of(old.extents[i], i < next.extents.size() ? next.extents[i] : everything));
  }
  return cover;
}

constexpr char end_of_word = '\n';

}  // namespace

Extent just(std::string_view word) { return {concat(word, end_of_word)}; }

Extent just(const Field& field) { return {just(field.text()).prefix, field.is_hidden()}; }

Extent pattern_in(const Field& field) {
  if (field.is_absent()) return {};
  const std::string text = field.text();
  return text.ends_with('*') && !field.is_hidden() ? Extent{text.substr(0, text.size() - 1)} : just(field);
}

Extent hosts_in(const Field& host) {
  std::string name = ascii_lower(host.text());
  std::ranges::reverse(name);
  if (name.ends_with('*')) {
    name.pop_back();
  } else if (!name.empty()) {
    name += end_of_word;
  }
  return {std::move(name), host.is_hidden()};
}

Extent paths_under(const Field& path) {
  std::string text = path.text();
  text.erase(text.find_last_not_of("/*") + 1);
  return {text.empty() ? "" : text + '/', path.is_hidden()};
}

Extent network_of(std::string_view cidr) {
  const std::string address(take_bytes(cidr, cidr.find('/')));
  const bool is_version_6 = contains(address, ":");
  std::array<unsigned char, sizeof(in6_addr)> bytes{};
  if (inet_pton(is_version_6 ? AF_INET6 : AF_INET, address.c_str(), bytes.data()) != 1) return just(address);
  std::string bits;
  for (const unsigned char byte : bytes) bits += std::bitset<8>(byte).to_string();
  const std::size_t length = take_prefix(cidr, "/") ? parse_uint(cidr).value_or(0) : (is_version_6 ? 128 : 32);
  return {length == 0 ? "" : concat(is_version_6 ? '6' : '4', bits.substr(0, length))};
}

Grants gains(std::span<const Grant> before, std::span<const Grant> after) {
  // Most grants stay just as they are, which spares them the search.
  std::set<std::vector<Extent>> sure;
  for (const Grant& old : before) {
    if (!old.is_doubtful && std::ranges::none_of(old.extents, &Extent::is_hidden)) sure.insert(old.extents);
  }
  Grants gained;
  for (const Grant& next : after) {
    if (sure.contains(next.extents)) continue;
    constexpr std::size_t comparisons_per_step = 16;
    spend_steps(before.size() / comparisons_per_step);
    Cover best = Cover::no;
    for (const Grant& old : before) best = std::max(best, cover_of(old, next));
    if (best != Cover::yes) gained.emplace_back(next).is_doubtful |= best == Cover::maybe;
  }
  return gained;
}

Grants gains(const Transition& object, std::span<const Grant> before, std::span<const Grant> after) {
  Grants gained = gains(before, after);
  std::erase_if(gained, [&](const Grant& it) { return it.is_doubtful && !object.touches(it.place); });
  return gained;
}

void note_gains(NoticeCode code, const Transition& object, const Grants& gained, Verb verb, Verb verb_of_details,
                Notices& risks) {
  if (gained.empty()) return;
  const auto rank = [](const Grant& it) { return std::pair(it.is_doubtful, it.is_detail); };
  const Grant& first = *std::ranges::min_element(gained, {}, rank);
  std::vector<std::string> labels;
  for (const Grant& grant : gained) {
    if (rank(grant) == rank(first)) labels.push_back(grant.label);
  }
  risks.push_back(risk_of(code, object, first.place, !first.is_doubtful, first.is_detail ? verb_of_details : verb,
                          concat(": ", some_of(labels))));
}

}  // namespace chartplan::risk
