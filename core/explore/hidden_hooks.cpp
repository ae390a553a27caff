#include "core/explore/hidden_hooks.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/manifest/content.h"
#include "core/value/hole.h"
#include "core/value/rewrite.h"

namespace chartplan::explore {
namespace {

using manifest::Object;

Value with_unknowns_empty(const Value& value, const std::set<Source>& sources) {
  const Nesting nesting;
  if (manifest::is_public_map(value)) {
    return rewrite_entries(value, [&](auto /*key*/, const Value& it) { return with_unknowns_empty(it, sources); });
  }
  const auto is_among = [&](const Source& source) { return sources.contains(source); };
  if (!value.is_unknown() || std::ranges::none_of(value.hole().sources(), is_among)) return value;
  if (value.hole().kind() == Kind::string) return "";
  return value.hole().kind() == Kind::map || value.hole().kind() == Kind::unknown ? Value::of_map() : value;
}

// An emptied string may have gone into the name, which then tells nothing.
bool is_a_hook_among(const Object& object, const std::vector<Object>& others) {
  const auto name_of = [](const Object& it) { return it.value.child("metadata").child("name"); };
  std::set<bool> by_kind;
  for (const Object& other : others) {
    if (other.source != object.source || !identical(other.value.child("kind"), object.value.child("kind"))) continue;
    if (identical(name_of(other), name_of(object))) return other.is_hook;
    by_kind.insert(other.is_hook);
  }
  return by_kind == std::set{true};
}

}  // namespace

void find_hidden_hooks(std::vector<Object>& objects, const Value& values, const ObjectsOf& objects_of) {
  std::vector<Object*> open;
  std::set<Source> inputs;
  render::FileSet files;
  for (Object& object : objects) {
    const Value annotations = object.value.child("metadata").child("annotations");
    if (object.is_hook || !annotations.is_unknown()) continue;
    open.push_back(&object);
    files.insert(object.source);
    for (const Source& source : annotations.hole().sources()) {
      if (source.kind == Source::Kind::input) inputs.insert(source);
    }
  }
  if (inputs.empty()) return;
  try {
    const std::vector<Object> plainer = objects_of(with_unknowns_empty(values, inputs), files);
    for (Object* object : open) object->is_hook = is_a_hook_among(*object, plainer);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cancelled) throw;  // any other only means that the chart insists on a value
  }
}

}  // namespace chartplan::explore
