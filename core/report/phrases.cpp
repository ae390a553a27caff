#include "core/report/phrases.h"

#include <algorithm>
#include <map>

#include "core/base/strings.h"
#include "core/report/escapes.h"

namespace chartplan::report {
namespace {

constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

// In the order in which each kind first appears.
std::vector<Objects> by_kind(const Objects& objects) {
  std::vector<Objects> groups;
  std::map<std::string, std::size_t> positions;
  for (const plan::Change* object : objects) {
    const auto [position, is_new] = positions.emplace(display(object->identity.kind), groups.size());
    if (is_new) groups.emplace_back();
    groups[position->second].push_back(object);
  }
  return groups;
}

}  // namespace

std::string_view head_of(std::string_view text, std::size_t width) {
  if (text.size() <= width) return text;
  while (width > 0 && continues_character(text[width])) --width;
  return text.substr(0, width);
}

std::string_view tail_of(std::string_view text, std::size_t width) {
  if (text.size() > width) text.remove_prefix(text.size() - width);
  while (!text.empty() && continues_character(text[0])) text.remove_prefix(1);
  return text;
}

std::string clipped(std::string_view text, std::size_t width) {
  return text.size() <= width ? std::string(text) : concat(head_of(text, width - ellipsis.size()), ellipsis);
}

std::vector<std::string_view> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string_view> parts;
  while (text.size() > width) {
    std::string_view part = head_of(text, width);
    std::size_t last = part.rfind(' ');
    if (last == std::string_view::npos || last < width / 2) last = part.rfind(',') + 1;
    if (last >= width / 2) part = part.substr(0, last);
    parts.push_back(part);
    text.remove_prefix(part.size());
  }
  parts.push_back(text);
  return parts;
}

std::string listed(std::span<const std::string> items, std::size_t width) {
  constexpr std::size_t room_for_count = std::string_view(" and 999 more").size();
  std::string text;
  for (std::size_t done = 0; done < items.size(); ++done) {
    const std::size_t size = text.size() + 2 + items[done].size() + (done + 1 < items.size() ? room_for_count : 0);
    if (done > 0 && size > width) return concat(text, " and ", items.size() - done, " more");
    append(text, done > 0 ? ", " : "", items[done]);
  }
  return text;
}

std::string name_objects(const Objects& objects, std::string_view home, std::size_t width) {
  std::vector<std::string> names;
  for (const Objects& group : by_kind(objects)) {
    std::string kind = display(group[0]->identity.kind) + ' ';
    for (const plan::Change* object : group) {
      const std::string place = display(object->identity.namespace_);
      names.push_back(printable(concat(std::exchange(kind, ""), place.empty() || place == home ? "" : place + '/',
                                       display(object->identity.name))));
    }
  }
  return listed(names, width);
}

std::string count_kinds(const Objects& objects, std::size_t width) {
  std::vector<Objects> groups = by_kind(objects);
  std::ranges::stable_sort(groups, std::greater(), [](const Objects& group) { return group.size(); });
  std::vector<std::string> counts;
  for (const Objects& group : groups) {
    counts.push_back(printable(concat(group.size(), ' ', display(group[0]->identity.kind))));
  }
  const std::string text = listed(counts, width);
  return counts.empty() || text.ends_with(counts.back()) ? text : text + " kinds";
}

}  // namespace chartplan::report
