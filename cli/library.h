// chartplan.h with C++ manners: handles free themselves, errors are thrown as Failure, and Ctrl-C cancels each call.
#pragma once

#include <chartplan.h>

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/post_renderer.h"

namespace chartplan::cli {

using Json = nlohmann::json;

template <typename Handle, void (*free_handle)(Handle*)>
using Owned = std::unique_ptr<Handle, std::integral_constant<void (*)(Handle*), free_handle>>;

using Context = Owned<chartplan_context, chartplan_context_free>;
using Chart = Owned<chartplan_chart, chartplan_chart_free>;
using Cluster = Owned<chartplan_cluster, chartplan_cluster_free>;
using Set = Owned<chartplan_set, chartplan_set_free>;

// Frees the error and throws its message, if there is one.
void check(chartplan_error* error);

class Result {
 public:
  explicit Result(chartplan_result* result) : result_(result) {}

  const char* json() const { return chartplan_result_json(result_.get()); }
  std::string_view output() const;
  bool has_changes() const { return chartplan_result_has_changes(result_.get()); }

 private:
  Owned<chartplan_result, chartplan_result_free> result_;
};

// All is read and loaded by now, so planning and then resolving one sees the same inputs.
struct Release {
  std::string request;
  Chart chart;
  Cluster cluster;
  PostRenderer post_renderer;
};

class Library {
 public:
  // With no options, the limits are the defaults, and advice names the command's flags.
  Library();
  explicit Library(const Json& options);

  Chart load_chart(const Json& source) const;
  Cluster open_cluster(const Json& settings) const;
  Set load_helmfile(const Json& request) const;
  Result describe(const Set& set) const;

  // The text of a file, or of standard input for "-", in any encoding that a values file may have.
  std::string read_text(const std::string& path) const;

  Result render(const Release& release) const;
  Result plan(const Release& release) const;
  Result compare(const Release& base, const Release& head) const;
  Result resolve(const Release& release, const std::optional<std::string>& plan) const;
  // Helm's output goes to standard error. If `show_final_plan` throws, Helm does not start.
  Result apply(const Release& release, const std::optional<std::string>& plan,
               const std::function<void(const char* plan)>& show_final_plan) const;
  Result render(const Set& set, const Json& request) const;
  Result plan(const Set& set, const Json& request) const;
  Result compare(const Set& base, const Set& head, const Json& request) const;
  Result apply(const Set& set, const Json& request, const std::optional<std::string>& plan,
               const std::function<void(const char* plan)>& show_final_plan) const;
  Result diff_revisions(const Cluster& cluster, const Json& request) const;
  Result explain(const Release& release, const std::string& object, const std::string& field) const;
  Result format(const char* plan, const Json& options) const;
  Result format_many(const std::vector<std::string>& plans, const std::vector<std::string>& titles,
                     const Json& options) const;
  Result gate(const char* plan, const Json& request) const;
  Result canonicalize(const Json& request) const;
  Result diff(const Json& request) const;

 private:
  Context context_;
};

Result describe_library();

// Any bytes as the `text` or `base64` of a request, and back from a result.
Json to_content(std::string_view bytes);
std::string from_content(const Json& content);

}  // namespace chartplan::cli
