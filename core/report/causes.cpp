#include "core/report/causes.h"

#include <algorithm>
#include <set>

#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

bool is_the_chart(std::span<const Source> causes) {
  return causes.size() == 1 && causes[0].kind == Source::Kind::chart;
}

}  // namespace

Causes::Causes(const plan::Plan& plan, bool folds) {
  constexpr std::ptrdiff_t fewest_objects = 4;
  const auto is_changed_by_chart = [](const plan::Change& change) {
    return is_the_chart(change.because) ||
           std::ranges::any_of(change.fields, is_the_chart, &plan::FieldChange::because);
  };
  are_the_charts_by_default_ = folds && std::ranges::count_if(plan.changes, is_changed_by_chart) >= fewest_objects;
}

std::string Causes::comment_on(std::span<const Source> causes) const {
  if (causes.empty()) return are_the_charts_by_default_ ? "cause not known" : "";
  return are_the_charts_by_default_ && is_the_chart(causes) ? "" : "because of " + describe_sources(causes);
}

std::string Causes::of(const plan::Change& change) const {
  // A CRD in crds/ has neither side, and can only be the chart's.
  const bool enters_or_leaves = change.before.is_nil() != change.after.is_nil();
  return enters_or_leaves || !change.because.empty() ? comment_on(change.because) : "";
}

std::string Causes::of_all(std::span<const plan::FieldChange* const> fields) const {
  std::set<Source> causes;
  for (const plan::FieldChange* field : fields) causes.insert(field->because.begin(), field->because.end());
  return comment_on(std::vector(causes.begin(), causes.end()));
}

bool Causes::are_alike(std::span<const CommentedChange> changes) {
  if (changes.empty()) return false;
  const std::vector<Source>& first = changes[0].field->because;
  return (changes.size() > 1 || is_the_chart(first)) &&
         std::ranges::all_of(changes, [&](const CommentedChange& change) { return change.field->because == first; });
}

std::string Causes::add_to(std::span<CommentedChange> changes) const {
  if (are_alike(changes)) return comment_on(changes[0].field->because);
  const bool are_known =
      std::ranges::none_of(changes, [](const auto& change) { return change.field->because.empty(); });
  std::string heading;
  for (CommentedChange& change : changes) {
    const std::vector<Source>& causes = change.field->because;
    const bool is_named_already = !causes.empty() && causes == sources_of(change.field->after);
    if (are_known && is_the_chart(causes) && !are_the_charts_by_default_) {
      heading = "because of the chart, where no other cause is given";
    } else if (!is_named_already) {
      add_comment(change.comment, comment_on(causes));
    }
  }
  return heading;
}

}  // namespace chartplan::report
