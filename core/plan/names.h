// How a stored plan spells each enumerator. Every table is in the order of its enumeration.
#pragma once

#include <array>
#include <string_view>

#include "core/plan/plan.h"

namespace chartplan::plan {

template <typename... Names>
constexpr auto spelled(Names... names) {
  return std::array{std::string_view(names)...};
}

constexpr auto names_of(Action /*tag*/) { return spelled("create", "update", "replace", "delete", "no-op"); }
constexpr auto names_of(Presence /*tag*/) { return spelled("unread", "absent", "present", "adopted", "foreign"); }
constexpr auto names_of(Judge /*tag*/) { return spelled("nothing", "model", "server"); }
constexpr auto names_of(Basis /*tag*/) {
  return spelled("offline", "state", "manifests", "cluster", "unknown-cluster");
}
constexpr auto names_of(Operation /*tag*/) {
  return spelled("none", "install", "upgrade", "uninstall", "install-or-upgrade");
}
constexpr auto names_of(Generated::Fate /*tag*/) {
  return spelled("create", "keep", "move", "regenerate", "rotate", "refresh");
}
constexpr auto names_of(manifest::Edit /*tag*/) { return spelled("add", "remove", "change"); }
constexpr auto names_of(Piece::Kind /*tag*/) { return spelled("text", "unknown", "sensitive"); }
constexpr auto names_of(UnknownType /*tag*/) {
  return spelled("string", "string-or-empty", "bool", "number", "list", "map", "any");
}
constexpr auto names_of(Source::Kind /*tag*/) { return spelled("input", "draw", "clock", "cluster", "chart"); }

template <typename Enum>
constexpr std::string_view spelling_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

}  // namespace chartplan::plan
