#include "core/planner/unknown_inputs.h"

#include <map>
#include <optional>
#include <utility>

#include "core/base/numbers.h"
#include "core/chart/values/path.h"
#include "core/value/hole.h"
#include "core/value/pointer.h"

namespace chartplan::planner {
namespace {

Value unknown_input(const std::string& name, UnknownType type) {
  return make_unknown({Source::Kind::input, name}, type);
}

// Merging values makes new holes, most of which say no more and no less than a declared one.
std::optional<UnknownType> declared_type_of(const Hole& hole) {
  using enum UnknownType;
  for (const UnknownType type : {string, string_or_empty, boolean, number, list, map, any}) {
    const Value declared = unknown_input("", type);
    const auto renamed = NewHole::copy_of(hole).revealed().unrelated(declared.hole().id()).finish();
    if (hole.kind() == declared.hole().kind() && hole.known().truth == declared.hole().known().truth &&
        renamed->is_identical_to(declared.hole())) {
      return type;
    }
  }
  return std::nullopt;
}

// A pointer does not say whether a number is a key or an index, so what stands there now decides.
chart::Path path_in(const Value& values, const std::string& pointer) {
  chart::Path path;
  Value parent = values;
  for (std::string& part : split_pointer(pointer)) {
    const auto number = parent.is_list() ? parse_int(part) : std::nullopt;
    if (number && *number >= 0 && std::cmp_less(*number, parent.list().size())) {
      path.push_back({.index = static_cast<std::size_t>(*number)});
      parent = parent.list()[static_cast<std::size_t>(*number)];
    } else if (parent.is_map() || parent.is_nil()) {
      parent = parent[part];
      path.push_back({.key = std::move(part)});
    } else {
      return {};
    }
  }
  return path;
}

}  // namespace

std::vector<plan::UnknownInput> unknown_inputs_in(const Value& values) {
  std::map<std::string, int> places;  // by source
  for_each_hole(values, [&](const Hole& hole) {
    for (const Source& source : hole.sources()) ++places[source.name];
  });
  std::vector<plan::UnknownInput> inputs;
  if (places.empty()) return inputs;
  for (MarkedField& field : marked_fields(values)) {
    if (!field.value.is_unknown() || field.value.hole().sources().size() != 1) continue;
    const std::string& name = field.value.hole().sources().front().name;
    const auto type = declared_type_of(field.value.hole());
    if (type && places[name] == 1) inputs.push_back({name, std::move(field.pointer), *type});
  }
  return inputs;
}

Value with_unknown_inputs(const Value& values, const plan::Plan& plan) {
  const Pointers secrets(plan.sensitive_unknowns.begin(), plan.sensitive_unknowns.end());
  Value open = deep_copy(values);
  for (const auto& [name, pointer, type] : plan.unknown_inputs) {
    const Value hole = unknown_input(name, type);
    const chart::Path path = path_in(open, pointer);
    if (!path.empty()) chart::assign(open.map(), {path, secrets.contains(pointer) ? mark_sensitive(hole) : hole});
  }
  return open;
}

}  // namespace chartplan::planner
