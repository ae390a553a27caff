#include "core/value/truth.h"

#include <algorithm>

#include "core/value/named_integer.h"
#include "core/value/text.h"

namespace chartplan {
namespace {

std::optional<bool> true_or_open(bool is_true) { return is_true ? std::optional(true) : std::nullopt; }

}  // namespace

std::optional<bool> known_truth(const Value& value) {
  if (value.is_sensitive()) return known_truth(value.revealed().value());
  switch (value.kind()) {
    case Kind::nil: return false;
    case Kind::boolean: return value.boolean();
    case Kind::integer:
    case Kind::floating: return value.number() != 0;
    case Kind::string:
    case Kind::bytes: return !value.string().empty();
    case Kind::list: return !value.list().empty();
    case Kind::object: {
      const Value number = underlying(value);
      return !number.is_int() || number.integer() != 0;
    }
    case Kind::map:
      if (value.map().empty() && value.map().unlisted().is_nil()) return false;
      return true_or_open(!std::ranges::all_of(value.map(), may_be_absent, &Map::Entry::value));
    case Kind::unknown: return value.hole().known().truth;
    case Kind::marked: break;
  }
  const Text& text = value.marked().reveal();
  if (text.empty()) return false;
  return true_or_open(!text.bytes.empty() ||
                      std::ranges::any_of(text.gaps, [](auto& gap) { return gap.hole->is_non_empty(); }));
}

Ref<const Hole> truth_hole(const Value& value) {
  if (value.is_unknown()) return &value.hole();
  return NewHole::derived("truth", {&value, 1}, Kind::boolean).finish();
}

Value given_truth(const Value& value, bool truth) {
  if (!value.is_unknown()) return value;
  const Hole& hole = value.hole();
  const bool is_secret = hole.taints().sensitive || value.is_sensitive();
  if (hole.kind() == Kind::boolean) return Value(truth).sensitive_if(is_secret);
  if (hole.kind() == Kind::string && !truth) return "";
  const Lineage id = lineage_of_text(truth ? "true" : "false", hole.id());
  return NewHole::copy_of(hole).renamed(id).found(truth).present().sensitive(is_secret).value();
}

bool has_unknown_keys(const Map& map) {
  return !map.unlisted().is_nil() || std::ranges::any_of(map, may_be_absent, &Map::Entry::value);
}

}  // namespace chartplan
