#include "core/check/effects.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/base/budget.h"
#include "core/manifest/canonical.h"
#include "core/manifest/content.h"
#include "core/manifest/equivalence.h"
#include "core/manifest/kinds.h"
#include "core/manifest/list_items.h"
#include "core/manifest/ownership.h"
#include "core/outcome/managed_fields.h"
#include "core/outcome/model.h"

namespace chartplan::check {
namespace {

using manifest::Edit;
using manifest::same_content;
using manifest::Schema;

// One place in an object, as each side has it: revealed and canonical, and nil where it is absent.
struct Place {
  enum Side : std::uint8_t { old, wanted, old_with_defaults, wanted_with_defaults, live, afterwards, sides };

  std::array<Value, sides> values;
  // The two manifests with their marks. Inside what is hidden as a whole, each stays that whole.
  Value marked_old;
  Value marked_wanted;
  const Schema* schema;
  std::string_view name;
  manifest::Ownership owners = {};
  bool is_in_new_part = false;  // the live object lacks its parent
  bool stands_alone = false;    // an entry of a dictionary, or an item of a merged list

  const Value& operator[](Side side) const { return values[side]; }
  bool is_public() const { return marked_old.is_plain() && marked_wanted.is_plain(); }
  bool is_asked() const { return !same_meaning(values[old], values[wanted], *schema); }
  bool moves() const { return !same_content(values[live], values[afterwards]); }
  bool is_as_manifests_say() const {
    return same_content(values[old], values[live]) && same_content(values[wanted], values[afterwards]);
  }

  bool is_only(Kind kind) const {
    return std::ranges::all_of(values, [&](const Value& value) { return value.is_nil() || value.kind() == kind; });
  }
};

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, name) > 0;
}

// What the server and Helm keep up themselves.
bool is_bookkeeping(const manifest::Path& parent, std::string_view key) {
  if (parent.empty()) return is_one_of(key, {"apiVersion", "kind", "status"});
  const std::string_view within = parent.back().key;
  if (within == "metadata" && key == "creationTimestamp") return true;
  if (parent.size() == 1 && within == "metadata") {
    return is_one_of(key, {"generation", "managedFields", "name", "namespace", "resourceVersion", "selfLink", "uid"});
  }
  return parent.size() == 2 && parent[0].key == "metadata" &&
         is_one_of(key, {"app.kubernetes.io/managed-by", "deprecated.daemonset.template.generation",
                         "meta.helm.sh/release-name", "meta.helm.sh/release-namespace"});
}

// What the server, or one of the admission plugins that it comes with, fills in by looking beyond the object.
bool is_assigned(std::string_view name) {
  return is_one_of(name, {"batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-name", "clusterIP",
                          "clusterIPs", "controller-uid", "finalizers", "healthCheckNodePort", "ipFamilies",
                          "ipFamilyPolicy", "job-name", "kubernetes.io/metadata.name", "nodePort"});
}

// It has a random name.
bool is_token_volume(const Value& item) { return item["name"].string_or().starts_with("kube-api-access-"); }

bool is_nothing(const Value& value, std::string_view name, const Schema& schema) {
  // To is_stored_as(), a field that the server drops is stored as nothing whatever it holds.
  return is_stored_as(value, {}, name, schema.type == Schema::Type::undeclared ? Schema() : schema);
}

bool is_nothing(const Value& value, const Place& place) { return is_nothing(value, place.name, *place.schema); }

// Whether there is something afterwards wherever something is wanted. The items of a list must be in the same order.
bool loses_nothing(const Value& wanted, const Value& afterwards, std::string_view name, const Schema& schema) {
  if (wanted.is_nil()) return true;
  if (afterwards.is_nil()) return is_nothing(wanted, name, schema);
  const Nesting nesting;
  if (wanted.is_list()) {
    return std::ranges::equal(wanted.items(), afterwards.items(), [&](const Value& item, const Value& stored) {
      return loses_nothing(item, stored, name, schema.item());
    });
  }
  return !wanted.is_map() || std::ranges::all_of(wanted.map(), [&](const Value::Entry& entry) {
    const std::string_view key = entry.key.string();
    return loses_nothing(entry.value, afterwards[key], key, schema.field(key));
  });
}

class EffectFinder {
 public:
  EffectFinder(std::string_view manager, bool knows_defaults, bool hides_live)
      : manager_(manager), knows_defaults_(knows_defaults), hides_live_(hides_live) {}

  Effects run(const Place& object) && {
    visit(object);
    return std::move(effects_);
  }

 private:
  using enum Place::Side;

  void visit(const Place& place) {
    if (place[wanted].is_unknown() || place[afterwards].is_unknown()) return;
    if (place.is_as_manifests_say() || (!place.moves() && !place.is_asked())) return;
    const Nesting nesting;
    if (!goes_as_a_whole(place)) {
      if (place.is_only(Kind::map)) return visit_entries(place);
      if (place.is_only(Kind::list) && visit_items(place)) return;
    }
    judge(place);
  }

  static bool has_parts_that_stand_alone(const Place& place) {
    return place.schema->type == Schema::Type::dictionary || place.schema->is_merged();
  }

  // What comes, goes or stays in one piece is told in one piece.
  static bool goes_as_a_whole(const Place& place) {
    if (has_parts_that_stand_alone(place)) return false;
    if (place[afterwards].is_nil()) return true;
    return place[wanted_with_defaults].is_nil() && place[wanted].is_nil() &&
           (!place.moves() || (place.stands_alone && place[live].is_nil()));
  }

  void visit_child(const Place& parent, manifest::Step step, Place child) {
    child.is_in_new_part = parent[live].is_nil();
    child.stands_alone = has_parts_that_stand_alone(parent);
    if (!parent.is_public()) {
      child.marked_old = child.marked_wanted = Value("").with_sensitive();
      visit(child);
      return;
    }
    path_.push_back(std::move(step));
    visit(child);
    path_.pop_back();
  }

  void visit_entries(const Place& map) {
    std::set<std::string_view> keys;
    for (const Place::Side side : {old, wanted, live, afterwards}) {
      if (!map[side].is_map()) continue;
      for (const Value::Entry& entry : map[side].map()) keys.insert(entry.key.string());
    }
    for (const std::string_view key : keys) {
      if (is_bookkeeping(real_path_, key)) continue;
      Place entry{.marked_old = manifest::field_of(map.marked_old, key),
                  .marked_wanted = manifest::field_of(map.marked_wanted, key),
                  .schema = &map.schema->field(key),
                  .name = key,
                  .owners = map.owners.field(key)};
      std::ranges::transform(map.values, entry.values.begin(), [&](const Value& value) { return value[key]; });
      real_path_.push_back({.key = std::string(key)});
      visit_child(map, real_path_.back(), std::move(entry));
      real_path_.pop_back();
    }
  }

  using Indexes = std::array<std::optional<std::size_t>, sides>;

  // False if the items of the sides cannot be lined up.
  bool visit_items(const Place& list) {
    std::optional<std::vector<Indexes>> items = lined_up_by_key(list);
    if (!items) items = lined_up_by_position(list);
    if (!items) return false;
    // The name of an item that the chart does not know may be a secret that it once had.
    const bool is_name_public = !has_secrets(list.marked_old) && !has_secrets(list.marked_wanted);
    for (const Indexes& indexes : *items) visit_item(list, indexes, is_name_public);
    return true;
  }

  void visit_item(const Place& list, const Indexes& indexes, bool is_name_public) {
    const auto item_of = [&](const Value& value, Place::Side side) {
      return value.is_plain() && indexes[side] && *indexes[side] < value.items().size() ? value.items()[*indexes[side]]
                                                                                        : Value();
    };
    Place item{.marked_old = item_of(list.marked_old, old),
               .marked_wanted = item_of(list.marked_wanted, wanted),
               .schema = &list.schema->item(),
               .name = list.name};
    for (std::size_t side = 0; side < sides; ++side)
      item.values[side] = item_of(list.values[side], static_cast<Place::Side>(side));
    item.owners = list.owners.item(item[live], list.schema->key_names());
    if (item[wanted].is_nil() && (is_token_volume(item[live]) || is_token_volume(item[afterwards]))) return;

    const Place::Side named_by =
        indexes[wanted] ? wanted : (indexes[old] ? old : (indexes[afterwards] ? afterwards : live));
    if (!indexes[named_by]) return;
    const Value name = named_by == wanted
                           ? item.marked_wanted
                           : (named_by == old ? item.marked_old : (is_name_public ? item[named_by] : Value()));
    real_path_.push_back({.index = indexes[named_by]});
    visit_child(list, manifest::step_to_item(*indexes[named_by], name, list.schema->key_names()), std::move(item));
    real_path_.pop_back();
  }

  // Unset unless every item has a key of its own.
  static std::optional<std::vector<Indexes>> lined_up_by_key(const Place& list) {
    std::map<std::string, std::size_t> numbers;
    std::vector<Indexes> items;  // in the order of the manifests, and never in that of keys, which may be secret
    for (std::size_t side = 0; side < sides; ++side) {
      const std::span<const Value> own = list.values[side].items();
      for (std::size_t index = 0; index < own.size(); ++index) {
        const auto key =
            manifest::reveal_key(outcome::with_default_keys(own[index], *list.schema), list.schema->key_names());
        if (!key) return std::nullopt;
        const auto [number, is_new] = numbers.emplace(*key, items.size());
        if (is_new) items.emplace_back();
        if (std::exchange(items[number->second][side], index)) return std::nullopt;
      }
    }
    return items;
  }

  // Unset unless the list keeps its length.
  static std::optional<std::vector<Indexes>> lined_up_by_position(const Place& list) {
    const std::size_t size = list[afterwards].items().size();
    const auto fits = [&](const Value& side) { return side.is_nil() || side.items().size() == size; };
    if (!std::ranges::all_of(list.values, fits)) return std::nullopt;
    std::vector<Indexes> items(size);
    for (std::size_t index = 0; index < size; ++index) {
      for (std::size_t side = 0; side < sides; ++side) {
        if (!list.values[side].is_nil()) items[index][side] = index;
      }
    }
    return items;
  }

  void judge(const Place& place) {
    if (has_holes(place[wanted]) || has_holes(place[afterwards])) return;
    if (place[wanted].is_nil() && !is_nothing(place[old], place)) {
      if (!place.moves() && !may_be_default(place)) add_not_applied();
    } else if (place[wanted].is_nil() || !place.is_asked() || erases_by_a_zero(place)) {
      if (place.moves() && !is_from_default_to_default(place)) add_side_effect(place);
    } else if (!is_as_wanted(place)) {
      place.moves() ? add_side_effect(place) : add_not_applied();
    }
  }

  // A chart that starts to write `caBundle: ""` does not read as one that takes a bundle away.
  static bool erases_by_a_zero(const Place& place) { return place[old].is_nil() && is_nothing(place[wanted], place); }

  static bool is_as_wanted(const Place& place) {
    if (place[afterwards].is_nil()) return is_nothing(place[wanted], place);
    return is_stored_as(place[wanted], place[afterwards], place.name, *place.schema) ||
           same_content(place[wanted_with_defaults], place[afterwards]);
  }

  // Of a field that leaves the manifest and stays in the object. Where the defaults are not known, it takes another
  // owner to show that it is none.
  bool may_be_default(const Place& place) const {
    if (is_nothing(place[afterwards], place) || same_content(place[afterwards], place[wanted_with_defaults]))
      return true;
    if (knows_defaults_ || place.stands_alone) return false;
    return place.owners.managers().empty() || place.owners.is_only(manager_);
  }

  bool is_from_default_to_default(const Place& place) const {
    if (!is_nothing(place[live], place) && !same_content(place[live], place[old_with_defaults])) return false;
    return is_nothing(place[afterwards], place) || same_content(place[afterwards], place[wanted_with_defaults]) ||
           is_assigned(place.name) || (!knows_defaults_ && place.is_in_new_part && !place.stands_alone);
  }

  void add_not_applied() {
    if (effects_.not_applied.empty() || effects_.not_applied.back() != path_) effects_.not_applied.push_back(path_);
  }

  // As for drift, a live value shows only where the chart has a public one.
  Value marked_live(const Place& place) const {
    if (place[live].is_nil()) return {};
    if (!place.is_public()) return place[live].with_sensitive();
    const bool is_public = !hides_live_ && !place[old].is_nil() && !manifest::is_collection(place[live]) &&
                           !has_secrets(place.marked_old) && !has_secrets(place.marked_wanted);
    return is_public ? place[live] : mark_sensitive(place[live]);
  }

  void add_side_effect(const Place& place) {
    std::vector<manifest::FieldChange>& effects = effects_.side_effects;
    if (!effects.empty() && effects.back().path == path_) return;
    manifest::FieldChange effect{.path = path_, .before = marked_live(place)};
    const bool is_here = path_.size() == real_path_.size();
    if (is_here && place[afterwards].is_nil()) {
      effect.edit = Edit::remove;
    } else {
      const bool is_the_charts = is_here && same_content(place[wanted], place[afterwards]);
      effect.after = is_the_charts ? place.marked_wanted
                                   : make_unknown({Source::Kind::cluster, "the API server"}, UnknownType::any);
      if (is_here && place[live].is_nil()) effect.edit = Edit::add;
    }
    effects.push_back(std::move(effect));
  }

  std::string_view manager_;
  bool knows_defaults_;
  bool hides_live_;
  manifest::Path real_path_;
  manifest::Path path_;  // as much of that as may be shown
  Effects effects_;
};

Value comparable(const Value& object) { return revealed(manifest::canonical_live(object)); }

}  // namespace

Effects effects_of(const Run& run, const outcome::Run& helm, const Step& step, const Value& afterwards) {
  const Value marked_old = step.target.live.is_nil() || step.target.old.is_nil() ? Value() : step.change->before;
  const Value old = revealed(marked_old);
  const Value wanted = revealed(step.object->value);
  const Value live = comparable(step.target.live);
  const Value stored = comparable(afterwards);
  const Schema& schema = manifest::schema_of(wanted);
  // Of a new object that only the model has seen, all that can be told is what the server would drop.
  if (live.is_nil() && !step.is_live_read && loses_nothing(wanted, stored, {}, schema)) return {};
  const Place object{
      .values = {old, wanted, outcome::with_known_defaults(old), outcome::with_known_defaults(wanted), live, stored},
      .marked_old = marked_old,
      .marked_wanted = step.object->value,
      .schema = &schema,
      .owners = manifest::Ownership(live)};
  const bool may_hold_old_secrets = !run.terms.history.failed.empty();
  return EffectFinder(helm.manager, outcome::knows_defaults_of(wanted, run.modelled_minor()), may_hold_old_secrets)
      .run(object);
}

}  // namespace chartplan::check
