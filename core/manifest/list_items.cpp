#include "core/manifest/list_items.h"

#include <algorithm>
#include <utility>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/value/hole.h"

namespace chartplan::manifest {
namespace {

// Equal for values that show alike. Paired items are compared anyway, so a collision costs only a longer diff.
std::uint64_t shown_digest(const Value& value, std::uint64_t seed) {
  if (!value.is_plain()) return lineage_of_text("hidden", seed + 1);
  if (value.is_string()) return lineage_of_text(value.string(), seed);
  if (!is_collection(value)) return lineage_of_text(reveal_scalar(value).value_or(""), seed + 2);
  const Nesting nesting;
  if (value.is_map()) {
    for (const auto& [key, child] : value.map()) seed = shown_digest(child, lineage_of_text(key.string(), seed));
  }
  for (const Value& item : value.items()) seed = shown_digest(item, seed);
  return lineage_of_text("end", seed + 3);
}

struct Side {
  Side(std::span<const Value> items, KeyNames names) {
    for (const Value& item : items) {
      const auto key = public_key(item, names);
      has_key.push_back(key.has_value());
      tokens.push_back(key ? lineage_of_text(*key, 4) : shown_digest(item, 0));
    }
  }

  std::vector<bool> has_key;
  std::vector<std::uint64_t> tokens;
};

// Equal tokens pair up in the order in which they occur. Removed items come first.
std::vector<Pair> pair_in_any_order(const Side& before, const Side& after) {
  FlatMap<std::uint64_t, std::size_t> first_waiting;
  std::vector<std::size_t> next_equal(before.tokens.size());
  std::vector<Pair> pairs(before.tokens.size());
  for (std::size_t index = before.tokens.size(); index-- > 0;) {
    pairs[index].before = index;
    next_equal[index] = std::exchange(first_waiting.add(before.tokens[index], Pair::none), index);
  }
  for (std::size_t index = 0; index < after.tokens.size(); ++index) {
    std::size_t& equal = first_waiting.add(after.tokens[index], Pair::none);
    pairs.push_back({.before = equal, .after = index});
    if (equal == Pair::none) continue;
    pairs[equal].before = Pair::none;
    equal = next_equal[equal];
  }
  return pairs;
}

// Pairs what is left over by position, unless two public keys say that the items differ.
void pair_leftovers(std::span<Pair> pairs, const Side& before, const Side& after) {
  const auto is_removed = [](const Pair& pair) { return pair.before != Pair::none && pair.after == Pair::none; };
  auto removed = pairs.begin();
  for (Pair& added : pairs) {
    if (added.before != Pair::none || added.after == Pair::none) continue;
    removed = std::find_if(removed, pairs.end(), is_removed);
    if (removed == pairs.end()) return;
    if (before.has_key[removed->before] && after.has_key[added.after]) continue;
    added.before = std::exchange(removed->before, Pair::none);
  }
}

std::vector<Pair> pair_in_order(const Side& before, const Side& after) {
  std::vector<Pair> pairs = align(before.tokens, after.tokens);
  for (auto gap = pairs.begin(); gap != pairs.end();) {
    const auto end = std::find_if(gap, pairs.end(), [](const Pair& pair) { return pair.is_match(); });
    pair_leftovers({gap, end}, before, after);
    gap = end == pairs.end() ? end : end + 1;
  }
  return pairs;
}

bool may_refer_to_variable(const Value& variable) {
  const Value value = field_of(variable, "value");
  return !value.is_plain() || contains(value.string_or(), "$(");
}

}  // namespace

std::optional<std::string> reveal_key(const Value& item, KeyNames names) {
  if (names.empty()) return reveal_scalar(item);
  std::string key;
  for (const std::string_view name : names) {
    const Value& part = item.revealed()[name];
    const bool is_default_protocol = name == "protocol" && (part.is_nil() || reveal_scalar(part) == "");
    const auto text = is_default_protocol ? "TCP" : reveal_scalar(part);
    if (!text) return std::nullopt;
    append(key, *text, '\0');
  }
  return key;
}

std::optional<std::string> public_key(const Value& item, KeyNames names) {
  const bool is_public =
      item.is_plain() && std::ranges::all_of(names, [&](auto name) { return item[name].is_plain(); });
  return is_public ? reveal_key(item, names) : std::nullopt;
}

KeyedItems::KeyedItems(std::span<const Value> items, KeyNames names) : names_(names) {
  for (const Value& item : items) {
    if (auto key = reveal_key(item, names)) items_[std::move(*key)] = &item;
  }
}

const Value& KeyedItems::like(const Value& item) const {
  static const Value nil;
  const auto key = reveal_key(item, names_);
  const Value* const* found = key ? items_.find(*key) : nullptr;
  return found != nullptr ? **found : nil;
}

bool KeyedItems::is_overridden(const Value& item) const {
  const Value& last = like(item);
  return !last.is_nil() && &last != &item;
}

Step step_to_item(std::size_t index, const Value& item, KeyNames names) {
  if (names.empty() || !item.is_plain() || !item[names[0]].is_plain()) return {.index = index};
  auto label = reveal_scalar(item[names[0]]);
  return label ? Step{std::string(names[0]), index, std::move(*label)} : Step{.index = index};
}

bool order_counts(std::span<const Value> items, const Schema& schema) {
  if (schema.merge == Schema::Merge::environment) return std::ranges::any_of(items, may_refer_to_variable);
  return schema.merge != Schema::Merge::by_key;
}

std::vector<Pair> match_items(std::span<const Value> before, std::span<const Value> after, const Schema& schema) {
  const Side old_side(before, schema.key_names());
  const Side new_side(after, schema.key_names());
  std::vector<Pair> pairs;
  if (order_counts(after, schema)) {
    pairs = pair_in_order(old_side, new_side);
  } else {
    pairs = pair_in_any_order(old_side, new_side);
    pair_leftovers(pairs, old_side, new_side);
  }
  std::erase(pairs, Pair{});
  return pairs;
}

}  // namespace chartplan::manifest
