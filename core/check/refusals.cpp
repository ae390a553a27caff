#include "core/check/refusals.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "core/base/strings.h"
#include "core/check/mending.h"
#include "core/check/notices.h"
#include "core/check/quoting.h"
#include "core/compare/immutable.h"
#include "core/compare/live.h"
#include "core/value/pointer.h"

namespace chartplan::check {
namespace {

using release::Cause;
using release::Refused;

constexpr std::size_t most_causes_told = 4;

bool is_immutable(std::span<const Cause> causes) {
  return !causes.empty() && std::ranges::all_of(causes, &Cause::is_immutable);
}

std::string_view advice_on(const Refused& refusal) {
  if (is_immutable(refusal.causes)) return "Take the change back, give the object another name, or delete it first.";
  if (refusal.reason == "AlreadyExists") return "Delete it, or give the hook the delete policy before-hook-creation.";
  switch (refusal.by) {
    case Refused::By::admission: return "Change the values or the chart to meet the cluster's rules.";
    case Refused::By::capacity: return "Free what it needs in the cluster, or change the values.";
    case Refused::By::helm:
    case Refused::By::validation: break;
  }
  return "Correct the values or the chart, or the live object if the field is not the chart's.";
}

class RefusedStep {
 public:
  RefusedStep(const Run& run, const outcome::Run& helm, const Step& step, std::span<const Step> earlier,
              plan::Draft& draft)
      : run_(run), helm_(helm), step_(step), earlier_(earlier), draft_(draft) {}

  void note(const Refused& refusal, plan::Judge judge, Admission& admission) const {
    // The server often names only `spec`, or no field at all, where the model can tell which.
    const std::vector<Cause> modelled = judge == plan::Judge::server ? causes_by_model(step_) : refusal.causes;
    const bool is_model_closer = refusal.by == Refused::By::validation && !modelled.empty() &&
                                 (refusal.causes.empty() || (is_immutable(refusal.causes) && is_immutable(modelled)));
    const std::vector<Cause>& causes = is_model_closer ? modelled : refusal.causes;
    compare::flag_immutable(causes, *step_.change);

    const manifest::Path field = causes.empty() ? manifest::Path() : path_of(first_of(causes).front());
    const std::string_view who = refusal.by == Refused::By::helm ? "Helm" : "The API server";
    const std::string doubt = doubt_about(refusal, admission);
    add_failure(
        notice_about(is_immutable(causes) ? NoticeCode::immutable_field : NoticeCode::write_refused,
                     step_.change->identity, field,
                     concat(who, " refuses this: ", reason_of(refusal, judge, field), ". ", doubt, advice_on(refusal))),
        doubt.empty(), draft_);
  }

  // What a hole, or something that only the cluster knows, leaves open.
  void note_possible(const std::vector<Cause>& causes) const {
    compare::flag_immutable(causes, *step_.change);
    const manifest::Path field = path_of(causes.front());
    add_failure(
        notice_about(
            is_immutable(causes) ? NoticeCode::immutable_field : NoticeCode::may_fail, step_.change->identity, field,
            concat("The API server may refuse this: ", reason_of({.causes = causes}, plan::Judge::model, field), '.')),
        false, draft_);
  }

 private:
  std::vector<Cause> causes_by_model(const Step& step) const {
    Judgement judgement = judge_by_model(run_, helm_, step);
    if (auto* refused = std::get_if<Refused>(&judgement.verdict)) return std::move(refused->causes);
    return {};
  }

  manifest::Path path_of(const Cause& cause) const {
    return compare::path_of(cause, step_.change->before, step_.object->value);
  }

  // The few that are told. A server lists some of them in an order of chance.
  std::vector<Cause> first_of(const std::vector<Cause>& causes) const {
    std::map<manifest::Path, std::vector<Cause>> by_path;
    for (const Cause& cause : causes) by_path[path_of(cause)].push_back(cause);
    std::vector<Cause> first;
    for (auto at = by_path.begin(); at != by_path.end() && first.size() < most_causes_told; ++at) {
      std::ranges::stable_sort(at->second, {},
                               [&](const Cause& it) { return std::pair(quote(it), quoter_.quote(it.field)); });
      std::ranges::move(at->second, std::back_inserter(first));
    }
    first.resize(std::min(first.size(), most_causes_told));
    return first;
  }

  std::string quote(const Cause& cause) const {
    const std::string pointer = pointer_of(path_of(cause));
    // A refused change to a pod comes with a diff of all of it.
    const std::string_view first_line = std::string_view(cause.message).substr(0, cause.message.find('\n'));
    const bool is_secret =
        has_secrets_at(step_.object->value, pointer) || has_secrets_at(step_.change->before, pointer);
    return quoter_.quote(first_line, is_secret ? Topic::secret_field : Topic::public_field);
  }

  std::string reason_of(const Refused& refusal, plan::Judge judge, const manifest::Path& named_field) const {
    const bool has_causes = !refusal.causes.empty() && refusal.by != Refused::By::admission;
    if (!has_causes) return without_full_stop(quoter_.quote(refusal.message));
    std::vector<std::string> reasons;
    for (const Cause& cause : first_of(refusal.causes)) {
      // The object lacks a field that is required, so only the cause can name it.
      const manifest::Path path = path_of(cause);
      const bool is_named = overlaps(path, named_field) && (refusal.causes.size() == 1 || reasons.empty()) &&
                            cause.field.ends_with(path.empty() ? "" : path.back().key);
      const std::string reason = judge == plan::Judge::server ? quote(cause) : cause.message;
      reasons.push_back(without_full_stop(
          is_named || cause.field.empty() ? reason : concat(quoter_.quote(cause.field), ": ", reason)));
    }
    const std::size_t untold = refusal.causes.size() - reasons.size();
    return concat(join(reasons, "; "), untold > 0 ? concat("; and ", untold, " more") : "");
  }

  static std::string without_full_stop(std::string text) {
    if (text.ends_with('.') && !text.ends_with("...")) text.pop_back();
    return text;
  }

  // Whether the same object would be refused in an empty cluster too.
  bool is_invalid_in_itself() const {
    Step anew = step_;
    anew.target.old = anew.target.live = {};
    return !causes_by_model(anew).empty();
  }

  // A sentence on why the refusal may not come, or nothing if it is certain.
  std::string doubt_about(const Refused& refusal, Admission& admission) const {
    if (step_.change->conditional) return "The chart may not render it. If it does, the apply fails. ";
    if (!step_.object->key && is_immutable(refusal.causes)) return "Its name is not known yet. ";
    if (!run_.cluster.has_cluster() && compare::expires(step_.change->before) && !is_invalid_in_itself())
      return "The apply fails unless it has expired by then. ";
    if (refusal.by != Refused::By::admission && is_invalid_in_itself()) return "";
    const auto unless = [](std::string_view what, const plan::DraftChange& change) {
      return concat("The apply fails unless ", what, describe(change.identity), ", which comes first, fixes that. ");
    };
    if (const Step* mender = step_that_may_mend(refusal, step_, earlier_, admission))
      return unless(mender->is_hook() ? "the hook " : "the change to ", *mender->change);
    const plan::DraftChange* deletion = deletion_that_may_mend(refusal, step_, draft_.changes);
    return deletion != nullptr ? unless("the deletion of ", *deletion) : "";
  }

  const Run& run_;
  const outcome::Run& helm_;
  const Step& step_;
  std::span<const Step> earlier_;
  plan::Draft& draft_;
  Quoter quoter_{step_};
};

// Helm forces no conflict in a hook, or in an object that an install creates.
Refused refusal_for(const release::Conflicted& conflicted) {
  Refused refusal{.by = Refused::By::validation};
  for (const release::FieldConflict& conflict : conflicted.conflicts)
    refusal.causes.push_back({conflict.field, concat(conflict.manager, " owns it")});
  return refusal;
}

}  // namespace

void note_refusals(const Run& run, const outcome::Run& helm, std::span<const Step> steps,
                   std::span<const Judgement> judgements, Admission& admission, plan::Draft& draft) {
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto step = [&] { return RefusedStep(run, helm, steps[i], steps.first(i), draft); };
    const release::Verdict& verdict = judgements[i].verdict;
    if (const auto* refused = std::get_if<Refused>(&verdict)) {
      step().note(*refused, judgements[i].judge, admission);
    } else if (const auto* conflicted = std::get_if<release::Conflicted>(&verdict)) {
      step().note(refusal_for(*conflicted), judgements[i].judge, admission);
    } else if (const auto* accepted = std::get_if<release::Accepted>(&verdict);
               accepted != nullptr && !accepted->may_be_refused.empty()) {
      step().note_possible(accepted->may_be_refused);
    }
  }
}

}  // namespace chartplan::check
