#include "core/manifest/content.h"
#include "core/manifest/drift.h"
#include "core/manifest/equivalence.h"
#include "core/manifest/kinds.h"
#include "core/manifest/ownership.h"
#include "core/manifest/written_fields.h"

namespace chartplan::manifest {
namespace {

class ConflictFinder {
 public:
  explicit ConflictFinder(std::string_view manager) : manager_(manager) {}

  std::vector<Conflict> run(const Value& desired, const Value& live) && {
    visit(written_fields(desired), live, "", schema_of(live), Ownership(live));
    return std::move(conflicts_);
  }

 private:
  void visit(const Value& desired, const Value& live, std::string_view name, const Schema& schema,
             const Ownership& owners) {
    if (desired.is_nil() || live.is_nil() || owners.managers().empty() || owners.is_only(manager_)) return;
    const Nesting nesting;
    if (!owners.is_divided() || !desired.is_plain() || desired.kind() != live.kind()) {
      if (!leaves_as_is(desired, live, name, schema, owners)) report(owners);
    } else if (desired.is_map()) {
      for (const auto& [key, value] : desired.map()) {
        const std::string_view field = key.string();
        path_.push_back({.key = std::string(field)});
        visit(value, live[field], field, schema.field(field), owners.field(field));
        path_.pop_back();
      }
    } else {
      visit_items(desired.items(), live.items(), schema, owners);
    }
  }

  void visit_items(std::span<const Value> desired, std::span<const Value> live, const Schema& schema,
                   const Ownership& owners) {
    const ListType type(schema, owners);
    const KeyedItems live_items(live, type.names());
    for (std::size_t index = 0; index < desired.size(); ++index) {
      const Value& live_item = live_items.like(desired[index]);
      path_.push_back(step_to_item(index, desired[index], type.names()));
      visit(desired[index], live_item, "", schema.item(), owners.item(live_item, type.names()));
      path_.pop_back();
    }
  }

  // What is owned as a whole, such as a selector or a Role's rules, is replaced as a whole. The server compares before
  // it fills in defaults, so even those count as keys that the apply takes away.
  static bool leaves_as_is(const Value& desired, const Value& live, std::string_view name, const Schema& schema,
                           const Ownership& owners) {
    return is_stored_as(desired, live, name, schema) && (owners.is_divided() || !has_more_keys(desired, live));
  }

  void report(const Ownership& owners) {
    for (const std::string_view manager : owners.managers()) {
      if (manager != manager_) conflicts_.push_back({path_, std::string(manager)});
    }
  }

  std::string_view manager_;
  Path path_;
  std::vector<Conflict> conflicts_;
};

}  // namespace

std::vector<Conflict> find_conflicts(const Value& desired, const Value& live, const Applier& applier) {
  if (!applier.server_side) return {};
  return ConflictFinder(applier.manager).run(desired, live);
}

}  // namespace chartplan::manifest
