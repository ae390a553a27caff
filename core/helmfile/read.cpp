#include "core/helmfile/read.h"

#include <algorithm>
#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/helmfile/files.h"
#include "core/helmfile/helm_flags.h"
#include "core/helmfile/hooks.h"
#include "core/helmfile/release_values.h"
#include "core/helmfile/visit.h"
#include "core/set/order.h"

namespace chartplan::helmfile {
namespace {

Options with_settings_of(const Outside& outside, Options options) {
  const auto settle = [&](std::string& option, std::string_view variable) {
    if (option.empty()) option = outside.setting(variable);
  };
  if (!options.content) settle(options.file, "HELMFILE_FILE_PATH");
  settle(options.environment, "HELMFILE_ENVIRONMENT");
  settle(options.namespace_name, "HELMFILE_NAMESPACE");
  settle(options.kube_context, "HELMFILE_KUBE_CONTEXT");
  if (options.environment.empty()) options.environment = "default";
  return options;
}

// A set, and the draws that each of its releases waits for.
struct Composed {
  set::ReleaseSet set;
  std::vector<std::set<std::string>> draws;
};

class Composer {
 public:
  explicit Composer(Reading& reading) : reading_(reading), options_(reading.options) {}

  Composed compose() && {
    const Visit all = visit(reading_);
    for (const Visited& visited : all.states) {
      for (Repository& repository : repositories_of(reading_, visited.state))
        repositories_.push_back(std::move(repository));
    }
    for (const Visited& visited : all.states) add_state(visited);
    if (set_.releases.empty() && !options_.allow_no_matching_release) refuse_empty(all);

    const std::string name = file_name_of(all.entry);
    set_.origin = concat(name.substr(0, name.rfind(".gotmpl")), ' ', options_.environment);
    set_.is_whole = all.is_whole;
    for (const Repository& repository : repositories_) {
      if (!repository.refusal) set_.repositories.push_back(repository.known);
    }
    for (const auto& [variable, value] : reading_.outside.added_variables()) set_.environment[variable] = value;
    for (const std::string& path : reading_.marker.unused_paths()) {
      reading_.warnings.push_back(
          {NoticeCode::unused_mark,
           concat("there is no state value ", path, " to mark as sensitive; check its spelling"), path});
    }
    for (const std::string& program : reading_.templates.programs())
      reading_.warnings.push_back(
          {NoticeCode::helmfile, concat("each plan and apply runs the program ", program), program});
    for (Notice& warning : reading_.warnings) {
      if (std::ranges::count(set_.warnings, warning) == 0) set_.warnings.push_back(std::move(warning));
    }
    return {std::move(set_), std::move(draws_)};
  }

 private:
  [[noreturn]] void refuse_empty(const Visit& all) const {
    throw Error(ErrorCode::not_found,
                concat("has no release for the environment ", options_.environment,
                       options_.selectors.empty() ? "" : " that matches ", join(options_.selectors, " or "),
                       all.states.empty() && !options_.files->is_directory(all.entry)
                           ? ". It does not declare that one: check the name against its `environments`"
                           : ""),
                {all.entry});
  }

  set::Target target_of(const State& state, const Release& release) const {
    const Node& environment = state.fields["environments"][options_.environment];
    return {release.kube_context.empty() ? environment["kubeContext"].text() : release.kube_context,
            release.namespace_name, release.name};
  }

  void add_state(const Visited& visited) {
    const SeparateSteps for_each_state;
    const State& state = visited.state;
    std::vector<Release> releases = releases_of(reading_, state);
    const std::vector<bool> is_selected = select(state, releases, visited.selectors, options_.unselected_needs);
    std::vector<Release*> selected;
    std::vector<set::Release> made;
    for (std::size_t i = 0; i < releases.size(); ++i) {
      if (!is_selected[i]) {
        set_.left_alone.push_back(target_of(state, releases[i]));
        continue;
      }
      selected.push_back(&releases[i]);
      made.push_back({.id = releases[i].id(), .file = state.file, .needs = releases[i].needs, .stage = stage_});
    }
    std::ranges::move(hooks_of(reading_, state, nullptr), std::back_inserter(set_.hooks));
    if (selected.empty()) return;
    set_depths(state, releases, made);
    lock_versions(state, selected);

    // Its own repositories come first. helmfile adds those of every file to Helm's list, so the others count too.
    std::vector<Repository> repositories = repositories_of(reading_, state);
    repositories.insert(repositories.end(), repositories_.begin(), repositories_.end());
    const std::size_t first = draws_.size();
    draws_.resize(first + made.size());
    // In helmfile's order, since a values file can change .Values for those after it.
    for (const set::Layer& layer : layers_in(state, made)) {
      for (const std::size_t i : layer) draws_[first + i] = fill_in(made[i], state, *selected[i], repositories);
    }
    std::ranges::move(made, std::back_inserter(set_.releases));
    warn_of_unheeded(reading_, state.fields);
    warn_of_unheeded(reading_, state.fields["helmDefaults"]);
    ++stage_;
  }

  static std::vector<set::Layer> layers_in(const State& state, const std::vector<set::Release>& releases) {
    try {
      return set::layers_of(releases);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::invalid_request) throw;
      state.fields["releases"].refuse(error.message());
    }
  }

  // helmfile orders all of a state's releases, and then drops those that are not selected.
  void set_depths(const State& state, const std::vector<Release>& releases, std::vector<set::Release>& made) const {
    std::vector<set::Release> all = made;
    std::set<std::string> ids;
    for (const set::Release& release : made) ids.insert(release.id);
    for (const Release& release : releases) {
      if (ids.insert(release.id()).second) all.push_back({.id = release.id(), .needs = release.needs, .stage = stage_});
    }
    int depth = 0;
    for (const set::Layer& layer : layers_in(state, all)) {
      for (const std::size_t i : layer) {
        if (i < made.size()) made[i].depth = depth;
      }
      ++depth;
    }
  }

  // Gives the draws that its values wait for.
  std::set<std::string> fill_in(set::Release& made, const State& state, const Release& release,
                                const std::vector<Repository>& repositories) {
    made.target = target_of(state, release);
    for (const auto& [key, label] : release.labels) made.labels[key] = display(label);
    made.installed = release.is_installed();
    made.chart_name = shown_chart(state, release);
    made.version_name = release.version;

    std::set<std::string> draws;
    if (options_.skip_values) {
      made.refusal = Error(ErrorCode::invalid_request, "the set was read without its values, so it can only be listed",
                           {.field = "skip_values"});
    } else if (made.installed) {
      ReleaseValues values = values_of(reading_, state, release);
      made.values = std::move(values.sources);
      made.refusal = std::move(values.refusal);
      for (const Source& source : values.awaited) {
        if (reading_.templates.drawn().contains(source.name)) draws.insert(source.name);
      }
    }
    const Repository* repository = repository_of(state, release, repositories);
    noting_refusal(made, [&] { made.chart = chart_source_of(state, release, repository); });
    if (repository != nullptr && !made.refusal) made.refusal = repository->refusal;
    noting_refusal(made, [&] { set_flags(made, state, release, repository); });
    noting_refusal(made, [&] { made.hooks = hooks_of(reading_, state, &release); });
    warn_of_unheeded(reading_, release.fields);
    return draws;
  }

  static void noting_refusal(set::Release& made, const auto& step) {
    try {
      step();
    } catch (const Error& error) {
      if (error.is_fatal() && error.code() != ErrorCode::invalid_request) throw;
      if (!made.refusal) made.refusal = error;
    }
  }

  Reading& reading_;
  const Options& options_;
  std::vector<Repository> repositories_;  // of every state
  set::ReleaseSet set_;
  std::vector<std::set<std::string>> draws_;
  int stage_ = 0;
};

Notice never_converges(std::string_view who, const std::set<std::string>& draws) {
  return {NoticeCode::never_converges,
          concat(who, " changes at every apply: ", join(draws, ", "), draws.size() == 1 ? " gives" : " give",
                 " a new value each time. Let the chart generate it, which is remembered, or fix the value"),
          std::string(who)};
}

// Nothing remembers what a helmfile draws. A second reading, with a hole for each draw, tells where they go.
void note_draws(set::ReleaseSet& set, const std::set<std::string>& drawn, const Options& options, Outside& outside) {
  const SeparateSteps for_second_reading;
  Reading reading(options, outside, Draws::leave_holes);
  Composed open;
  try {
    open = Composer(reading).compose();
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cancelled) throw;
  }
  if (!std::ranges::equal(set.releases, open.set.releases, {}, &set::Release::id, &set::Release::id)) {
    set.warnings.push_back(never_converges("what is installed", drawn));
    return;
  }
  for (std::size_t i = 0; i < set.releases.size(); ++i) {
    if (open.draws[i].empty()) continue;
    set.releases[i].planned_values = std::move(open.set.releases[i].values);
    set.warnings.push_back(never_converges(set.releases[i].id, open.draws[i]));
  }
}

}  // namespace

set::ReleaseSet read(const Options& options) {
  Outside outside(options);
  const Options settled = with_settings_of(outside, options);
  Reading reading(settled, outside, Draws::generate);
  set::ReleaseSet set = Composer(reading).compose().set;
  if (!reading.templates.drawn().empty()) note_draws(set, reading.templates.drawn(), settled, outside);
  return set;
}

bool is_untold(const set::Release& release) {
  return release.installed && release.refusal &&
         (release.refusal->code() == ErrorCode::chart || release.refusal->code() == ErrorCode::values);
}

}  // namespace chartplan::helmfile
