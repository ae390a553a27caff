#include <algorithm>
#include <array>
#include <utility>

#include "capi/boundary/call.h"
#include "capi/request/fields.h"
#include "capi/request/schema_tables.h"
#include "core/base/arena.h"

namespace chartplan::capi {
namespace {

constexpr std::array<std::pair<std::string_view, std::size_t Limits::*>, 10> limit_members{{
    {"nesting", &Limits::nesting},
    {"steps", &Limits::steps},
    {"string_bytes", &Limits::string_bytes},
    {"collection_items", &Limits::collection_items},
    {"output_bytes", &Limits::output_bytes},
    {"memory_bytes", &Limits::memory_bytes},
    {"alias_bytes", &Limits::alias_bytes},
    {"archive_bytes", &Limits::archive_bytes},
    {"reply_bytes", &Limits::reply_bytes},
    {"branch_runs", &Limits::branch_runs},
}};
static_assert(sizeof(Limits) == limit_members.size() * sizeof(std::size_t), "every limit can be set");
static_assert(std::ranges::all_of(limit_members,
                                  [](const auto& limit) {
                                    return Limits{}.*limit.second == schema::limits.find(limit.first)->default_integer;
                                  }),
              "the schema has the core's defaults");

// There is no context yet to word an error, so this does.
Limits read_limits(const Field& object, const report::Wording& wording) {
  try {
    Fields fields(object);
    Limits limits;
    for (const auto& [name, member] : limit_members) limits.*member = fields[name].whole_number();
    fields.refuse_others();
    return limits;
  } catch (const Error& error) {
    throw error.at({.field = wording.option_for_field(error.location().field)});
  }
}

report::Interface read_interface(const Field& field) {
  using enum report::Interface;
  return field.choice<report::Interface>({{"c", c},
                                          {"command", command},
                                          {"helm_diff", helm_diff},
                                          {"python", python},
                                          {"go", go},
                                          {"terraform", terraform},
                                          {"other", other}});
}

chartplan_context read_context(const char* options) {
  Fields fields = Fields::of_request(options, "options", schema::context);
  const report::Wording wording{read_interface(fields["interface"])};
  chartplan_context context{.limits = read_limits(fields["limits"], wording),
                            .threads = fields["threads"].whole_number(),
                            .wording = wording};
  fields.refuse_others();
  return context;
}

}  // namespace
}  // namespace chartplan::capi

namespace capi = chartplan::capi;

chartplan_error* chartplan_context_new(const char* options, chartplan_context** context) {
  if (options == nullptr) return capi::make_default(context, "context");
  // Options this short cannot be nested deeply, so they are spared a thread.
  constexpr std::size_t short_options = 100;
  if (context != nullptr && std::string_view(options).size() <= short_options) {
    *context = nullptr;
    chartplan_error* const failure =
        capi::guarded([&] { *context = std::make_unique<chartplan_context>(capi::read_context(options)).release(); });
    chartplan::arena::end_lease();
    return failure;
  }
  const chartplan_context defaults;
  return capi::call(&defaults, nullptr, context, "context", [&] { return capi::read_context(options); });
}

void chartplan_context_free(chartplan_context* context) { delete context; }

chartplan_error* chartplan_cancellation_new(chartplan_cancellation** cancellation) {
  return capi::make_default(cancellation, "cancellation");
}

void chartplan_cancel(chartplan_cancellation* cancellation) {
  if (cancellation != nullptr) *cancellation->is_cancelled = true;
}

void chartplan_cancellation_free(chartplan_cancellation* cancellation) { delete cancellation; }
