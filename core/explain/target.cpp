#include "core/explain/target.h"

#include <algorithm>

#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/list_items.h"
#include "core/value/pointer.h"

namespace chartplan::explain {
namespace {

using manifest::Object;

[[noreturn]] void refuse(const char* argument, std::string message) {
  throw Error(ErrorCode::invalid_request, std::move(message), {.field = argument});
}

std::string listed(const std::vector<std::string>& names) {
  constexpr std::size_t most = 20;
  return names.empty() ? "nothing" : some_of(names, most);
}

std::string names_of(const std::vector<const Object*>& objects, bool with_namespace) {
  std::vector<std::string> names;
  for (const Object* object : objects) {
    const manifest::Identity& id = object->identity;
    names.push_back(
        concat(display(id.kind), '/', with_namespace ? display(id.namespace_) + '/' : "", display(id.name)));
  }
  return listed(names);
}

const Object& find_object(const manifest::Objects& objects, std::string_view name) {
  const std::vector<std::string_view> parts = split(name, "/");
  if (parts.size() > 3 || parts.front().empty()) refuse("object", "must be KIND, KIND/NAME or KIND/NAMESPACE/NAME");
  std::vector<const Object*> all;
  std::vector<const Object*> of_kind;
  std::vector<const Object*> named;
  for (const auto* role : objects.roles()) {
    for (const Object& object : *role) {
      const manifest::Identity& id = object.identity;
      all.push_back(&object);
      if (ascii_lower(display(id.kind)) != ascii_lower(parts.front())) continue;
      of_kind.push_back(&object);
      if ((parts.size() < 2 || display(id.name) == parts.back()) &&
          (parts.size() < 3 || display(id.namespace_) == parts[1]))
        named.push_back(&object);
    }
  }
  if (named.empty())
    refuse("object",
           concat("the chart renders no ", name, "; it has ", names_of(of_kind.empty() ? all : of_kind, false)));
  if (named.size() > 1 && parts.size() < 3)
    refuse("object", concat(name, " may be any of ", names_of(named, parts.size() == 2)));
  return *named.back();  // of two with one identity, the later is applied last
}

// Keys, indexes, and selectors such as "name=web".
std::vector<std::string> steps_in(std::string_view field) {
  if (field.starts_with('/')) return split_pointer(field);
  std::vector<std::string> steps;
  for (take_prefix(field, "."); !field.empty(); take_prefix(field, ".")) {
    const std::string_view close = take_prefix(field, "[\"") ? "\"]" : take_prefix(field, "[") ? "]" : "";
    steps.emplace_back(take_bytes(field, close.empty() ? field.find_first_of(".[") : field.find(close)));
    if (!take_prefix(field, close)) refuse("field", concat("lacks a closing ", close));
  }
  if (steps.empty()) refuse("field", "must be a path such as spec.replicas, or a JSON Pointer");
  return steps;
}

struct Child {
  manifest::Step step;
  const Value* value;

  std::string name() const {
    return step.index && step.key.empty() ? concat(*step.index)
           : step.index                   ? concat(step.key, '=', step.label)
                                          : step.key;
  }
};

std::vector<Child> children_of(const Value& value, const manifest::Schema& schema) {
  std::vector<Child> children;
  if (manifest::is_public_map(value)) {
    for (const auto& [key, child] : value.map()) children.push_back({{.key = std::string(key.string())}, &child});
  } else if (manifest::is_public_list(value)) {
    for (const Value& item : value.list())
      children.push_back({manifest::step_to_item(children.size(), item, schema.key_names()), &item});
  }
  return children;
}

}  // namespace

Target find_target(const manifest::Objects& objects, std::string_view object, std::string_view field) {
  Target target{&find_object(objects, object), {}, {}};
  const Value* value = &target.object->value;
  const manifest::Schema* schema = &manifest::schema_of(*value);
  for (const std::string& step : steps_in(field)) {
    const std::vector<Child> children = children_of(*value, *schema);
    const auto found = std::ranges::find_if(children, [&](const Child& it) {
      return it.name() == step || (it.step.index && concat(*it.step.index) == step);
    });
    if (found == children.end()) {
      std::vector<std::string> names;
      for (const Child& child : children) names.push_back(child.name());
      const std::string holder = target.path.empty() ? "the object" : describe(target.path);
      refuse("field", concat(describe(target.object->identity), " has no `", step, "` there; ", holder,
                             value->is_plain() ? concat(" has ", listed(names)) : concat(" is ", display(*value))));
    }
    schema = found->step.index ? &schema->item() : &schema->field(found->step.key);
    value = found->value;
    target.path.push_back(found->step);
  }
  target.value = *value;
  return target;
}

}  // namespace chartplan::explain
