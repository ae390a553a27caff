#include "core/memory/purpose.h"

#include <algorithm>
#include <tuple>

#include "core/base/strings.h"

namespace chartplan::memory {
namespace {

using render::DrawId;

bool only_annotates_pods(const Call& call) {
  return !call.landings.empty() && std::ranges::all_of(call.landings, is_pod_annotation);
}

// Such an object runs once under each name.
bool only_names_runs(const Call& call) {
  const auto is_in_a_run = [](const Landing& it) {
    const manifest::ObjectKey& object = it.place.object;
    return it.place.in_hook || (object.kind == "Job" && object.group == "batch") ||
           (object.kind == "Pod" && object.group.empty());
  };
  return std::ranges::all_of(call.landings, is_in_a_run) &&
         std::ranges::count(call.landings, "/metadata/name", &Landing::pointer) > 0;
}

// Calls that may be the same lines of a template. The arguments of a certificate or a hash hold other draws, and
// differ.
using Likeness = std::tuple<SharedString, SharedString, SharedString>;
Likeness likeness_of(const DrawId& id) {
  return {id.origin, id.function, id.function.view().starts_with("rand") ? id.arguments : SharedString()};
}

using ByFile = std::map<SharedString, std::vector<const DrawId*>>;

std::map<Likeness, ByFile> group(std::span<const Call> calls, bool that_annotate_pods) {
  std::map<Likeness, ByFile> groups;
  for (const Call& call : calls) {
    if (only_annotates_pods(call) == that_annotate_pods) groups[likeness_of(call.id)][call.id.file].push_back(&call.id);
  }
  for (auto& [likeness, files] : groups) {
    for (auto& [file, ids] : files) std::ranges::sort(ids, {}, &DrawId::turn);
  }
  return groups;
}

std::string_view folder_of(std::string_view file) { return file.substr(0, file.rfind('/')); }

// The file that `including` includes, of those that make such calls. Null if that is in doubt.
const std::vector<const DrawId*>* included_by(const DrawId& including, const ByFile& files) {
  if (const auto itself = files.find(including.origin); itself != files.end()) return &itself->second;
  if (files.size() == 1) return &files.begin()->second;
  const auto is_beside = [&](const auto& file) { return folder_of(file.first) == folder_of(including.file); };
  return std::ranges::count_if(files, is_beside) == 1 ? &std::ranges::find_if(files, is_beside)->second : nullptr;
}

}  // namespace

bool is_pod_annotation(const Landing& landing) { return contains(landing.pointer, "/template/metadata/annotations/"); }

std::vector<Purpose> purposes_of(std::span<const Call> calls) {
  const std::map<Likeness, ByFile> others = group(calls, /*that_annotate_pods=*/false);
  std::vector<Purpose> purposes;
  for (const Call& call : calls) {
    if (only_annotates_pods(call) && !call.id.is_clock()) {
      const bool repeats_another = call.id.origin != call.id.file && others.contains(likeness_of(call.id));
      purposes.push_back(repeats_another ? Purpose::checksum : Purpose::fleeting);
    } else {
      purposes.push_back(call.id.is_clock() || only_names_runs(call) ? Purpose::fleeting : Purpose::lasting);
    }
  }
  return purposes;
}

std::map<DrawId::Position, DrawId> twins_of(std::span<const Call> calls) {
  std::map<DrawId::Position, DrawId> twins;
  const std::map<Likeness, ByFile> others = group(calls, /*that_annotate_pods=*/false);
  for (const auto& [likeness, files] : group(calls, /*that_annotate_pods=*/true)) {
    const auto alike = others.find(likeness);
    if (alike == others.end()) continue;
    for (const auto& [file, ids] : files) {
      const auto* originals = file == ids.front()->origin ? nullptr : included_by(*ids.front(), alike->second);
      // A file may take the same checksum for each of its workloads.
      if (originals == nullptr || ids.size() % originals->size() != 0 || ids.front()->turn < 0 ||
          originals->front()->turn < 0)
        continue;
      for (std::size_t i = 0; i < ids.size(); ++i)
        twins.emplace(ids[i]->position(), *(*originals)[i % originals->size()]);
    }
  }
  return twins;
}

}  // namespace chartplan::memory
