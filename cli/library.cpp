#include "cli/library.h"

#include <openssl/evp.h>

#include <algorithm>
#include <exception>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/system/files.h"
#include "cli/system/interrupt.h"
#include "cli/system/progress.h"
#include "cli/system/terminal.h"

namespace chartplan::cli {
namespace {

// Calls a function of the ABI whose last argument receives a new handle.
template <typename Handle, typename Function, typename... Inputs>
Handle* create(Function function, Inputs... inputs) {
  Handle* handle = nullptr;
  check(function(inputs..., &handle));
  return handle;
}

template <typename Function, typename... Inputs>
Result obtain(Function function, Inputs... inputs) {
  return Result(create<chartplan_result>(function, inputs...));
}

using Options = Owned<chartplan_options, chartplan_options_free>;

// For calls that Ctrl-C cancels, and that say what takes time.
Options interruptible() {
  static ProgressLine progress;
  Options options(create<chartplan_options>(chartplan_options_new));
  chartplan_options_set_cancellation(options.get(), interrupt_cancellation());
  progress.watch(*options);
  return options;
}

Context with_options(const Context& context, const Options& options) {
  return Context(create<chartplan_context>(chartplan_context_with_options, context.get(), options.get()));
}

Context new_context(Json options) {
  options.emplace("interface", "command");
  return Context(create<chartplan_context>(chartplan_context_new, options.dump().c_str()));
}

chartplan_release borrow(const Release& release) {
  return {.request = release.request.c_str(),
          .chart = release.chart.get(),
          .cluster = release.cluster.get(),
          .post_render = release.post_renderer.program.empty() ? nullptr : run_post_renderer,
          .post_render_data = const_cast<PostRenderer*>(&release.post_renderer)};
}

std::string recode(int (*codec)(unsigned char*, const unsigned char*, int), std::string_view input) {
  std::string output(input.size() / 3 * 4 + 5, '\0');  // enough for either direction, and a NUL
  const int size = codec(reinterpret_cast<unsigned char*>(output.data()),
                         reinterpret_cast<const unsigned char*>(input.data()), static_cast<int>(input.size()));
  output.resize(std::max(size, 0));
  return output;
}

struct FinalPlanWatcher {
  const std::function<void(const char*)>& show;
  std::exception_ptr failure = nullptr;

  static void take(void* self, const char* plan) noexcept {
    auto& watcher = *static_cast<FinalPlanWatcher*>(self);
    try {
      ProgressLine::erase();
      watcher.show(plan);
    } catch (...) {
      watcher.failure = std::current_exception();
      chartplan_cancel(interrupt_cancellation());
    }
  }
};

void print_helms_line(void* /*unused*/, const char* line) noexcept {
  ProgressLine::erase();
  print_note(line);
}

Result watch_apply(const Context& context, const std::function<void(const char*)>& show_final_plan,
                   const std::function<Result(const chartplan_context* watched)>& apply) {
  FinalPlanWatcher watcher{show_final_plan};
  const Options options = interruptible();
  chartplan_options_set_final_plan(options.get(), FinalPlanWatcher::take, &watcher);
  chartplan_options_set_output(options.get(), print_helms_line, nullptr);
  try {
    Result result = apply(with_options(context, options).get());
    if (!watcher.failure) return result;
  } catch (const Failure&) {
    if (!watcher.failure) throw;
  }
  std::rethrow_exception(watcher.failure);
}

bool is_gated(const chartplan_error* error) {
  using namespace std::string_view_literals;
  return chartplan_error_code(error) == "refused"sv && chartplan_error_field(error) == "fail_on"sv &&
         chartplan_error_object(error) == ""sv;
}

}  // namespace

void check(chartplan_error* error) {
  ProgressLine::erase();  // every call ends here
  const Owned<chartplan_error, chartplan_error_free> owned(error);
  if (!owned) return;
  const std::string message = chartplan_error_message(error);
  // What follows the first line is Helm's own output, which has been printed.
  if (std::string_view(chartplan_error_code(error)) == "helm") throw Failure(message.substr(0, message.find('\n')));
  if (is_gated(error)) throw Gated(message);
  throw Failure(message);
}

std::string_view Result::output() const {
  std::size_t size = 0;
  const char* bytes = chartplan_result_output(result_.get(), &size);
  return {bytes, size};
}

Library::Library() : Library(Json()) {}

Library::Library(const Json& options) : context_(with_options(new_context(options), interruptible())) {}

Chart Library::load_chart(const Json& source) const {
  return Chart(create<chartplan_chart>(chartplan_chart_load, context_.get(), source.dump().c_str(), nullptr));
}

Set Library::load_helmfile(const Json& request) const {
  return Set(create<chartplan_set>(chartplan_set_load_helmfile, context_.get(), request.dump().c_str()));
}

Result Library::describe(const Set& set) const { return obtain(chartplan_set_describe, context_.get(), set.get()); }

Cluster Library::open_cluster(const Json& settings) const {
  return Cluster(create<chartplan_cluster>(chartplan_cluster_open, context_.get(), settings.dump().c_str()));
}

std::string Library::read_text(const std::string& path) const {
  const std::string bytes = read_input(path);
  return std::string(
      obtain(chartplan_decode_text, context_.get(), input_name(path).c_str(), bytes.data(), bytes.size()).output());
}

Result Library::render(const Release& release) const {
  const chartplan_release borrowed = borrow(release);
  return obtain(chartplan_render, context_.get(), &borrowed, nullptr);
}

Result Library::plan(const Release& release) const {
  const chartplan_release borrowed = borrow(release);
  return obtain(chartplan_plan, context_.get(), &borrowed, nullptr);
}

Result Library::compare(const Release& base, const Release& head) const {
  const chartplan_release old_side = borrow(base);
  const chartplan_release new_side = borrow(head);
  return obtain(chartplan_compare, context_.get(), &old_side, &new_side);
}

Result Library::resolve(const Release& release, const std::optional<std::string>& plan) const {
  const chartplan_release borrowed = borrow(release);
  return obtain(chartplan_resolve, context_.get(), &borrowed, plan ? plan->c_str() : nullptr, nullptr);
}

Result Library::apply(const Release& release, const std::optional<std::string>& plan,
                      const std::function<void(const char* plan)>& show_final_plan) const {
  const chartplan_release borrowed = borrow(release);
  return watch_apply(context_, show_final_plan, [&](const chartplan_context* watched) {
    return obtain(chartplan_apply, watched, &borrowed, plan ? plan->c_str() : nullptr);
  });
}

Result Library::render(const Set& set, const Json& request) const {
  return obtain(chartplan_set_render, context_.get(), set.get(), request.dump().c_str());
}

Result Library::plan(const Set& set, const Json& request) const {
  return obtain(chartplan_set_plan, context_.get(), set.get(), request.dump().c_str(), nullptr, 0U);
}

Result Library::compare(const Set& base, const Set& head, const Json& request) const {
  return obtain(chartplan_set_compare, context_.get(), base.get(), head.get(), request.dump().c_str());
}

Result Library::apply(const Set& set, const Json& request, const std::optional<std::string>& plan,
                      const std::function<void(const char* plan)>& show_final_plan) const {
  return watch_apply(context_, show_final_plan, [&](const chartplan_context* watched) {
    return obtain(chartplan_set_apply, watched, set.get(), request.dump().c_str(), nullptr, 0U,
                  plan ? plan->c_str() : nullptr);
  });
}

Result Library::diff_revisions(const Cluster& cluster, const Json& request) const {
  return obtain(chartplan_diff_revisions, context_.get(), cluster.get(), request.dump().c_str());
}

Result Library::explain(const Release& release, const std::string& object, const std::string& field) const {
  const chartplan_release borrowed = borrow(release);
  return obtain(chartplan_explain, context_.get(), &borrowed, object.c_str(), field.c_str());
}

Result Library::format(const char* plan, const Json& options) const {
  return obtain(chartplan_format, context_.get(), plan, options.dump().c_str());
}

Result Library::format_many(const std::vector<std::string>& plans, const std::vector<std::string>& titles,
                            const Json& options) const {
  const auto c_strings = [](const std::vector<std::string>& texts) {
    std::vector<const char*> pointers;
    for (const std::string& text : texts) pointers.push_back(text.c_str());
    return pointers;
  };
  return obtain(chartplan_format_many, context_.get(), c_strings(plans).data(), c_strings(titles).data(), plans.size(),
                options.dump().c_str());
}

Result Library::gate(const char* plan, const Json& request) const {
  return obtain(chartplan_gate, context_.get(), plan, request.dump().c_str());
}

Result Library::canonicalize(const Json& request) const {
  return obtain(chartplan_canonicalize, context_.get(), request.dump().c_str(), nullptr);
}

Result Library::diff(const Json& request) const {
  return obtain(chartplan_diff, context_.get(), request.dump().c_str(), nullptr);
}

Result describe_library() { return obtain(chartplan_describe); }

Json to_content(std::string_view bytes) {
  if (is_utf8(bytes)) return {{"text", bytes}};
  return {{"base64", recode(EVP_EncodeBlock, bytes)}};
}

std::string from_content(const Json& content) {
  if (content.contains("text")) return content["text"];
  const auto& base64 = content.at("base64").get_ref<const std::string&>();
  std::string bytes = recode(EVP_DecodeBlock, base64);
  bytes.resize(bytes.size() - std::ranges::count(base64, '='));  // OpenSSL decodes padding as NULs
  return bytes;
}

}  // namespace chartplan::cli
