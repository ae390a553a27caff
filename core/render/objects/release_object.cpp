// .Release
#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/render/objects/objects.h"
#include "core/value/hole.h"
#include "core/value/print.h"

namespace chartplan::render {
namespace {

bool is_name_label(std::string_view label) {
  const auto is_allowed = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '-'; };
  return !label.empty() && label.front() != '-' && label.back() != '-' && std::ranges::all_of(label, is_allowed);
}

void check_release_name(std::string_view name) {
  constexpr std::size_t longest = 53;
  if (name.size() <= longest && std::ranges::all_of(split(name, "."), is_name_label)) return;
  throw Error(
      ErrorCode::invalid_request,
      concat("the release name ", go_quote(name), " is not valid: use 1 to ", longest,
             " lower-case letters, digits, `-` and `.`, with a letter or digit at each end and beside each dot"));
}

void forget_history(Map& release) {
  const Value is_upgrade = make_unknown({Source::Kind::cluster, "the release's history"}, UnknownType::boolean);
  NewHole is_install = NewHole::derived("IsInstall", {&is_upgrade, 1}, Kind::boolean);
  release.set("IsUpgrade", is_upgrade);
  release.set("IsInstall", is_install.true_when(is_upgrade.hole(), /*negate=*/true).value());
  release.set("Revision", NewHole::derived("Revision", {&is_upgrade, 1}, Kind::floating).non_empty().value());
}

}  // namespace

Value make_release_object(const Release& release) {
  check_release_name(release.name);
  Value object = Value::of_map({
      {"IsInstall", !release.is_upgrade},
      {"IsUpgrade", release.is_upgrade},
      {"Name", release.name},
      {"Namespace", release.namespace_name},
      {"Revision", Value::of_int(release.revision)},
      {"Service", "Helm"},
  });
  if (release.is_unknown) forget_history(object.map());
  return object;
}

}  // namespace chartplan::render
