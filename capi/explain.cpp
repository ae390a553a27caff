#include "core/explain/explain.h"

#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/request/release.h"
#include "core/base/utf8.h"

namespace chartplan::capi {
namespace {

std::string_view text_argument(const char* text, const char* name) {
  if (!utf8::is_valid(required(text, name)))
    throw Error(ErrorCode::invalid_request, "is not valid UTF-8", {.field = name});
  return text;
}

chartplan_result explain_field(const chartplan_release& release, const char* object, const char* field,
                               const report::Wording& wording) {
  const std::string_view object_name = text_argument(object, "object");
  const std::string_view path = text_argument(field, "field");
  const std::unique_ptr<release::Cluster> view = view_of(release.cluster);
  explain::Explanation explanation = explain::explain(read_plan_request(release, view.get()), object_name, path);
  for (explain::Dependency& value : explanation.values) {
    if (chart::Origin& origin = value.origin; origin.kind == chart::Origin::Kind::flag)
      origin.name = std::string(wording.option_for_values(origin.name));
  }
  return {.json = result_json(members_of(explanation)), .output = text_of(explanation)};
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_explain(const chartplan_context* context, const chartplan_release* release,
                                   const char* object, const char* field, chartplan_result** result) {
  return capi::call(context, nullptr, result, "result", [&] {
    return capi::explain_field(*capi::required(release, "release"), object, field, context->wording);
  });
}
