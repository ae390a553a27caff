#include "core/outcome/patch/server_side_apply.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/flat_map.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/ownership.h"
#include "core/outcome/managed_fields.h"
#include "core/outcome/objects.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"

namespace chartplan::outcome {
namespace {

using manifest::KeyNames;
using manifest::Ownership;
using manifest::Schema;

// A place in the live object.
struct Site {
  Value live;
  const Schema* schema;
  Ownership owners;
  std::string field;  // as a conflict names it

  Site child(std::string_view key) const {
    return {live[key], &schema->field(key), owners.field(key), concat(field, '.', key)};
  }

  Site item(const Value& live_item, const Value& keyed, KeyNames names) const {
    std::vector<std::string> keys;
    for (const std::string_view name : names) keys.push_back(concat(name, '=', yaml::write_json(keyed[name])));
    if (names.empty()) keys.push_back(concat('=', yaml::write_json(keyed)));
    return {live_item, &schema->item(), owners.item(keyed, names), concat(field, '[', join(keys, ","), ']')};
  }

  // With no schema to say so, a map whose parts nobody owns is most likely owned as a whole.
  bool seems_atomic() const {
    return schema->shape == Schema::Shape::any && !entries_of(live).empty() && !owners.claims().empty() &&
           !owners.is_divided();
  }
};

// The items of the live list and of the manifest's that have the same keys, by their indexes.
struct Kin {
  struct Side {
    std::size_t count = 0;
    std::size_t first = 0;
  };
  Side live;
  Side wanted;
};

struct KeyedItem {
  Value value;
  Value keyed;  // with the keys that it leaves to their defaults
  const Kin* kin;

  bool is_live() const { return kin->live.count > 0; }
  bool is_wanted() const { return kin->wanted.count > 0; }
};

using ItemsWithKeys = std::vector<KeyedItem>;
using KinByKeys = FlatMap<std::string, Kin>;

bool has_holes_in_keys(const Value& list, KeyNames names) {
  return std::ranges::any_of(list.items(), [&](const Value& item) {
    if (!item.is_map() || names.empty()) return has_holes(item);
    return std::ranges::any_of(names, [&](std::string_view name) { return has_holes(item[name]); });
  });
}

// A definition's defaults are not known here, but a live item that agrees on the other keys shows them.
Value with_keys_of_like(const Value& item, const Value& live_list, KeyNames names) {
  if (!item.is_map()) return item;
  const auto like = std::ranges::find_if(live_list.items(), [&](const Value& other) {
    return std::ranges::all_of(
        names, [&](auto name) { return item[name].is_nil() || manifest::same_content(item[name], other[name]); });
  });
  if (like == live_list.items().end()) return item;
  Value keyed = editable(item);
  for (const std::string_view name : names) put(keyed, name, (*like)[name]);
  return keyed;
}

ItemsWithKeys keyed_items(const Value& list, const Site& site, KeyNames names, KinByKeys& all, Kin::Side Kin::* side) {
  ItemsWithKeys items;
  items.reserve(list.items().size());
  for (const Value& item : list.items()) {
    Value keyed =
        site.schema->is_custom() ? with_keys_of_like(item, site.live, names) : with_default_keys(item, *site.schema);
    Kin& kin = all[manifest::element_of_item(keyed, names)];
    if ((kin.*side).count++ == 0) (kin.*side).first = items.size();
    items.push_back({item, std::move(keyed), &kin});
  }
  return items;
}

// The manifest's items come in its order. An item that only the live list has stays behind the shared one before it.
std::vector<const KeyedItem*> interleaved(const ItemsWithKeys& live, const ItemsWithKeys& wanted) {
  std::vector<const KeyedItem*> order;
  auto next_live = live.begin();
  auto shared = wanted.begin();
  for (auto item = wanted.begin(); item != wanted.end(); ++item) {
    shared = std::ranges::find_if(std::max(item, shared), wanted.end(), &KeyedItem::is_live);
    for (; next_live != live.end(); ++next_live) {
      if (!next_live->is_wanted()) {
        order.push_back(&*next_live);
      } else if (shared == wanted.end() || next_live->kin == shared->kin) {
        break;
      }
    }
    if (next_live != live.end() && &wanted[next_live->kin->wanted.first] <= &*item) ++next_live;
    order.push_back(&*item);
  }
  for (; next_live != live.end(); ++next_live) {
    if (!next_live->is_wanted()) order.push_back(&*next_live);
  }
  return order;
}

// Whether both are the same string, or the same map of strings. Merging those needs no look at their owners.
bool stays_as_it_is(const Value& live, const Value& wanted) {
  const auto holds_a_string = [](const Value::Entry& entry) { return entry.value.is_string(); };
  const bool is_flat = wanted.is_string() || (wanted.is_map() && std::ranges::all_of(wanted.map(), holds_a_string));
  return is_flat && identical(live, wanted);
}

class ApplyMerger {
 public:
  explicit ApplyMerger(std::string_view manager) : manager_(manager) {}

  Applied run(const Value& live, const Value& wanted) && {
    const Value without_status = wanted.is_map() ? manifest::without_entry(wanted, "status") : wanted;
    if (live.is_nil()) return {.object = without_status};
    applied_.object = merge({live, &manifest::schema_of(wanted), Ownership(live), ""}, without_status);
    for (auto* conflicts : {&applied_.conflicts, &applied_.possible_conflicts}) {
      std::ranges::sort(*conflicts);
      conflicts->erase(std::ranges::unique(*conflicts).begin(), conflicts->end());
    }
    return std::move(applied_);
  }

 private:
  bool is_mine(const Ownership::Claim& claim) const { return is_entry_of(*claim.entry, manager_, Operation::apply); }

  void note_change(const Site& site, bool is_certain) {
    for (const Ownership::Claim& claim : site.owners.claims()) {
      if (is_mine(claim) || (is_certain && !claim.owns_place())) continue;
      (is_certain ? applied_.conflicts : applied_.possible_conflicts)
          .push_back({site.field, std::string(claim.manager), std::string((*claim.entry)["subresource"].string_or())});
    }
  }

  // For a place that the manifest has, if only as a null.
  Value merge(const Site& site, const Value& wanted) {
    const Nesting nesting;
    const manifest::ListType list(*site.schema, site.owners);
    const bool merges_entries =
        (site.live.is_map() || wanted.is_map()) && !site.schema->is_atomic && !site.seems_atomic();
    const bool merges_items = list.is_merged() && (site.live.is_list() || wanted.is_list());
    const bool is_blurred =
        wanted.is_unknown() || site.live.is_unknown() ||
        (merges_items && (has_holes_in_keys(wanted, list.names()) || has_holes_in_keys(site.live, list.names())));
    if (is_blurred && (merges_entries || merges_items)) {
      note_change(site, /*is_certain=*/false);
      return derive_unknown("apply", std::array{site.live, wanted});
    }
    if (merges_entries && (wanted.is_map() || wanted.is_nil())) return merge_entries(site, wanted);
    if (merges_items && (wanted.is_list() || wanted.is_nil())) return merge_items(site, wanted, list.names());
    if (site.live.is_nil() || !manifest::same_content(site.live, wanted)) {
      note_change(site, !has_holes(wanted) && !has_holes(site.live) && !site.seems_atomic());
    }
    return wanted;
  }

  // For a place that the manifest lacks. A field goes with all that is in it, unless another manager owns a part. An
  // item goes unless another manager owns the item itself.
  Value prune(const Site& site, bool is_item) {
    const auto holds = [&](const Ownership::Claim& claim) { return !is_item || claim.owns_place(); };
    const auto& claims = site.owners.claims();
    const auto mine = std::ranges::find_if(claims, [&](const auto& claim) { return is_mine(claim); });
    if (mine == claims.end()) return site.live;
    if (holds(*mine) &&
        std::ranges::none_of(claims, [&](const auto& claim) { return !is_mine(claim) && holds(claim); }))
      return {};
    if (!site.owners.is_divided()) return site.live;
    const Nesting nesting;
    if (site.live.is_map()) return merge_entries(site, {});
    const manifest::ListType list(*site.schema, site.owners);
    return site.live.is_list() && list.is_merged() ? merge_items(site, {}, list.names()) : site.live;
  }

  Value merge_entries(const Site& site, const Value& wanted) {
    // To add a map changes it, and so does a null in place of an empty one.
    const bool is_empty_in_both = entries_of(site.live).empty() && entries_of(wanted).empty();
    if (site.live.is_nil() || (is_empty_in_both && wanted.is_nil())) note_change(site, /*is_certain=*/true);
    if (is_empty_in_both) return wanted;
    Value merged = editable(site.live);
    for (const auto& [key, value] : entries_of(wanted)) {
      if (!stays_as_it_is(site.live[key.string()], value))
        merged.map().set(key.string(), merge(site.child(key.string()), value));
    }
    for (const auto& entry : entries_of(site.live)) {
      const std::string_view key = entry.key.string();
      if (!has_entry(wanted, key)) put(merged, key, prune(site.child(key), /*is_item=*/false));
    }
    return merged.map().empty() ? Value() : merged;
  }

  Value merge_items(const Site& site, const Value& wanted, KeyNames names) {
    // An empty list owns nothing, so it is pruned like one that is not there.
    if (wanted.is_list() && wanted.items().empty() && site.live.is_list()) return prune(site, /*is_item=*/false);
    KinByKeys all;
    const ItemsWithKeys live = keyed_items(site.live, site, names, all, &Kin::live);
    const ItemsWithKeys own = keyed_items(wanted, site, names, all, &Kin::wanted);
    std::vector<Value> merged;
    for (const KeyedItem* item : interleaved(live, own)) {
      Value value;
      if (!item->is_wanted()) {
        value = prune(site.item(item->value, item->keyed, names), /*is_item=*/true);
      } else if (item->kin->live.count > 1) {
        note_change(site.item({}, item->keyed, names), /*is_certain=*/true);  // they all give way to this one
        value = item->value;
      } else {
        const Value earlier = item->is_live() ? live[item->kin->live.first].value : Value();
        value =
            stays_as_it_is(earlier, item->value) ? earlier : merge(site.item(earlier, item->keyed, names), item->value);
      }
      if (!value.is_nil()) merged.push_back(std::move(value));
    }
    return merged.empty() ? Value() : Value::of_list(std::move(merged));
  }

  std::string_view manager_;
  Applied applied_;
};

}  // namespace

Applied apply_server_side(const Value& live, const Value& manifest, std::string_view manager) {
  if (!live.is_map() || !live["metadata"]["managedFields"].items().empty())
    return ApplyMerger(manager).run(live, manifest);
  const Value entries = Value::of_list({entry_owning(live, "before-first-apply", Operation::update)});
  return ApplyMerger(manager).run(with_metadata(live, "managedFields", entries), manifest);
}

}  // namespace chartplan::outcome
