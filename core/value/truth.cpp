#include "core/value/truth.h"

#include <algorithm>

#include "core/value/text.h"

namespace chartplan {
namespace {

bool may_be_absent(const Map::Entry& entry) { return entry.value.is_unknown() && entry.value.hole().may_be_absent; }

std::optional<bool> true_or_open(bool is_true) { return is_true ? std::optional(true) : std::nullopt; }

}  // namespace

std::optional<bool> known_truth(const Value& value) {
  switch (value.kind()) {
    case Kind::nil: return false;
    case Kind::boolean: return value.boolean();
    case Kind::integer:
    case Kind::floating: return value.number() != 0;
    case Kind::string:
    case Kind::bytes: return !value.string().empty();
    case Kind::list: return !value.list().empty();
    case Kind::object: return true;
    case Kind::map:
      if (value.map().empty() && value.map().unlisted().is_nil()) return false;
      return true_or_open(!std::ranges::all_of(value.map(), may_be_absent));
    case Kind::unknown: return value.hole().empty ? false : true_or_open(value.hole().non_empty);
    case Kind::marked: break;
  }
  const Text& text = value.marked().real;
  if (text.empty()) return false;
  return true_or_open(!text.bytes.empty() ||
                      std::ranges::any_of(text.gaps, [](auto& gap) { return gap.hole->non_empty; }));
}

Ref<const Hole> truth_hole(const Value& value) {
  if (value.is_unknown()) return &value.hole();
  return derive_hole("truth", {&value, 1}, Kind::boolean);
}

Value given_truth(const Value& value, bool truth) {
  if (!value.is_unknown()) return value;
  const Hole& hole = value.hole();
  const bool is_secret = hole.sensitive || value.is_sensitive();
  if (hole.kind == Kind::boolean) return Value(truth).with_sensitive(is_secret);
  if (hole.kind == Kind::string && !truth) return "";
  const auto narrowed = make<Hole>(hole);
  narrowed->id = lineage_of_text(truth ? "true" : "false", hole.id);
  narrowed->non_empty = truth;
  narrowed->empty = !truth;
  narrowed->may_be_absent = false;
  narrowed->sensitive = is_secret;
  return value_of(narrowed);
}

bool has_unknown_keys(const Map& map) { return !map.unlisted().is_nil() || std::ranges::any_of(map, may_be_absent); }

}  // namespace chartplan
