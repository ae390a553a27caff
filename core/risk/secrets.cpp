// Generated values that give way to new ones, which whoever has the old ones must learn.
#include <algorithm>
#include <map>
#include <tuple>

#include "core/base/strings.h"
#include "core/risk/checks.h"
#include "core/value/pointer.h"
#include "core/value/pointer_index.h"

namespace chartplan::risk {
namespace {

using Fate = plan::Generated::Fate;

using EditsByObject = std::map<const Transition*, PointerIndex<const plan::FieldChange*>>;

bool is_edited(const Transition& object, const std::string& pointer, EditsByObject& all) {
  const auto [edits, is_new] = all.try_emplace(&object);
  if (is_new) {
    for (const plan::FieldChange& edit : object.edits) edits->second.add(pointer_of(edit.path), &edit);
  }
  return edits->second.any_overlapping(pointer);
}

// A renamed object's values are new to memory, though not to their users.
bool replaces_a_value(Fate fate, const Transition& object, const std::string& pointer, EditsByObject& edits) {
  if (object.will_be.is_absent() || (object.hook != nullptr && !object.hook->runs)) return false;
  if (fate == Fate::regenerate || fate == Fate::rotate) return !object.stays() || is_edited(object, pointer, edits);
  return fate == Fate::create && object.predecessor != nullptr && object.is("", "Secret") &&
         reveal_at(object.former().value(), pointer) != nullptr;
}

}  // namespace

void note_regenerated_secrets(std::span<const plan::Generated> generated, Transitions all, Notices& risks) {
  if (generated.empty()) return;
  std::map<std::tuple<std::string, std::string, std::string, bool>, const Transition*> objects;
  for (const Transition& object : all) {
    const plan::Identity& id = object.change->identity;
    objects.try_emplace({display(id.kind), display(id.namespace_), display(id.name), object.hook != nullptr}, &object);
  }

  std::map<const Transition*, std::vector<std::string>> pointers;  // in the order of `all`
  EditsByObject edits;
  for (const plan::Generated& value : generated) {
    // Elsewhere it is then a copy or a checksum.
    const bool is_in_a_secret = std::ranges::count(value.landings, "Secret", &plan::ShownLanding::kind) > 0;
    for (const plan::ShownLanding& landing : value.landings) {
      if (is_in_a_secret ? landing.kind != "Secret" : contains(landing.pointer, "/template/metadata/")) continue;
      const auto found = objects.find({landing.kind, landing.namespace_name, landing.name, landing.in_hook});
      if (found != objects.end() && replaces_a_value(value.fate, *found->second, landing.pointer, edits)) {
        pointers[found->second].push_back(landing.pointer);
      }
    }
  }

  for (auto& [object, places] : pointers) {
    std::ranges::sort(places);
    std::vector<std::string> fields;
    for (const std::string& pointer : places) fields.push_back(join(split_pointer(pointer), "."));
    // Once its name is known, memory may have the value after all.
    const bool is_certain = !has_holes(object->change->identity.name);
    Notice& risk =
        risks.emplace_back(risk_of(NoticeCode::secret_regenerated, *object, {}, is_certain, {"gets", "may get"},
                                   concat(" a newly generated value in ", some_of(fields))));
    risk.pointer = places.front();
  }
}

}  // namespace chartplan::risk
