#include <algorithm>
#include <span>

#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "capi/plan.h"
#include "capi/request/fields.h"
#include "capi/request/schema_tables.h"
#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/report/report.h"

namespace chartplan::capi {
namespace {

struct ReportOptions {
  enum class Format : std::uint8_t { text, markdown, html };

  Format format;
  report::Style style;

  // `plans` are a plan, or several with their remarks.
  template <typename Plans, typename... Remarks>
  std::string report_of(const Plans& plans, const Remarks&... remarks) const {
    switch (format) {
      case Format::markdown: return report::markdown_report(plans, style, remarks...);
      case Format::html: return report::html_report(plans, style, remarks...);
      case Format::text: break;
    }
    return report::text_report(plans, style, remarks...);
  }
};

ReportOptions read_report_options(const char* json, report::Interface interface) {
  using Format = ReportOptions::Format;
  using report::Detail;
  Fields fields = Fields::of_optional_request(json, "options", schema::format);
  const ReportOptions options{
      fields["format"].choice<Format>({{"text", Format::text}, {"markdown", Format::markdown}, {"html", Format::html}}),
      {.detail = fields["detail"].choice<Detail>(
           {{"summary", Detail::summary}, {"normal", Detail::normal}, {"full", Detail::full}}),
       .colour = fields["color"].boolean(),
       .page = fields["page"].boolean(),
       .interface = interface}};
  fields.refuse_others();
  return options;
}

struct ManyPlans {
  std::vector<report::TitledPlan> plans;
  report::Remarks remarks;

  chartplan_result report(const ReportOptions& options) const {
    return {.json = result_json({}),
            .output = options.report_of(plans, remarks),
            .has_changes = std::ranges::any_of(plans, &plan::Plan::has_changes, &report::TitledPlan::plan)};
  }
};

chartplan_result format_plan(const char* plan_json, const ReportOptions& options) {
  if (std::optional<set::SetPlan> of_set = read_stored_set_plan(plan_json)) {
    ManyPlans many;
    add_to_report(std::move(*of_set), "", many.plans, many.remarks);
    return many.report(options);
  }
  const plan::Plan plan = read_stored_plan(plan_json);
  return {.json = result_json({}), .output = options.report_of(plan), .has_changes = plan.has_changes()};
}

// The limits are for each plan, as they were when it was made.
void add_one_of_many(const char* json, const std::string& title, std::size_t index, ManyPlans& many) {
  const Budget budget(Budget::limits(), Budget::cancellation());
  try {
    if (std::optional<set::SetPlan> of_set = read_stored_set_plan(json)) {
      add_to_report(std::move(*of_set), title, many.plans, many.remarks);
    } else {
      many.plans.push_back({read_stored_plan(json), title});
    }
  } catch (const Error& error) {
    if (error.code() != ErrorCode::invalid_request) throw;
    throw error.at({.field = concat("plans[", index, ']')});
  }
}

chartplan_result format_plans(std::span<const char* const> jsons, const char* const* titles,
                              const ReportOptions& options) {
  ManyPlans many;
  set::allow_memory_for_all();
  for (std::size_t index = 0; index < jsons.size(); ++index)
    add_one_of_many(jsons[index], titles != nullptr && titles[index] != nullptr ? titles[index] : "", index, many);
  return many.report(options);
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_format(const chartplan_context* context, const char* plan, const char* options,
                                  chartplan_result** result) {
  return capi::call(context, nullptr, result, "result", [&] {
    return capi::format_plan(plan, capi::read_report_options(options, context->wording.interface));
  });
}

chartplan_error* chartplan_format_many(const chartplan_context* context, const char* const* plans,
                                       const char* const* titles, size_t count, const char* options,
                                       chartplan_result** result) {
  return capi::call(context, nullptr, result, "result", [&] {
    const std::span all(count == 0 ? plans : capi::required(plans, "plans"), count);
    return capi::format_plans(all, titles, capi::read_report_options(options, context->wording.interface));
  });
}
