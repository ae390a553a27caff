// merge and mergeOverwrite. They change their first argument, which ends up sharing maps with the others.
#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

enum class Precedence : std::uint8_t { target, source };

// The decision for one key. `present` is null if the target lacks the key. Two maps have been merged by now.
bool takes_offered(const Value* present, const Value& offered, Precedence precedence) {
  if (offered.is_nil()) return precedence == Precedence::source;
  if (present == nullptr || !tmpl::is_true(*present)) return true;
  return precedence == Precedence::source && !(present->is_map() && offered.is_map());
}

// A map[string]string takes nothing from a map of interface{}, not even a string.
void check_assignable(const Map& target, const Map& source) {
  const GoType* type = target.type();
  if (type == nullptr || type->element == Kind::nil) return;
  if (source.type() == nullptr || source.type()->element != type->element) {
    fail(concat("reflect.Value.SetMapIndex: value is not assignable to an element of ", type->name));
  }
}

void merge_into(const Call& call, Map& target, const Map& source, Precedence precedence) {
  const Nesting nesting;
  spend_steps(source.size());
  // The source may be, or hold, a map that is about to change.
  for (const auto& [key, offered] : std::vector(source.begin(), source.end())) {
    const Value* present = target.find(key.string());
    if (present != nullptr && present->is_map() && offered.is_map() && !present->map().is_nil()) {
      merge_into(call, Value(*present).map(), offered.map(), precedence);
      present = target.find(key.string());
    }
    if (!takes_offered(present, offered, precedence)) continue;
    check_assignable(target, source);
    call.write(target, key.string(), offered);
  }
}

template <Precedence precedence>
Ref<Map> merge_maps(const Call& call, Map& first, Rest<Param::map> sources) {
  Ref<Map> target = &first;
  for (const Value& source : sources) {
    if (target->is_nil() && !source.map().is_nil()) target = make<Map>();
    merge_into(call, *target, source.map(), precedence);
  }
  return target;
}

}  // namespace

void define_merge(FunctionTable& table) {
  define<merge_maps<Precedence::target>>(table, "merge", "mustMerge");
  define<merge_maps<Precedence::source>>(table, "mergeOverwrite", "mustMergeOverwrite");
}

}  // namespace chartplan::functions
