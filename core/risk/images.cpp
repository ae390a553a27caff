// Images that go to another major version, which may change the format of their data or their settings.
#include <optional>
#include <set>

#include "core/base/numbers.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/risk/checks.h"
#include "core/risk/pods.h"
#include "core/value/text.h"

namespace chartplan::risk {
namespace {

// Each part is unset where it is hidden.
struct Image {
  std::optional<std::string> name;  // without the registry and the folders, which a mirror changes
  std::optional<std::string> tag;
};

Image image_in(const Field& field) {
  if (!field.is_hidden() && !field.value().is_string()) return {"", ""};
  constexpr char gap = '\0';
  const Text shown = shown_text(field.value());
  std::string text = shown.bytes;
  for (auto it = shown.gaps.rbegin(); it != shown.gaps.rend(); ++it) text.insert(it->at, 1, gap);
  std::string_view rest = split(split(text, "@").front(), "/").back();
  const std::string_view name = take_bytes(rest, rest.find(':'));
  const bool has_tag = take_prefix(rest, ":");
  const auto known = [](std::string_view part) {
    return part.find(gap) == std::string_view::npos ? std::optional<std::string>(part) : std::nullopt;
  };
  return {known(name), known(has_tag || known(name) ? rest : name)};
}

// Of "v2.1.0" and "16-alpine", but not of "latest", a date or a commit.
std::optional<std::uint64_t> major_of(std::string_view tag) {
  constexpr std::size_t most_digits = 3;
  take_prefix(tag, "v");
  const std::string_view digits = take_while(tag, is_digit);
  const bool ends_there = tag.empty() || tag.front() == '.' || tag.front() == '-';
  return ends_there && digits.size() <= most_digits ? parse_uint(digits) : std::nullopt;
}

}  // namespace

void note_image_versions(const Transition& object, Notices& risks) {
  if (object.former().is_absent() || object.will_be.is_absent()) return;
  std::set<std::string> said;
  const auto compare = [&](const Field& before, const Field& after) {
    if (before.is_absent() || after.is_absent()) return;
    const Image from = image_in(before);
    const Image to = image_in(after);
    const bool is_certain = from.tag && to.tag;
    if ((from.name && to.name && from.name != to.name) || (from.tag && !major_of(*from.tag)) ||
        (to.tag && !major_of(*to.tag)) || (is_certain && major_of(*from.tag) == major_of(*to.tag))) {
      return;
    }
    if (!object.touches(after.path())) return;
    const std::string name = to.name.value_or(from.name.value_or("an image"));
    const std::string rest = is_certain ? concat(' ', name, " from ", *from.tag, " to ", *to.tag)
                                        : concat(' ', name, " to another major version");
    if (!said.insert(rest).second) return;
    risks.push_back(
        risk_of(NoticeCode::image_major_version, object, after.path(), is_certain, {"takes", "may take"}, rest));
  };
  const Field pod = pod_of(object, object.will_be);
  const ContainersByName old(pod_of(object, object.former()));
  for (const Field& container : containers_of(pod)) {
    compare(old.namesake_of(container)["image"], container["image"]);
  }
  // Where an operator's resources commonly have theirs.
  if (pod.is_absent() && !object.former()["spec"].is_hidden()) {
    compare(object.former()["spec"]["image"], object.will_be["spec"]["image"]);
  }
}

}  // namespace chartplan::risk
