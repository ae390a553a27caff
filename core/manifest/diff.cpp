#include "core/manifest/diff.h"

#include "core/base/scan.h"
#include "core/manifest/content.h"
#include "core/manifest/equivalence.h"
#include "core/manifest/kinds.h"
#include "core/manifest/list_items.h"
#include "core/value/text.h"

namespace chartplan::manifest {
namespace {

// The server does not tell these from an absent field. An empty struct, such as `emptyDir: {}`, it does.
bool means_nothing(const Value& value, const Schema& schema) {
  if (schema.is_custom()) return false;
  if (value.is_map()) return value.map().empty() && schema.type == Schema::Type::dictionary;
  return value.is_nil() || (value.is_list() && value.list().empty());
}

// What stands in the real text where the shown one has its masks. Unset if the two do not line up.
std::optional<std::vector<std::string_view>> hidden_parts(const Marked& string) {
  const Text& shown = *string.shown();
  std::string_view rest = string.reveal().bytes;
  if (shown.gaps.empty() || !take_prefix(rest, shown.head()) || !rest.ends_with(shown.tail())) return std::nullopt;
  rest.remove_suffix(shown.tail().size());
  std::vector<std::string_view> parts;
  for (std::size_t gap = 1; gap < shown.gaps.size(); ++gap) {
    const std::size_t start = shown.gaps[gap - 1].at;
    const std::string_view between = std::string_view(shown.bytes).substr(start, shown.gaps[gap].at - start);
    parts.push_back(take_bytes(rest, rest.find(between)));
    if (!take_prefix(rest, between)) return std::nullopt;
  }
  parts.push_back(rest);
  return parts;
}

bool hide_different_secrets(const Value& before, const Value& after) {
  if (!is_secret_in_part(before) || !is_secret_in_part(after)) return false;
  const auto parts = hidden_parts(before.marked());
  return !parts || parts != hidden_parts(after.marked());
}

class Differ {
 public:
  std::vector<FieldChange> run(const Value& before, const Value& after, const Schema& schema) && {
    compare(before, after, schema);
    return std::move(changes_);
  }

 private:
  void compare(const Value& before, const Value& after, const Schema& schema) {
    const Nesting nesting;
    if (is_public_map(before) && is_public_map(after)) {
      compare_maps(before.map(), after.map(), schema);
    } else if (is_public_list(before) && is_public_list(after)) {
      compare_lists(before.items(), after.items(), schema);
    } else if (!same_as_a_whole(before, after, schema)) {
      changes_.push_back(
          {.path = path_, .before = before, .after = after, .secret_changes = hide_different_secrets(before, after)});
    }
  }

  static bool same_as_a_whole(const Value& before, const Value& after, const Schema& schema) {
    if (!is_collection(before) || before.kind() != after.kind()) return same_meaning(before, after, schema);
    return Differ().run(reveal(before), reveal(after), schema).empty();
  }

  // Either side is null if it is absent.
  void compare_at(Step step, const Value* before, const Value* after, const Schema& schema) {
    path_.push_back(std::move(step));
    if (before == nullptr) {
      changes_.push_back({.edit = Edit::add, .path = path_, .after = *after});
    } else if (after == nullptr) {
      changes_.push_back({.edit = Edit::remove, .path = path_, .before = *before});
    } else {
      compare(*before, *after, schema);
    }
    path_.pop_back();
  }

  void compare_entry(std::string_view key, const Value* before, const Value* after, const Schema& parent) {
    if (before != nullptr && after != nullptr && same_content(*before, *after)) return;
    const Schema& schema = parent.field(key);
    if ((before == nullptr || after == nullptr) && means_nothing(before != nullptr ? *before : *after, schema)) return;
    compare_at({.key = std::string(key)}, before, after, schema);
  }

  void compare_maps(const Map& before, const Map& after, const Schema& schema) {
    auto old_entry = before.begin();
    auto new_entry = after.begin();
    while (old_entry != before.end() || new_entry != after.end()) {
      const bool has_old =
          old_entry != before.end() && (new_entry == after.end() || old_entry->key.string() <= new_entry->key.string());
      const bool has_new = !has_old || (new_entry != after.end() && new_entry->key.string() == old_entry->key.string());
      compare_entry((has_old ? old_entry : new_entry)->key.string(), has_old ? &old_entry->value : nullptr,
                    has_new ? &new_entry->value : nullptr, schema);
      if (has_old) ++old_entry;
      if (has_new) ++new_entry;
    }
  }

  void compare_lists(std::span<const Value> before, std::span<const Value> after, const Schema& schema) {
    for (const Pair& pair : match_items(before, after, schema)) {
      if (pair.after == Pair::none) {
        const Value& item = before[pair.before];
        compare_at(step_to_item(pair.before, item, schema.key_names()), &item, nullptr, schema.item());
        continue;
      }
      const Value* old_item = pair.is_match() ? &before[pair.before] : nullptr;
      const Value& item = after[pair.after];
      if (old_item != nullptr && same_content(*old_item, item)) continue;
      compare_at(step_to_item(pair.after, item, schema.key_names()), old_item, &item, schema.item());
    }
  }

  Path path_;
  std::vector<FieldChange> changes_;
};

}  // namespace

bool is_secret_in_part(const Value& value) {
  return value.kind() == Kind::marked && !value.is_sensitive() && !has_holes(value);
}

std::vector<FieldChange> diff(const Value& before, const Value& after) {
  return Differ().run(before, after, schema_of(after));
}

}  // namespace chartplan::manifest
