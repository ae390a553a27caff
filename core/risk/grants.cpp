#include "core/risk/grants.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <bitset>

#include "core/base/budget.h"
#include "core/base/numbers.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::risk {
namespace {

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

void Coverage::add(std::span<const Extent> extents, Cover cover) {
  if (extents.empty()) {
    cover_ = std::max(cover_, cover);
    return;
  }
  const Extent& first = extents.front();
  std::unique_ptr<Coverage>& branch = first.is_hidden ? hidden_ : by_prefix_[first.prefix];
  if (!branch) branch = std::make_unique<Coverage>();
  if (!first.is_hidden) prefix_sizes_.insert(first.prefix.size());
  branch->add(extents.subspan(1), cover);
}

Cover Coverage::cover_of(std::span<const Extent> extents) const {
  spend_steps();
  const Extent everything;
  const Extent& first = extents.empty() ? everything : extents.front();
  const std::span<const Extent> rest = extents.subspan(extents.empty() ? 0 : 1);
  Cover best = cover_;
  for (const std::size_t size : prefix_sizes_) {
    if (size > (first.is_hidden ? 0 : first.prefix.size())) break;
    const auto found = by_prefix_.find(std::string_view(first.prefix).substr(0, size));
    if (found != by_prefix_.end()) best = std::max(best, found->second->cover_of(rest));
  }
  const auto may_cover = [&](const std::unique_ptr<Coverage>& it) { return it && it->cover_of(rest) != Cover::no; };
  if (best != Cover::no) return best;
  const bool is_possible =
      may_cover(hidden_) ||
      (first.is_hidden && std::ranges::any_of(by_prefix_, [&](const auto& entry) { return may_cover(entry.second); }));
  return is_possible ? Cover::maybe : Cover::no;
}

Grants gains(std::span<const Grant> before, Grants after) {
  if (before.empty()) return after;
  Coverage had;
  for (const Grant& old : before) had.add(old);
  Grants gained;
  for (Grant& next : after) {
    const Cover best = had.cover_of(next.extents);
    if (best != Cover::yes) gained.emplace_back(std::move(next)).is_doubtful |= best == Cover::maybe;
  }
  return gained;
}

Grants gains(const Transition& object, std::span<const Grant> before, Grants after) {
  Grants gained = gains(before, std::move(after));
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
