#include "core/explore/explore.h"

#include <algorithm>
#include <functional>
#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/base/vectors.h"
#include "core/explore/executed_files.h"
#include "core/explore/file_search.h"
#include "core/explore/hidden_hooks.h"
#include "core/explore/remarks.h"
#include "core/render/documents.h"

namespace chartplan::explore {
namespace {

// The whole chart, given which subcharts are enabled.
struct ChartOutcome {
  Findings findings;
  Findings crds;
  Value notes = "";
  manifest::PlainTexts texts;
  bool is_abandoned = false;
};

// Helm installs these as they are, whatever hook annotations they carry.
Findings read_crds(const std::vector<chart::CrdFile>& crds) {
  Findings findings{.objects = parse_crds(crds)};
  std::erase_if(findings.objects, [](const Object& crd) { return crd.value.is_nil(); });
  return findings;
}

class ChartSearch {
 public:
  ChartSearch(const render::Inputs& inputs, render::Draws& draws, const render::FileSet* only)
      : inputs_(inputs), draws_(draws), only_(only) {}

  // Whether a subchart is enabled changes the values of every file, so each answer gets a stage of its own.
  ChartOutcome search(const tmpl::Decisions& decisions) {
    struct Undecided : std::exception {
      Ref<const Hole> question;
    };
    const auto decide = [&](const Value& hole) {
      if (const auto truth = decisions.truth_of(hole)) return *truth;
      Undecided undecided;
      undecided.question = decisions.question_about(hole);
      throw Undecided(undecided);
    };
    std::optional<render::Stage> stage;
    try {
      stage = render::prepare(inputs_, decide);
    } catch (const Undecided& undecided) {
      return split(undecided.question, decisions);
    }
    return run(*stage, decisions);
  }

  std::set<Assumption> assumptions;
  Notices warnings;

 private:
  ChartOutcome split(const Ref<const Hole>& question, const tmpl::Decisions& decisions) {
    const Nesting nesting;
    if (++splits_ >= Budget::limits().branch_runs) {
      warnings.push_back({NoticeCode::too_many_branches,
                          "too many subcharts are enabled by unknowns to try each way; give some of those values, or "
                          "raise the limit `branch_runs`"});
      return {.is_abandoned = true};
    }
    std::optional<Error> fault;
    const auto side = [&](bool truth) -> std::optional<ChartOutcome> {
      tmpl::Decisions decided = decisions;
      decided.add(*question, truth);
      try {
        return search(decided);
      } catch (const Error& error) {
        if (error.is_fatal() || fault) throw;
        fault = error;
        return std::nullopt;
      }
    };
    auto if_true = side(true);
    if (if_true && if_true->is_abandoned) return {.is_abandoned = true};
    auto if_false = side(false);
    if (fault) assumptions.insert(assumption_against(*fault, question->sources()));
    if (!if_true || !if_false) return std::move(if_true ? if_true : if_false).value();
    if (if_false->is_abandoned) return {.is_abandoned = true};
    return {join_findings(question, std::move(if_true->findings), std::move(if_false->findings)),
            join_findings(question, std::move(if_true->crds), std::move(if_false->crds)),
            Join(question)(if_true->notes, if_false->notes)};
  }

  ChartOutcome run(const render::Stage& stage, const tmpl::Decisions& decisions) {
    ChartOutcome chart;
    warnings.insert(warnings.end(), stage.warnings.begin(), stage.warnings.end());

    render::Engine engine(inputs_, stage, draws_);
    ExecutedFiles executed(*inputs_.helm);
    for (const render::TemplateFile& file : stage.files) {
      if (file.is_partial || (only_ != nullptr && !only_->contains(file.path))) continue;
      FileOutcome outcome = search_file(engine, file, decisions, *inputs_.helm);
      if (outcome.is_abandoned) {
        gather(executed);  // for their warnings
        warnings.push_back({NoticeCode::unplanned_objects,
                            concat(file.path,
                                   " loops or recurses on unknowns too much to follow, so no object is planned; give "
                                   "those values to see the objects"),
                            file.path});
        return {.is_abandoned = true};
      }
      engine.count_output(file, outcome.text);
      engine.journal().apply(outcome.writes);
      assumptions.insert(outcome.assumptions.begin(), outcome.assumptions.end());
      if (file.path == stage.notes_path) chart.notes = outcome.text;
      if (outcome.is_unread) chart.texts.emplace(file.path, outcome.text);
      executed.add(file, std::move(outcome));
    }
    chart.findings = gather(executed);
    if (only_ == nullptr) chart.crds = read_crds(stage.crds);  // last, since a spare core may be at it
    return chart;
  }

  Findings gather(ExecutedFiles& executed) {
    Findings findings;
    for (ExecutedFiles::File& it : executed.read_all()) {
      FileOutcome& outcome = it.outcome;
      warnings.insert(warnings.end(), outcome.warnings.begin(), outcome.warnings.end());
      if (auto warning = it.file->is_notes ? std::nullopt : exponent_warning(it.file->path, outcome.text))
        warnings.push_back(*warning);
      move_to_end(findings.objects, std::move(outcome.findings.objects));
      move_to_end(findings.unlisted, std::move(outcome.findings.unlisted));
    }
    return findings;
  }

  const render::Inputs& inputs_;
  render::Draws& draws_;
  const render::FileSet* only_;
  std::size_t splits_ = 0;
};

// It leaves no trace: it reads no cluster, and its draws and its steps are its own.
std::vector<Object> objects_aside(render::Inputs inputs, const Value& values, const render::FileSet& files) {
  const SeparateSteps steps;
  inputs.values = values;
  inputs.lookup = nullptr;
  inputs.cluster_use = nullptr;
  inputs.skip_schema_validation = true;
  render::Draws draws{.missing = render::Draws::Missing::leave_hole};
  return ChartSearch(inputs, draws, &files).search({}).findings.objects;
}

Value unknown_notes(const render::Inputs& inputs) {
  return derive_unknown("notes", {&inputs.values, 1}, UnknownType::string_or_empty);
}

void sort_for_install(std::vector<Object>& objects, const HelmVersion& helm) {
  const auto public_kind = [](const Object& object) -> std::string_view {
    const Value& head = object.head();
    return head.is_plain() && head["kind"].is_plain() ? head["kind"].string_or() : "";
  };
  const auto precedes = [&](const Object& a, const Object& b) {
    const std::string_view kind = public_kind(a);
    return kind != public_kind(b) ? render::installs_before(kind, public_kind(b), helm) : a.source < b.source;
  };
  if (!std::ranges::is_sorted(objects, precedes)) std::ranges::stable_sort(objects, precedes);
}

}  // namespace

std::vector<Object> parse_crds(const std::vector<chart::CrdFile>& files) {
  std::vector<Object> objects;
  for (const chart::CrdFile& file : files) {
    const std::vector<Object>& parsed = file.chart->derived.get(concat("file ", file.index, " as ", file.path), [&] {
      return manifest::parse_objects(file.path, file.text(), 1, ErrorCode::chart);
    });
    objects.insert(objects.end(), parsed.begin(), parsed.end());
  }
  return objects;
}

Exploration explore(const render::Inputs& inputs, render::Draws& draws, const render::FileSet* only) {
  if (!inputs.values.is_map() || !inputs.values.map().unlisted().is_nil()) {
    return {.notes = unknown_notes(inputs),
            .complete = false,
            .warnings = {{NoticeCode::unplanned_objects,
                          "a whole values document is not known yet, so nothing can be said of the objects; to see "
                          "them, make only single values unknown"}}};
  }
  ChartSearch search(inputs, draws, only);
  ChartOutcome chart = search.search({});
  if (chart.is_abandoned) chart.notes = unknown_notes(inputs);
  find_hidden_hooks(chart.findings.objects, inputs.values, std::bind_front(objects_aside, std::cref(inputs)));
  sort_for_install(chart.findings.objects, *inputs.helm);
  join_alternatives(chart.findings.objects, inputs.release.namespace_name);

  Exploration exploration{.objects = std::move(chart.findings.objects),
                          .crds = std::move(chart.crds.objects),
                          .notes = std::move(chart.notes),
                          .complete = !chart.is_abandoned && chart.findings.unlisted.empty(),
                          .assumptions = assumptions_on_inputs(inputs.values),
                          .texts = std::move(chart.texts)};
  exploration.assumptions.insert(exploration.assumptions.end(), search.assumptions.begin(), search.assumptions.end());
  if (auto on_hooks = assumption_on_hooks(exploration.objects)) exploration.assumptions.push_back(std::move(*on_hooks));
  for (const Unlisted& unlisted : chart.findings.unlisted) search.warnings.push_back(unlisted_warning(unlisted));
  std::set<Notice> seen;
  for (const Notice& warning : search.warnings) {
    if (seen.insert(warning).second) exploration.warnings.push_back(warning);
  }
  return exploration;
}

}  // namespace chartplan::explore
