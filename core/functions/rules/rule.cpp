#include "core/functions/rules/rule.h"

#include "core/functions/groups.h"

namespace chartplan::functions {

void add_rules(FunctionTable& table) {
  define_engine_functions(table);
  add_collection_rules(table);
  add_comparison_rules(table);
  add_editing_rules(table);
  add_logic_rules(table);
  add_printing_rules(table);
  add_serializing_rules(table);
}

}  // namespace chartplan::functions
