#include "core/manifest/diff.h"

#include "core/manifest/content.h"
#include "core/manifest/equivalence.h"
#include "core/manifest/immutable.h"
#include "core/manifest/kinds.h"
#include "core/manifest/list_items.h"

namespace chartplan::manifest {
namespace {

// The server does not tell these from an absent field. An empty struct, such as `emptyDir: {}`, it does.
bool means_nothing(const Value& value, const Schema& schema) {
  if (schema.is_custom()) return false;
  if (value.is_map()) return value.map().empty() && schema.type == Schema::Type::dictionary;
  return value.is_nil() || (value.is_list() && value.list().empty());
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
      changes_.push_back({Edit::change, path_, before, after});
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
    const Map::Entry* old_entry = before.begin();
    const Map::Entry* new_entry = after.begin();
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

std::vector<FieldChange> diff(const Value& before, const Value& after) {
  std::vector<FieldChange> changes = Differ().run(before, after, schema_of(after));
  flag_immutable(before, changes);
  return changes;
}

}  // namespace chartplan::manifest
