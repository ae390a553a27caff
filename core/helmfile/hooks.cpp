#include "core/helmfile/hooks.h"

#include <algorithm>
#include <array>

#include "core/value/go_type.h"

namespace chartplan::helmfile {
namespace {

struct Event {
  std::string_view name;
  set::Moment moment;
};

constexpr std::array events{
    Event{"prepare", set::Moment::start},
    Event{"preapply", set::Moment::before_changes},
    Event{"presync", set::Moment::before_install},
    Event{"postsync", set::Moment::after_install},
    Event{"preuninstall", set::Moment::before_uninstall},
    Event{"postuninstall", set::Moment::after_uninstall},
    Event{"cleanup", set::Moment::end},
};

Value hook_dot(const State& state, const Release* release, std::string_view event) {
  static const GoType event_type{"event.event"};
  static const GoType release_type{"*state.ReleaseSpec"};
  using Fields = std::vector<GoObject::Field>;
  Value dot = Value::of_map({{"Environment", state.environment_object},
                             {"Namespace", state.namespace_name},
                             {"Event", make_object(event_type, Fields{{"Name", event}, {"Error", Value()}})},
                             {"HelmfileCommand", "apply"}});
  if (release == nullptr) return dot;
  dot.map().set("Values", state.values);
  dot.map().set("Release", make_object(release_type, Fields{{"Name", release->name},
                                                            {"Namespace", release->namespace_name},
                                                            {"Chart", release->chart},
                                                            {"Version", release->version},
                                                            {"KubeContext", release->kube_context},
                                                            {"Labels", label_map_of(*release)}}));
  return dot;
}

// Each word, with the field that it is from.
std::vector<Node> command_of(const Node& hook) {
  const Node& kubectl = hook["kubectlApply"];
  if (!kubectl.is_set()) {
    if (!hook["command"].is_set()) hook.refuse("needs a `command`");
    std::vector<Node> words{hook["command"]};
    words.insert(words.end(), hook["args"].items().begin(), hook["args"].items().end());
    return words;
  }
  const bool is_file = kubectl["filename"].is_set();
  if (is_file == kubectl["kustomize"].is_set()) kubectl.refuse("needs either `filename` or `kustomize`");
  return {kubectl.with_value("kubectl"), kubectl.with_value("apply"), kubectl.with_value(is_file ? "-f" : "-k"),
          kubectl[is_file ? "filename" : "kustomize"]};
}

}  // namespace

std::vector<set::Hook> hooks_of(Reading& reading, const State& state, const Release* release) {
  std::vector<set::Hook> hooks;
  for (const Node& hook : (release != nullptr ? release->fields : state.fields)["hooks"].items()) {
    const std::vector<std::string> names = hook["events"].texts();
    for (const auto& [event, moment] : events) {
      const bool is_of_whole = moment == set::Moment::start || moment == set::Moment::end;
      if (std::ranges::count(names, event) == 0 || (release == nullptr && !is_of_whole)) continue;
      const Value dot = hook_dot(state, release, event);
      std::vector<Value> command;
      for (const Node& word : command_of(hook)) {
        command.push_back(reading.templates.render_field(word.value(), word.place(), state.folder, dot));
      }
      hooks.push_back({.name = display(hook["name"].is_set() ? hook["name"].value() : ""),
                       .moment = moment,
                       .event = std::string(event),
                       .command = std::move(command),
                       .folder = state.folder,
                       .shows_output = hook["showlogs"].is_on()});
    }
  }
  return hooks;
}

}  // namespace chartplan::helmfile
