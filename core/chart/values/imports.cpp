#include "core/chart/values/imports.h"

#include <algorithm>
#include <ranges>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/values/coalesce.h"
#include "core/chart/values/tables.h"
#include "core/value/go_type.h"
#include "core/value/print.h"

namespace chartplan::chart {
namespace {

// Both ways to write an import as {child, parent}, which is also what templates then see in .Chart.Dependencies.
// Nil for anything else, and for one that another alias of the chart has already rewritten.
Value spelled_out(const Value& import) {
  const auto pair = [](const std::string& child, const std::string& parent) {
    return Value::of_map({{"child", child}, {"parent", parent}}, &string_map_type);
  };
  if (import.is_string()) return pair(concat("exports.", import.string()), ".");
  if (!import.is_map() || import.map().type() != nullptr) return {};
  return pair(print_value(import["child"]), print_value(import["parent"]));
}

Value nested_at(std::string_view dotted_path, Value table) {
  if (dotted_path == ".") return table;
  const auto keys = split(dotted_path, ".");
  for (const std::string_view key : keys | std::views::reverse) table = Value::of_map({{key, table}});
  return table;
}

// The nulls that are already imported also erase the same keys in the next subchart to be imported from.
void spread_nulls(const Value& imported, const Value& table) {
  if (!imported.is_map() || !table.is_map() || &imported.map() == &table.map()) return;
  const Nesting nesting;
  for (const auto& [key, value] : Map(imported.map())) {
    if (value.is_nil()) table.map().set(key.string(), value);
    spread_nulls(value, Value(table[key.string()]));
  }
}

// Imports share maps, so a second import of one can land inside the first, and Helm overflows its stack. Cutting the
// loop lets the maps be freed.
void refuse_loops(const Value& value, std::vector<const Map*>& ancestors) {
  if (!value.is_map()) return;
  const Nesting nesting;
  if (std::ranges::count(ancestors, &value.map()) > 0) {
    Value(value).map().clear();
    throw Error(ErrorCode::chart, "import-values puts a map inside itself");
  }
  ancestors.push_back(&value.map());
  for (const auto& entry : value.map()) refuse_loops(entry.value, ancestors);
  ancestors.pop_back();
}

void import_from(Tree& tree, Dependency& dependency, const Value& defaults, const Value& imported) {
  for (Value& import : dependency.import_values) import = spelled_out(import);
  std::erase_if(dependency.import_values, [](const Value& import) { return import.is_nil(); });
  for (const Value& import : dependency.import_values) {
    const std::string source = concat(dependency.name, '.', import["child"].string());
    const Value table = entry_at(defaults, source).value_or(Value());
    if (!table.is_map()) {
      tree.warn({NoticeCode::unusable_import,
                 concat("import-values names `", source, "`, which is not a map in the defaults"),
                 std::string(source)});
      continue;
    }
    const Value placed = nested_at(import["parent"].string(), table);
    if (tree.helm().spreads_imported_nulls) spread_nulls(imported, placed);
    fill_values(imported.map(), placed.map(), Nulls::stay);
    std::vector<const Map*> ancestors;
    refuse_loops(imported, ancestors);
  }
}

}  // namespace

void import_values(Tree& tree, Node& node) {
  const Nesting nesting;
  for (Node* child : node.children) import_values(tree, *child);
  if (!node.requirements->is_listed) return;
  // Even with nothing to import, the subcharts' defaults become the parent's, which decides what a null removes.
  node.defaults = coalesce(node, Value::of_map(), Nulls::stay, tree.helm());
  const Value imported = Value::of_map();
  for (Dependency* dependency : node.requirements->items) import_from(tree, *dependency, node.defaults, imported);
  if (imported.map().empty()) return;
  node.defaults = deep_copy(node.defaults);
  fill_values(node.defaults.map(), imported.map(), Nulls::stay);
}

}  // namespace chartplan::chart
