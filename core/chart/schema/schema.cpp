#include "core/chart/schema/schema.h"

#include "core/chart/schema/compiler.h"
#include "core/chart/schema/evaluator.h"

namespace chartplan::chart::schema {

Report validate(std::string_view schema_text, const Value& values, const Options& options) {
  Patterns patterns;
  Compiler compiler(options, patterns);
  const Node& schema = compiler.compile(schema_text);
  Evaluator evaluator(patterns);
  const Verdict verdict = evaluator.judge(schema, values);
  return {.violations = verdict == Verdict::no ? evaluator.explain(schema, values) : "",
          .is_deferred = verdict == Verdict::maybe,
          .warnings = compiler.warnings()};
}

}  // namespace chartplan::chart::schema
