#include "core/explore/file_search.h"

#include <algorithm>
#include <variant>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/vectors.h"

namespace chartplan::explore {
namespace {

// Branches that cannot be joined at all may take this many times the budget.
constexpr std::size_t overdraft = 8;

// Picks the open condition behind the hole that reaches furthest out.
class WorstBlur {
 public:
  explicit WorstBlur(const tmpl::Decisions& decisions) : decisions_(decisions) {}

  void weigh_structure(const Value& value) {
    for_each_hole(value, [&](const Hole& hole) {
      if (hole.taints().lines) weigh(hole, hole.taints().lines->depth);
    });
  }

  void weigh_all(const Value& value) {
    for_each_hole(value, [&](const Hole& hole) { weigh(hole, Lines::none); });
  }

  const Ref<const Hole>& question() const { return question_; }

 private:
  void weigh(const Hole& hole, int depth) {
    if (!hole.cause() || decisions_.answer(hole.cause()->condition()) || (question_ && depth >= depth_)) return;
    question_ = hole.cause();
    depth_ = depth;
  }

  const tmpl::Decisions& decisions_;
  Ref<const Hole> question_;
  int depth_ = 0;
};

class FileSearch {
 public:
  FileSearch(render::Engine& engine, const render::TemplateFile& file, const HelmVersion& helm)
      : engine_(engine), file_(file), helm_(helm) {}

  // `last_run` is the number of the last execution that this subtree may use.
  FileOutcome search(const tmpl::Decisions& decisions, std::size_t last_run) {
    const Nesting nesting;
    FileOutcome outcome;
    try {
      tmpl::Journal::Trial trial(engine_.journal());
      ++runs_;
      outcome.text = engine_.run(file_, decisions, outcome.assumptions);
      outcome.writes = trial.take_back();
    } catch (const tmpl::NeedsDecision& open) {
      const bool is_hopeless =
          runs_ > overdraft * Budget::limits().branch_runs || decisions.answer(open.question->cause()->condition());
      return is_hopeless ? FileOutcome{.is_abandoned = true} : split(open.question->cause(), decisions, last_run);
    }

    const bool can_split = runs_ + 2 <= last_run;
    WorstBlur blur(decisions);
    if (!file_.is_notes) blur.weigh_structure(outcome.text);
    const bool is_blurred = static_cast<bool>(blur.question());
    if (is_blurred && can_split) return split(blur.question(), decisions, last_run);
    if (is_blurred) outcome.warnings.push_back(widened_warning());

    outcome.is_unread = !file_.is_notes && runs_ == 1 && outcome.text.is_plain();
    if (!file_.is_notes && !outcome.is_unread) read(outcome);
    for (const Object& object : outcome.findings.objects) {
      blur.weigh_structure(object.value);
      blur.weigh_all(object.value.child("kind"));
    }
    for (const Unlisted& unlisted : outcome.findings.unlisted) blur.weigh_all(unlisted.hole);
    for (const tmpl::Write& write : outcome.writes) {
      if (write.value && write.value->kind() >= Kind::unknown) blur.weigh_structure(*write.value);
    }
    return blur.question() && can_split ? split(blur.question(), decisions, last_run) : outcome;
  }

 private:
  void read(FileOutcome& outcome) const {
    try {
      outcome.findings = read_findings(file_.path, outcome.text, helm_, outcome.warnings);
    } catch (const Error& error) {
      bool may_be_valid = false;
      for_each_hole(outcome.text, [&](const Hole& hole) { may_be_valid = may_be_valid || hole.taints().lines; });
      if (error.is_fatal() || !may_be_valid) throw;
      outcome.findings = {.unlisted = {{file_.path, derive_unknown("file", {&outcome.text, 1})}}};
      outcome.warnings.push_back(
          {NoticeCode::unplanned_objects,
           concat("a file is not planned, since it cannot be parsed while values in it are unknown: ", error.what()),
           file_.path});
    }
  }

  std::variant<FileOutcome, Error> try_side(const Hole& question, bool truth, tmpl::Decisions decisions,
                                            std::size_t last_run) {
    decisions.add(question, truth);
    try {
      return search(decisions, last_run);
    } catch (const Error& error) {
      if (error.is_fatal()) throw;
      return error;
    }
  }

  // The false side is usually the smaller, so it goes first and leaves what it does not use of its half.
  FileOutcome split(const Ref<const Hole>& question, const tmpl::Decisions& decisions, std::size_t last_run) {
    auto false_side = try_side(*question, false, decisions, runs_ + (std::max(last_run, runs_) - runs_) / 2);
    auto true_side = try_side(*question, true, decisions, last_run);
    auto* if_true = std::get_if<FileOutcome>(&true_side);
    auto* if_false = std::get_if<FileOutcome>(&false_side);
    if (if_true == nullptr && if_false == nullptr) throw Error(std::get<Error>(true_side));
    if (if_true == nullptr || if_false == nullptr) {
      FileOutcome& taken = if_true != nullptr ? *if_true : *if_false;
      taken.assumptions.push_back(
          assumption_against(std::get<Error>(if_true != nullptr ? false_side : true_side), question->sources()));
      return std::move(taken);
    }
    if (if_true->is_abandoned || if_false->is_abandoned) return {.is_abandoned = true};

    const Join join(question, first_new_map_);
    if_true->findings = join_findings(question, std::move(if_true->findings), std::move(if_false->findings));
    if (file_.is_notes) if_true->text = join(if_true->text, if_false->text);
    if_true->writes = join_writes(join, if_true->writes, if_false->writes);
    move_to_end(if_true->assumptions, std::move(if_false->assumptions));
    move_to_end(if_true->warnings, std::move(if_false->warnings));
    return std::move(*if_true);
  }

  Notice widened_warning() const {
    return {
        NoticeCode::too_many_branches,
        concat(file_.path, " branches on too many unknowns to follow each way (the limit `branch_runs` is ",
               Budget::limits().branch_runs,
               "), so more of it is shown as unknown than may change; give some of those values, or raise the limit"),
        file_.path};
  }

  render::Engine& engine_;
  const render::TemplateFile& file_;
  const HelmVersion& helm_;
  std::uint64_t first_new_map_ = Map::next_serial();
  std::size_t runs_ = 0;
};

}  // namespace

FileOutcome search_file(render::Engine& engine, const render::TemplateFile& file, const tmpl::Decisions& decisions,
                        const HelmVersion& helm) {
  try {
    return FileSearch(engine, file, helm).search(decisions, Budget::limits().branch_runs);
  } catch (const Error& error) {
    // The steps may have gone to sides that will never be taken. If not, resolve() refuses the chart.
    const std::size_t limit = Budget::limits().steps;
    if (error.code() != ErrorCode::limit || Budget::steps_spent() <= limit || !engine.journal().has_forked()) throw;
    refund_steps(Budget::steps_spent() - limit + limit / 10);  // for finishing the plan
    return {.is_abandoned = true};
  }
}

}  // namespace chartplan::explore
