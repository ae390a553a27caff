#include "core/planner/why/causes.h"

#include <algorithm>
#include <set>

#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/manifest/content.h"
#include "core/planner/fingerprint.h"
#include "core/planner/post_render.h"
#include "core/planner/why/changed_values.h"
#include "core/planner/why/contrast.h"
#include "core/planner/why/factors.h"
#include "core/planner/why/trials.h"
#include "core/value/hole.h"

namespace chartplan::planner {
namespace {

using Verdict = Bearing::Kind;

// A field that changes, or an object that enters or leaves.
struct Effect {
  ObjectRole object;
  const plan::DraftChange* change;
  const manifest::FieldChange* field;  // null for the object
  std::vector<Source>* because;

  Verdict of_all_factors = Verdict::none;
  bool has_factor = false;
  bool has_other_cause = true;     // than the factors
  std::set<Source> suspects = {};  // what a trial could neither convict nor clear

  const std::string& file() const { return change->source; }
  Bearing bearing(Contrast& contrast) const {
    return field != nullptr ? contrast.on_field(object, *field) : contrast.on_presence(object, file());
  }

  void add(const Source& source) const {
    const auto place = std::ranges::lower_bound(*because, source);
    if (place == because->end() || *place != source) because->insert(place, source);
  }
};

void add_effects(plan::DraftChange& change, bool is_hook, std::vector<Effect>& effects) {
  const std::optional<manifest::ObjectKey> key = key_of(change.identity);
  if (!key || change.ignored || change.live == plan::Presence::adopted) return;
  const ObjectRole object{*key, is_hook};
  if (change.before.is_nil() != change.after.is_nil()) effects.push_back({object, &change, nullptr, &change.because});
  for (manifest::FieldChange& field : change.fields) effects.push_back({object, &change, &field, &field.because});
}

std::set<std::string> shown_words(const Value& value) {
  std::set<std::string> words;
  std::string word;
  for (const char c : display(value) + ' ') {
    if (is_alnum(c) || c == '.') {
      word += c;
    } else if (!word.empty()) {
      words.insert(std::exchange(word, {}));
    }
  }
  return words;
}

// The factors change the field. Returns whether something new is in it without them too, as when the chart renames an
// image whose tag the user raises. A new default that the user overrides is not.
bool is_also_changed_otherwise(const manifest::FieldChange& field, const Bearing& without_factors) {
  const manifest::FieldChange& difference = *without_factors.differences.front();
  if (difference.path.size() > field.path.size()) return field.edit == manifest::Edit::add;
  if (difference.edit != manifest::Edit::change || has_holes(difference.before)) return false;
  if (field.edit == manifest::Edit::add) return !field.path.back().index;
  if (has_secrets(field.before) || has_holes(field.after)) return false;
  const std::set<std::string> deployed = shown_words(field.before);
  const std::set<std::string> desired = shown_words(field.after);
  return !has_secrets(field.after) && std::ranges::any_of(shown_words(difference.before), [&](const std::string& word) {
    return desired.contains(word) && !deployed.contains(word);
  });
}

// Whether the trial left the field open only by a branch on what it did not know, which may go either way.
bool is_only_blurred(const Bearing& bearing, bool has_unknown_inputs) {
  bool is_written = false;
  bool is_blurred = has_unknown_inputs;
  for (const manifest::FieldChange* difference : bearing.differences) {
    for_each_hole(difference->before, [&](const Hole& hole) {
      const auto is_from = [&](Source::Kind kind) {
        return std::ranges::count(hole.sources(), kind, &Source::kind) > 0;
      };
      is_written = is_written || (!hole.cause() && (is_from(Source::Kind::input) || is_from(Source::Kind::cluster)));
      is_blurred = is_blurred || is_from(Source::Kind::cluster);
    });
  }
  return is_blurred && !is_written;
}

class Inquiry {
 public:
  Inquiry(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
          std::vector<Effect> effects, std::vector<Factor> factors)
      : situation_(situation),
        cluster_(cluster),
        desired_(desired),
        memory_(situation.history.deployed->memory),
        trials_(situation, cluster, desired),
        effects_(std::move(effects)),
        factors_(std::move(factors)) {}

  void run() {
    credit_generated_values();
    std::erase_if(factors_, [&](const Factor& factor) {
      return std::ranges::none_of(effects_, [&](const Effect& effect) { return may_bear(factor, effect); });
    });
    if (!factors_.empty() && !try_all_factors()) return;
    credit_post_renderer();
    credit_chart_or_cluster();
    if (factors_.size() > 1) try_each_factor();
    name_suspects();
  }

 private:
  // A render with some factors taken back. If the chart refuses that, they are unknown instead.
  struct Outcome {
    Contrast contrast;
    bool is_exact = true;

    Bearing on(const Effect& effect) {
      Bearing bearing = effect.bearing(contrast);
      if (bearing.kind == Verdict::differs && is_only_blurred(bearing, !is_exact)) bearing.kind = Verdict::unclear;
      return bearing;
    }
  };

  static bool may_bear(const Factor& factor, const Effect& effect) {
    return !factor.readers || factor.readers->contains(effect.file());
  }

  // A trial has a hole for each new generated value, and runs no post-renderer. It must be held against its like.
  bool needs_own_baseline() const { return situation_.request.post_renderer || has_generated(); }

  bool has_generated() const {
    const render::Draws& draws = desired_.draws;
    const auto is_new = [&](const auto& draw) { return !draws.remembered.contains(draw.first); };
    return draws.missing == render::Draws::Missing::generate && std::ranges::any_of(draws.used, is_new);
  }

  // Has the trials execute only these files, if those then render what they did.
  bool focus_on(render::FileSet files) {
    files_ = std::move(files);
    const manifest::Objects& all = desired_.objects;
    const auto is_in = [&](const manifest::Object& object) { return files_.contains(object.source); };
    // The file of an object that leaves may have another name by now.
    const auto leaves = [&](const Effect& it) { return it.change->after.is_nil() && files_.contains(it.file()); };
    if (!situation_.request.post_renderer && std::ranges::none_of(effects_, leaves) &&
        2 * std::ranges::count_if(all.manifests, is_in) < std::ssize(all.manifests)) {
      trials_.narrow_to(&files_);
      baseline_ = trials_.run(situation_.inputs);
      if (baseline_ && Contrast(all, baseline_->objects).is_alike_in(&files_)) return true;
    }
    trials_.narrow_to(nullptr);
    if (!whole_) whole_ = needs_own_baseline() ? trials_.run(situation_.inputs) : Trial{all, {}};
    baseline_ = whole_;
    return baseline_.has_value();
  }

  std::optional<Outcome> without(const std::function<bool(const Factor&)>& is_taken_back) {
    for (const auto change : {&Factor::undo, &Factor::make_unknown}) {
      render::Inputs inputs = situation_.inputs;
      for (const Factor& factor : factors_) {
        if (is_taken_back(factor)) (factor.*change)(inputs);
      }
      if (const std::optional<Trial> trial = trials_.run(std::move(inputs)))
        return Outcome{{baseline_.value().objects, trial->objects}, change == &Factor::undo};
    }
    return std::nullopt;
  }

  static void credit(const Factor& factor, Effect& effect) {
    effect.add(factor.source);
    effect.has_factor = true;
    // Of several values, one may go into a Secret while another has the same text here.
    if (factor.values.size() != 1) return;
    ChangedValue& value = factor.values.front();
    value.is_a_cause = true;
    if (effect.field != nullptr) {
      value.caused.push_back({effect.field->before, effect.field->after});
    } else {
      value.caused.push_back({manifest::field_of(effect.change->before, "metadata"),
                              manifest::field_of(effect.change->after, "metadata")});
    }
  }

  static void clear_of_secrets(const Factor& factor) {
    for (ChangedValue& value : factor.values) value.stays_out_of_secrets = true;
  }

  void credit_generated_values() {
    std::optional<Contrast> with_holes;
    if (has_generated()) {
      whole_ = trials_.run(situation_.inputs);
      if (whole_) with_holes.emplace(desired_.objects, whole_->objects);
    }
    // An unknown that the old side has too has not changed.
    const compare::OpenSide* open = situation_.open_side();
    const std::vector<Source> shared = open != nullptr ? sources_of(open->values) : std::vector<Source>();
    for (Effect& effect : effects_) {
      std::vector<Source> sources =
          effect.field != nullptr ? sources_of(effect.field->after) : effect.change->decided_by;
      if (with_holes) sources = effect.bearing(*with_holes).waits_for;
      std::erase_if(sources, [&](const Source& source) { return std::ranges::binary_search(shared, source); });
      for (const Source& source : sources) effect.add(source);
      const bool is_new_field = effect.field != nullptr && effect.field->edit == manifest::Edit::add;
      const auto is_drawn = [](const Source& source) { return source.kind != Source::Kind::input; };
      effect.has_other_cause = sources.empty() || (is_new_field && std::ranges::all_of(sources, is_drawn));
    }
  }

  render::FileSet files_that_factors_reach() const {
    render::FileSet files;
    for (const Effect& effect : effects_) {
      if (std::ranges::any_of(factors_, [&](const Factor& it) { return may_bear(it, effect); }))
        files.insert(effect.file());
    }
    if (!factors_.front().values.empty()) add_files_of_secrets(files);
    return files;
  }

  bool try_all_factors() {
    if (!focus_on(files_that_factors_reach())) return false;
    std::optional<Outcome> outcome = without([](const Factor&) { return true; });
    if (outcome && !outcome->contrast.alters_a_secret()) std::ranges::for_each(factors_, clear_of_secrets);
    for (Effect& effect : effects_) {
      if (!files_.contains(effect.file())) continue;
      const Bearing bearing = outcome ? outcome->on(effect) : Bearing{Verdict::unclear};
      effect.of_all_factors = bearing.kind;
      if (bearing.kind == Verdict::none) continue;
      if (bearing.kind == Verdict::differs && factors_.size() == 1) credit(factors_.front(), effect);
      if (outcome && factors_.size() == 1) effect.suspects.insert(factors_.front().source);
      effect.has_other_cause = effect.has_other_cause && bearing.kind == Verdict::differs && outcome->is_exact &&
                               effect.field != nullptr && is_also_changed_otherwise(*effect.field, bearing);
    }
    return true;
  }

  void try_each_factor() {
    render::FileSet files;
    for (const Effect& effect : effects_) {
      if (effect.of_all_factors != Verdict::none) files.insert(effect.file());
    }
    const auto is_in_doubt = [](const Factor& it) { return !it.values.empty() && !it.values[0].stays_out_of_secrets; };
    if (std::ranges::any_of(factors_, is_in_doubt)) add_files_of_secrets(files);
    if (files.empty() || !focus_on(std::move(files))) return;
    for (const Factor& factor : factors_) {
      std::optional<Outcome> outcome = without([&](const Factor& it) { return &it == &factor; });
      if (!outcome) continue;
      if (!outcome->contrast.alters_a_secret()) clear_of_secrets(factor);
      for (Effect& effect : effects_) {
        const Verdict verdict = effect.of_all_factors == Verdict::none ? Verdict::none : outcome->on(effect).kind;
        if (verdict == Verdict::differs) credit(factor, effect);
        if (verdict == Verdict::unclear) effect.suspects.insert(factor.source);
      }
    }
    try_each_factor_alone();
  }

  // Where either of two factors would have done it, taking one back shows nothing.
  void try_each_factor_alone() {
    std::vector<Effect*> open;
    for (Effect& effect : effects_) {
      if (effect.of_all_factors == Verdict::differs && !effect.has_factor) open.push_back(&effect);
    }
    if (open.empty()) return;
    for (const Factor& factor : factors_) {
      std::optional<Outcome> outcome = without([&](const Factor& it) { return &it != &factor; });
      for (Effect* effect : open) {
        if (outcome && outcome->on(*effect).kind == Verdict::none) credit(factor, *effect);
      }
    }
  }

  void add_files_of_secrets(render::FileSet& files) const {
    for (const auto* role : {&desired_.objects.manifests, &desired_.objects.hooks}) {
      for (const manifest::Object& object : *role) {
        if (!object.key || object.key->kind == "Secret") files.insert(object.source);
      }
    }
    for (const auto* role : situation_.history.deployed->objects.roles()) {
      for (const manifest::StoredObject& object : *role) {
        if (object.key().kind == "Secret") files.insert(object.source());
      }
    }
  }

  bool is_same_chart() const { return memory_ && memory_->chart_digest == situation_.chart_digest(); }
  Source chart() const { return {Source::Kind::chart, situation_.inputs.chart->metadata.name}; }

  // What is the same on its way into the post-renderer, then and now, is that program's doing.
  void credit_post_renderer() {
    if (!situation_.request.post_renderer && !(memory_ && memory_->fingerprint.post_renderer_input)) return;
    trials_.narrow_to(nullptr);
    if (!whole_) whole_ = trials_.run(situation_.inputs);
    const manifest::Objects now = whole_ ? whole_->objects : manifest::Objects();
    Contrast since(now, before_post_renderer(situation_, *situation_.history.deployed));
    Contrast through(desired_.objects, now);
    for (Effect& effect : effects_) {
      const Verdict verdict = whole_ ? effect.bearing(since).kind : Verdict::unclear;
      // Plain Helm keeps only what came out.
      const bool is_its_doing =
          verdict == Verdict::none || (!memory_ && effect.bearing(through).kind == Verdict::differs);
      if (is_its_doing && effect.has_other_cause) effect.add(post_renderer_source());
      if (verdict == Verdict::unclear) effect.suspects = {post_renderer_source()};
      effect.has_other_cause = effect.has_other_cause && !is_its_doing && verdict == Verdict::differs;
    }
  }

  // What the cluster told the deployed revision cannot be replayed. A trial with that unknown shows what it can reach.
  void credit_chart_or_cluster() {
    const LookupsSince lookups = lookups_since(situation_, cluster_, desired_);
    const render::ClusterUse& use = desired_.cluster_use;
    const auto is_in_doubt = [&](const Effect& effect) {
      return (lookups != LookupsSince::alike && use.lookup.contains(effect.file())) ||
             (!memory_ && use.capabilities.contains(effect.file()));
    };
    render::FileSet files;
    for (const Effect& effect : effects_) {
      if (effect.has_other_cause && is_in_doubt(effect)) files.insert(effect.file());
    }
    std::optional<Contrast> open;
    if (!files.empty() && focus_on(std::move(files))) {
      render::Inputs inputs = situation_.inputs;
      if (!memory_) inputs.capabilities = {.is_unknown = true};
      const auto answers = lookups == LookupsSince::alike ? Trials::Answers::real : Trials::Answers::unknown;
      if (const auto trial = trials_.run(std::move(inputs), answers))
        open.emplace(baseline_.value().objects, trial->objects);
    }
    for (Effect& effect : effects_) {
      if (!effect.has_other_cause) continue;
      const Bearing bearing = !is_in_doubt(effect) ? Bearing()
                              : open               ? effect.bearing(*open)
                                                   : Bearing{Verdict::unclear};
      if (bearing.kind == Verdict::none) {
        if (!is_same_chart()) effect.add(chart());
        continue;
      }
      const bool is_sure = is_same_chart() || (lookups == LookupsSince::changed && bearing.kind == Verdict::differs);
      for (const Source& source : bearing.waits_for) {
        if (source.kind != Source::Kind::cluster) continue;
        effect.suspects.insert(source);
        if (is_sure) effect.add(source);
      }
    }
  }

  // Where no trial singled a cause out, all that may be one are named.
  void name_suspects() {
    for (const Effect& effect : effects_) {
      if (!effect.because->empty() || effect.suspects.empty()) continue;
      for (const Source& source : effect.suspects) effect.add(source);
      if (!is_same_chart()) effect.add(chart());
    }
  }

  const Situation& situation_;
  release::ClusterReads& cluster_;
  const Rendering& desired_;
  const std::optional<memory::Memory>& memory_;
  Trials trials_;
  std::vector<Effect> effects_;
  std::vector<Factor> factors_;  // the values first

  render::FileSet files_;
  std::optional<Trial> baseline_;  // of those files
  std::optional<Trial> whole_;
};

// Nothing in crds/ is a template.
void credit_crds(const Situation& situation, plan::Draft& draft) {
  if (draft.chart.version == draft.chart.deployed_version && situation.basis != plan::Basis::state) return;
  for (plan::DraftCrd& crd : draft.crds) {
    for (manifest::FieldChange& field : crd.change.fields) field.because = {{Source::Kind::chart, draft.chart.name}};
  }
}

// The causes that need no trial, and so no deployed values.
void credit_what_is_plain(plan::DraftChange& change) {
  if (change.ignored) return;
  for (manifest::FieldChange& field : change.fields) {
    if (field.because.empty()) field.because = sources_of(field.after);
    if (field.because.empty() && change.live == plan::Presence::adopted)
      field.because = {{Source::Kind::cluster, "the object that is taken over"}};
  }
}

void add_causes_by_trial(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
                         plan::Draft& draft) {
  const bool has_old_values = situation.history.deployed && situation.basis != plan::Basis::manifests;
  const auto lists_its_keys = [](const Value& values) { return values.map().unlisted().is_nil(); };
  const compare::OpenSide* open = situation.open_side();
  if (!has_old_values || !lists_its_keys(situation.inputs.values) || (open != nullptr && !lists_its_keys(open->values)))
    return;
  credit_crds(situation, draft);

  std::vector<ChangedValue> values;
  aside([&] {
    values = changed_values(situation);
    std::vector<Effect> effects;
    for (plan::DraftChange& change : draft.changes) add_effects(change, false, effects);
    for (plan::DraftHook& hook : draft.hooks) add_effects(hook.change, true, effects);
    if (effects.empty() || !desired.complete) return;
    Inquiry(situation, cluster, desired, std::move(effects), factors_of(situation, desired, values)).run();
  });
  aside([&] { draft.values = shown_values(situation, values, draft); });
}

}  // namespace

void add_causes(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired,
                plan::Draft& draft) {
  add_causes_by_trial(situation, cluster, desired, draft);
  if (situation.open_side() != nullptr) return;  // an unknown that the old side has too has not changed
  for (plan::DraftChange& change : draft.changes) credit_what_is_plain(change);
  for (plan::DraftHook& hook : draft.hooks) credit_what_is_plain(hook.change);
}

}  // namespace chartplan::planner
