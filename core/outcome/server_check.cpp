#include "core/outcome/server_check.h"

#include <optional>
#include <utility>

#include "core/outcome/model.h"
#include "core/outcome/model/defaults.h"
#include "core/outcome/objects.h"
#include "core/outcome/patch/merge_patch.h"
#include "core/outcome/patch/server_side_apply.h"

namespace chartplan::outcome {
namespace {

using release::Verdict;
using release::Write;

// The questions about one object. A dry run keeps nothing, so where Helm takes two steps, the second cannot be tried as
// it is, and a write with the same effect stands in for it.
class Inquiry {
 public:
  Inquiry(const Run& run, const Target& target) : run_(&run), target_(&target), writes_(writes_for(run, target)) {
    if (writes_.refusal) {
      verdict_ = *writes_.refusal;
    } else if (!writes_.write) {
      verdict_ = release::Accepted{.object = target.live};
    } else {
      question_ = writes_.write;
      if (writes_.deletes_first) question_->verb = Write::Verb::create;
    }
  }

  const std::optional<Write>& question() const { return question_; }
  Verdict take_verdict() { return std::move(verdict_); }

  void hear(Verdict answer, int minor) {
    const bool was_apply = question_->verb == Write::Verb::apply;
    question_.reset();
    const auto* refusal = std::get_if<release::Refused>(&answer);
    if (std::exchange(asks_for_unknown_fields_, false)) {
      if (refusal != nullptr && refusal->reason == "BadRequest") verdict_ = std::move(answer);
      return;
    }
    if (refusal != nullptr && refusal->names_one_unknown_field) {
      verdict_ = std::move(answer);
      ask_for_unknown_fields();
      return;
    }
    verdict_ = std::move(answer);
    if (writes_.deletes_first) allow_for_deletion(minor);
    if (writes_.migration && was_apply) allow_for_migration();
  }

 private:
  // A strict create is refused for them all at once, so that a plan is the same each time.
  void ask_for_unknown_fields() {
    asks_for_unknown_fields_ = true;
    question_ = writes_.write;
    question_->verb = Write::Verb::create;
    question_->is_forced = false;
  }

  // The server finds that the name is taken only after every other check has passed. And what the old hook holds of a
  // quota will be free.
  void allow_for_deletion(int minor) {
    const auto* refusal = std::get_if<release::Refused>(&verdict_);
    if (refusal == nullptr) return;
    if (refusal->reason == "AlreadyExists") {
      verdict_ = predict(*run_, *target_, minor);
    } else if (refusal->by == release::Refused::By::capacity) {
      verdict_ = release::Undecided{release::Undecided::Why::changed, refusal->message};
    }
  }

  // Before the migration, the apply conflicts with Helm's own patches and removes nothing that they set. It still tells
  // whether the manifest can be read, and who else is in the way. The rest is asked as a patch to the merged object.
  void allow_for_migration() {
    if (auto* conflicted = std::get_if<release::Conflicted>(&verdict_)) {
      std::erase_if(conflicted->conflicts, [&](const release::FieldConflict& conflict) {
        return conflict.manager == run_->manager && conflict.subresource.empty();
      });
      if (!conflicted->conflicts.empty()) return;
    } else if (const auto* refusal = std::get_if<release::Refused>(&verdict_)) {
      if (refusal->by == release::Refused::By::validation && refusal->reason != "Invalid") return;
    } else if (!std::holds_alternative<release::Accepted>(verdict_)) {
      return;
    }
    const Value live = migrated(target_->live, writes_);
    question_ = writes_.write;
    question_->verb = Write::Verb::merge_patch;
    question_->is_strict = false;  // an older server may not know every default
    // A null in the merged object stands for a zero, and in a patch it would remove the field.
    const Value merged = apply_server_side(live, writes_.write->body, run_->manager).object;
    question_->body = make_merge_patch(live, with_defaults(merged, Undeclared::kept));
  }

  const Run* run_;
  const Target* target_;
  Writes writes_;
  std::optional<Write> question_;
  bool asks_for_unknown_fields_ = false;
  Verdict verdict_;
};

}  // namespace

std::vector<Verdict> ask_server(release::Cluster& cluster, const Run& run, std::span<const Target> targets) {
  std::vector<Inquiry> inquiries;
  for (const Target& target : targets) inquiries.emplace_back(run, target);
  while (true) {
    std::vector<Inquiry*> open;
    std::vector<Write> questions;
    for (Inquiry& inquiry : inquiries) {
      if (!inquiry.question()) continue;
      open.push_back(&inquiry);
      questions.push_back(*inquiry.question());
    }
    if (open.empty()) break;
    std::vector<Verdict> answers = cluster.dry_run(questions);
    for (std::size_t i = 0; i < open.size(); ++i)
      open[i]->hear(std::move(answers[i]), cluster.discovery().minor_number());
  }
  std::vector<Verdict> verdicts;
  for (Inquiry& inquiry : inquiries) verdicts.push_back(inquiry.take_verdict());
  return verdicts;
}

}  // namespace chartplan::outcome
