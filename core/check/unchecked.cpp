#include "core/check/unchecked.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/check/mending.h"
#include "core/check/notices.h"
#include "core/check/quoting.h"
#include "core/manifest/content.h"

namespace chartplan::check {
namespace {

using Why = release::Undecided::Why;

class Unchecked {
 public:
  Unchecked(const Run& run, plan::Draft& draft) : run_(run), draft_(draft) {}

  void add(const Step& step, std::span<const Step> earlier, const release::NotAllowed& answer) {
    const std::string said = Quoter(step).quote(answer.message);
    // Rights often come with a namespace.
    if (run_.options.runs_helm && answer.is_for_any_such_write && !is_namespace_to_come(step, earlier)) {
      const std::string text =
          concat("These credentials may not write it: ", said, ". Apply with others, or have the right granted.");
      const bool is_certain = !step.change->conditional && running_hook_among(earlier) == nullptr &&
                              step_that_may_empower(answer.message, earlier) == nullptr;
      add_failure(notice_about(NoticeCode::write_forbidden, step.change->identity, {}, text), is_certain, draft_);
      return;
    }
    fail_if_required(ErrorCode::forbidden, step, said);
    list(step, "these credentials may not write");
  }

  void add(const Step& step, std::span<const Step> earlier, const release::Undecided& answer) {
    switch (answer.why) {
      case Why::unknown_value:  // resolve() asks
      case Why::awaited:
      case Why::missing_kind: return;  // note_unserved_kinds() tells whether it will be served by then
      case Why::missing_namespace: add_missing_namespace(step, earlier); return;
      case Why::missing_object: add_missing_object(step, earlier, answer.message); return;
      case Why::webhook: list(step, "a webhook takes no dry runs, or is down and may fail the apply too"); return;
      case Why::changed: list(step, "the outcome depends on changes that are under way"); return;
      case Why::cannot_ask:
        fail_if_required(ErrorCode::invalid_request, step, "this cluster was opened for reading only");
        list(step, "this cluster was opened for reading only");
        return;
      case Why::server: break;
    }
    fail_if_required(ErrorCode::bad_reply, step, Quoter(step).quote(answer.message));
    list(step, "it failed to answer");
  }

  // For a write that the server did not judge.
  void look_for_namespace(const Step& step, std::span<const Step> earlier) {
    if (run_.discovery() == nullptr || run_.discovery()->find("v1", "Namespace") == nullptr) return;
    if (!step.object->key || !step.target.live.is_nil()) return;
    const std::string& name = step.object->key->namespace_name;
    const bool holds_the_records = is_in_release_namespace(step) && run_.terms.history.newest_number > 0;
    if (name.empty() || holds_the_records || !sought_namespaces_.insert(name).second) return;
    if (run_.cluster.cluster().uid_of_namespace(name) == "") add_missing_namespace(step, earlier);
  }

  void finish() {
    for (const auto& [reason, steps] : listed_) {
      const std::string first = describe(steps.front()->change->identity);
      const std::string others = steps.size() > 1 ? concat(" and ", steps.size() - 1, " more") : "";
      draft_.warnings.push_back(
          {NoticeCode::not_checked,
           concat("The API server did not check ", first, others, ", since ", reason,
                  ". chartplan's own model judged instead, which knows no webhooks, policies or custom resources."),
           first});
    }
  }

 private:
  void list(const Step& step, std::string_view reason) { listed_[reason].push_back(&step); }

  void fail_if_required(ErrorCode code, const Step& step, std::string_view reason) const {
    if (run_.options.server_check != ServerCheck::required) return;
    throw Error(code, concat("the server check is required, and cannot be made: ", reason),
                {.object = describe(step.change->identity)});
  }

  bool is_in_release_namespace(const Step& step) const {
    return step.object->key && step.object->key->namespace_name == run_.terms.release.namespace_name;
  }

  bool is_namespace_to_come(const Step& step, std::span<const Step> earlier) const {
    if (run_.options.create_namespace && !run_.terms.history.deployed && is_in_release_namespace(step)) return true;
    return std::ranges::any_of(earlier, [&](const Step& other) {
      const manifest::Identity& made = other.object->identity;
      return manifest::reveal_string(made.kind) == "Namespace" && other.target.live.is_nil() &&
             (has_holes(made.name) || manifest::same_content(made.name, step.object->identity.namespace_));
    });
  }

  void add_missing_namespace(const Step& step, std::span<const Step> earlier) {
    const bool is_own = is_in_release_namespace(step);
    // Helm stores its record there before it writes any object.
    const bool is_to_come = is_own ? run_.options.create_namespace : is_namespace_to_come(step, earlier);
    if (is_to_come || !missing_namespaces_.insert(step.object->key->namespace_name).second) return;
    const std::string name = display(step.object->identity.namespace_);
    const std::string message =
        is_own ? concat("The release's namespace ", name, " does not exist, and must be created.")
               : concat(describe(step.change->identity),
                        ": its namespace does not exist, and the release does not create it. Create it first.");
    const bool is_certain =
        is_own ? run_.options.runs_helm : !step.change->conditional && running_hook_among(earlier) == nullptr;
    add_failure({.code = NoticeCode::namespace_missing,
                 .message = message,
                 .subject = describe(step.change->identity),
                 .remedy = is_own ? Remedy::create_namespace : Remedy::none},
                is_certain, draft_);
  }

  // A controller may yet make it, as one does the default service account.
  void add_missing_object(const Step& step, std::span<const Step> earlier, std::string_view message) {
    if (step_named_in(message, step, earlier) != nullptr) return;
    const std::string text = concat("It needs an object that is not there: ", Quoter(step).quote(message),
                                    ". The apply fails unless that is made first.");
    add_failure(notice_about(NoticeCode::may_fail, step.change->identity, {}, text), false, draft_);
  }

  const Run& run_;
  plan::Draft& draft_;
  std::map<std::string_view, std::vector<const Step*>> listed_;  // by reason
  std::set<std::string> sought_namespaces_;
  std::set<std::string> missing_namespaces_;
};

}  // namespace

void note_unchecked(const Run& run, std::span<const Step> steps, std::span<const Judgement> judgements,
                    plan::Draft& draft) {
  Unchecked unchecked(run, draft);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::optional<release::Verdict>& answer = judgements[i].instead_of_server;
    if (judgements[i].judge == plan::Judge::model) unchecked.look_for_namespace(steps[i], steps.first(i));
    if (!answer) continue;
    if (const auto* not_allowed = std::get_if<release::NotAllowed>(&*answer))
      unchecked.add(steps[i], steps.first(i), *not_allowed);
    if (const auto* undecided = std::get_if<release::Undecided>(&*answer))
      unchecked.add(steps[i], steps.first(i), *undecided);
  }
  unchecked.finish();
}

}  // namespace chartplan::check
