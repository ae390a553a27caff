#include "core/chart/schema/schema.h"

#include "core/chart/schema/compiler.h"
#include "core/chart/schema/evaluator.h"

namespace chartplan::chart::schema {

Options options_for(const HelmVersion& helm, std::function<std::string(const std::string& url)> fetch) {
  return {.fetch = std::move(fetch),
          .ignores_unknown_urns = helm.ignores_unknown_urns,
          .follows_http = helm.downloads_schemas,
          .is_old_validator = helm.has_old_validator};
}

Report validate(std::string_view schema_text, const Value& values, const Options& options) {
  Compiler compiler(options);
  const Node& schema = compiler.compile(schema_text);
  Evaluator evaluator;
  const Verdict verdict = evaluator.judge(schema, values);
  return {.violations = verdict == Verdict::no ? evaluator.explain(schema, values) : "",
          .is_deferred = verdict == Verdict::maybe,
          .warnings = compiler.warnings()};
}

}  // namespace chartplan::chart::schema
