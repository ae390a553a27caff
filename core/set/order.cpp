#include "core/set/order.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include "core/base/strings.h"

namespace chartplan::set {
namespace {

// For each release, the indexes of those that it needs.
std::vector<Layer> needs_by_index(const std::vector<Release>& releases) {
  std::map<std::string_view, std::size_t> indexes;
  for (const Release& release : releases) {
    if (!indexes.emplace(release.id, indexes.size()).second)
      throw Error(ErrorCode::invalid_request, concat("two releases are called ", release.id, "; rename one"));
  }
  std::vector<Layer> needs;
  for (const Release& release : releases) {
    Layer& own = needs.emplace_back();
    for (const std::string& id : release.needs) {
      const auto found = indexes.find(id);
      if (found == indexes.end()) continue;
      if (releases[found->second].stage > release.stage)
        throw Error(ErrorCode::invalid_request,
                    concat(release.id, " needs ", id, ", which comes after it; move that to an earlier file"));
      own.push_back(found->second);
    }
  }
  return needs;
}

// Every release that still waits does so for another that waits, so following them must come round.
[[noreturn]] void refuse_cycle(const std::vector<Release>& releases, const std::vector<Layer>& needs,
                               const std::vector<std::size_t>& waiting) {
  const auto waits = [&](std::size_t index) { return waiting[index] > 0; };
  std::size_t at = 0;
  while (!waits(at)) ++at;
  Layer trail;
  for (; std::ranges::count(trail, at) == 0; at = *std::ranges::find_if(needs[at], waits)) trail.push_back(at);
  std::string message = "releases need each other: ";
  for (auto step = std::ranges::find(trail, at); step != trail.end(); ++step)
    append(message, releases[*step].id, " needs ");
  throw Error(ErrorCode::invalid_request, message + releases[at].id);
}

}  // namespace

std::vector<Layer> layers_of(const std::vector<Release>& releases) {
  const std::vector<Layer> needs = needs_by_index(releases);
  std::vector<Layer> needed_by(releases.size());
  std::vector<std::size_t> waiting;
  Layer ready;
  for (std::size_t index = 0; index < releases.size(); ++index) {
    for (const std::size_t need : needs[index]) needed_by[need].push_back(index);
    waiting.push_back(needs[index].size());
    if (needs[index].empty()) ready.push_back(index);
  }

  std::vector<int> depths;
  for (const Release& release : releases) depths.push_back(release.depth);
  for (std::size_t next = 0; next < ready.size(); ++next) {
    const std::size_t done = ready[next];
    for (const std::size_t later : needed_by[done]) {
      if (releases[later].stage == releases[done].stage) depths[later] = std::max(depths[later], depths[done] + 1);
      if (--waiting[later] == 0) ready.push_back(later);
    }
  }
  if (ready.size() < releases.size()) refuse_cycle(releases, needs, waiting);

  std::map<std::pair<int, int>, Layer> by_turn;
  for (std::size_t index = 0; index < releases.size(); ++index)
    by_turn[{releases[index].stage, depths[index]}].push_back(index);
  std::vector<Layer> layers;
  for (auto& [turn, layer] : by_turn) layers.push_back(std::move(layer));
  return layers;
}

std::vector<Turn> turns_of(const std::vector<Release>& releases, bool destroy) {
  const std::vector<Layer> layers = layers_of(releases);
  std::map<std::tuple<int, bool, std::size_t>, std::vector<const Release*>> groups;
  for (std::size_t depth = 0; depth < layers.size(); ++depth) {
    for (const std::size_t index : layers[depth]) {
      const Release& release = releases[index];
      const bool stays = release.installed && !destroy;
      auto& group = groups[{destroy ? 0 : release.stage, stays, stays ? depth : layers.size() - depth}];
      group.insert(stays ? group.end() : group.begin(), &release);
    }
  }
  std::vector<Turn> turns;
  std::size_t layer = 0;
  for (const auto& [place, group] : groups) {
    for (const Release* release : group) turns.push_back({release, !std::get<bool>(place), layer});
    ++layer;
  }
  return turns;
}

}  // namespace chartplan::set
