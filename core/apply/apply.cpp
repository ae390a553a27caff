#include "core/apply/apply.h"

#include "core/apply/arguments.h"
#include "core/apply/helm.h"
#include "core/apply/mask.h"
#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/resolve/refusal.h"
#include "core/resolve/resolve.h"

namespace chartplan::apply {
namespace {

using release::HistoryEntry;
using release::Status;
using resolve::Command;

constexpr std::string_view changed_meanwhile = "someone else changed the release after it was checked";

// What is rendered follows the request's Helm version alone, so that plan and apply agree on any machine. How it is
// applied must be something that the Helm at hand can do.
void fit_to(const HelmVersion& helm, planner::Request& request) {
  const auto refuse = [](const char* field, std::string complaint) {
    throw Error(ErrorCode::invalid_request, std::move(complaint), {.field = field});
  };
  if (!request.field_manager.empty() && request.field_manager != "helm")
    refuse("field_manager", "must be left out, since Helm's own program writes as `helm`");
  if (!helm.applies_server_side && request.server_side == true)
    refuse("server_side", concat("needs Helm 4, and `", request.helm_options.program, "` is Helm ", helm.major));
  if (!helm.applies_server_side) request.server_side = false;
  request.field_manager = "helm";
  request.runs_helm = true;

  const HelmVersion& planned = *request.inputs.helm;
  const std::vector<std::string_view> differences = differences_in_writing(planned, helm, request.uninstall);
  if (differences.empty()) return;
  request.inputs.warnings.push_back(
      {.code = NoticeCode::other_helm,
       .message = concat("This is planned as Helm ", planned.version, ", but the Helm that runs writes as ",
                         helm.version, " does. They differ in ", join(differences, "; in "), '.'),
       .remedy = Remedy::helm_version_auto});
}

Mask mask_of(const resolve::Resolution& resolution, const remote::Access& access) {
  Mask mask;
  for (const std::string* credential : {&access.token, &access.password}) mask.add(*credential);
  for (const std::string& secret : resolution.secrets) mask.add(secret);
  return mask;
}

// One resolution, carried out.
class Installer {
 public:
  Installer(Helm& helm, const planner::Request& request, const resolve::Resolution& resolution, Mask mask,
            const Listener& listener)
      : helm_(helm),
        request_(request),
        resolution_(resolution),
        release_(resolution.plan.release),
        mask_(std::move(mask)),
        listener_(listener) {}

  // Returns the newest revision afterwards.
  int run() {
    const HistoryEntry now = newest();
    if (now.number != release_.revision || now.status != release_.status) throw resolve::refusal(changed_meanwhile);
    check_cancelled();
    std::vector<std::string> arguments = helm_arguments(helm_.version(), request_, resolution_);
    switch (resolution_.instructions.command) {
      case Command::uninstall: return uninstall(std::move(arguments));
      case Command::rollback: return roll_back(arguments);
      default: return install(std::move(arguments));
    }
  }

 private:
  // The frozen chart itself refuses any revision but the next.
  int install(std::vector<std::string> arguments) {
    arguments.push_back("--values=" + helm_.hand_over("values", resolution_.values));
    arguments.push_back(helm_.hand_over("chart", resolution_.chart.archive()));
    run_helm(arguments, Status::deployed);
    return release_.revision + 1;
  }

  // Nothing can make this or an uninstall conditional, so the history has to tell afterwards.
  int roll_back(const std::vector<std::string>& arguments) {
    run_helm(arguments, Status::deployed);
    require_newest(release_.revision + 1, "The rollback may have overwritten it; see `helm history`");
    return release_.revision + 1;
  }

  int uninstall(std::vector<std::string> arguments) {
    run_helm(arguments, Status::uninstalled);
    require_newest(release_.revision, "The history was kept, so `helm rollback` can bring that revision back");
    if (request_.helm_options.keep_history) return release_.revision;

    // Of a release that is uninstalled, Helm only deletes the records.
    const Budget uncancellable(Budget::limits());
    std::erase(arguments, "--keep-history");
    is_quiet_ = true;
    run_helm(arguments, Status::unknown);
    return 0;
  }

  // Once Helm has been at work, the caller needs to hear how that ended even if it has cancelled.
  HistoryEntry newest() const {
    const Budget uncancellable(Budget::limits(), has_started_ ? nullptr : Budget::cancellation());
    const auto history = cluster_of(request_)->history(release_.namespace_name, release_.name);
    return history.empty() ? HistoryEntry() : history.back();
  }

  void require_newest(int number, std::string_view consequence) const {
    if (newest().number <= number) return;
    throw Error(ErrorCode::helm, concat("someone else made a revision while Helm was at work. ", consequence));
  }

  // `outcome` is the status that tells of success where Helm's own cannot be had.
  void run_helm(const std::vector<std::string>& arguments, Status outcome) {
    has_started_ = true;
    const std::optional<int> status = helm_.run(arguments, [this](std::string_view line) { take_line(line); });
    if (status ? *status == 0 : complaint_.empty() && newest().status == outcome) return;
    if (is_overtaken_) throw resolve::refusal(changed_meanwhile);
    check_cancelled();
    throw Error(ErrorCode::helm,
                concat("helm ", status ? concat("exited with status ", *status) : "failed", complaint_));
  }

  void take_line(std::string_view line) {
    constexpr std::size_t longest_complaint = 4000;
    const std::string shown = mask_.strike_from(line);
    const bool is_complaint = !complaint_.empty() || line.starts_with("Error: ");
    is_overtaken_ = is_overtaken_ || contains(line, release::unexpected_revision);
    if (is_complaint) complaint_ = concat(complaint_, '\n', shown).substr(0, longest_complaint);
    if (is_complaint || !is_quiet_) listener_.output(shown);
  }

  Helm& helm_;
  const planner::Request& request_;
  const resolve::Resolution& resolution_;
  const plan::ReleaseSummary& release_;  // as it was checked
  const Mask mask_;
  const Listener& listener_;

  bool has_started_ = false;
  bool is_quiet_ = false;
  bool is_overtaken_ = false;
  std::string complaint_;  // what Helm printed from its first error on, masked
};

}  // namespace

Applied apply(planner::Request request, const plan::Plan* planned, const remote::Connection& connection,
              const Listener& listener) {
  Helm helm(request.helm_options.program, connection);
  fit_to(helm.version(), request);

  listener.progress("resolve", false);
  resolve::Resolution resolution = resolve::resolve(request, planned);
  listener.progress("resolve", true);
  listener.final_plan(resolution.plan);

  int revision = resolution.plan.release.revision;
  if (resolution.plan.has_changes()) {
    listener.progress("helm", false);
    revision = Installer(helm, request, resolution, mask_of(resolution, helm.access()), listener).run();
    listener.progress("helm", true);
  }
  return {std::move(resolution.plan), revision};
}

}  // namespace chartplan::apply
