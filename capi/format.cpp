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

  template <typename Plans>
  std::string report_of(const Plans& plans) const {
    switch (format) {
      case Format::markdown: return report::markdown_report(plans, style);
      case Format::html: return report::html_report(plans, style);
      case Format::text: break;
    }
    return report::text_report(plans, style);
  }
};

ReportOptions read_report_options(const char* json) {
  using Format = ReportOptions::Format;
  using report::Detail;
  Fields fields = Fields::of_optional_request(json, "options", schema::format);
  const ReportOptions options{
      fields["format"].choice<Format>({{"text", Format::text}, {"markdown", Format::markdown}, {"html", Format::html}}),
      {.detail = fields["detail"].choice<Detail>(
           {{"summary", Detail::summary}, {"normal", Detail::normal}, {"full", Detail::full}}),
       .colour = fields["color"].boolean(),
       .page = fields["page"].boolean()}};
  fields.refuse_others();
  return options;
}

chartplan_result format_plan(const char* plan_json, const char* options_json) {
  const ReportOptions options = read_report_options(options_json);
  const plan::Plan plan = read_stored_plan(plan_json);
  return {.json = result_json({}), .output = options.report_of(plan), .has_changes = plan.has_changes()};
}

// The limits are for each plan, as they were when it was made.
plan::Plan read_one_of_many(const char* json, std::size_t index) {
  const Budget budget(Budget::limits(), Budget::cancellation());
  try {
    return read_stored_plan(json);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::invalid_request) throw;
    throw error.at({.field = concat("plans[", index, ']')});
  }
}

chartplan_result format_plans(std::span<const char* const> jsons, const char* const* titles, const char* options_json) {
  const ReportOptions options = read_report_options(options_json);
  std::vector<report::TitledPlan> plans;
  for (const char* json : jsons) {
    const std::size_t index = plans.size();
    plans.push_back(
        {read_one_of_many(json, index), titles != nullptr && titles[index] != nullptr ? titles[index] : ""});
  }
  return {.json = result_json({}),
          .output = options.report_of(plans),
          .has_changes = std::ranges::any_of(plans, &plan::Plan::has_changes, &report::TitledPlan::plan)};
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_format(const chartplan_context* context, const char* plan, const char* options,
                                  chartplan_result** result) {
  return capi::call(context, nullptr, result, "result", [&] { return capi::format_plan(plan, options); });
}

chartplan_error* chartplan_format_many(const chartplan_context* context, const char* const* plans,
                                       const char* const* titles, size_t count, const char* options,
                                       chartplan_result** result) {
  return capi::call(context, nullptr, result, "result", [&] {
    return capi::format_plans({count == 0 ? plans : capi::required(plans, "plans"), count}, titles, options);
  });
}
