#include "core/usage/file_reads.h"

#include <algorithm>
#include <set>

#include "core/base/budget.h"
#include "core/usage/reader.h"

namespace chartplan::usage {
namespace {

class ReadValues {
 public:
  void visit(const Value& value, const std::vector<const Place*>& places, bool is_whole) {
    const Nesting nesting;
    is_whole =
        is_whole || std::ranges::any_of(places, [](const Place* it) { return it->is_read_whole || it->is_lost; });
    if (places.empty() && !is_whole) return;
    const std::span<const Value> items = value.is_plain() ? value.items() : std::span<const Value>();
    for (std::size_t i = 0; i < items.size(); ++i) descend({.index = i}, items[i], places, is_whole);

    std::set<std::string_view> keys;
    if (value.is_plain() && (value.is_map() || value.is_nil())) {
      for (const Place* place : places) {
        for (const auto& entry : place->named) keys.insert(entry.first);
      }
    }
    if (value.is_plain() && value.is_map()) {
      for (const auto& entry : value.map()) keys.insert(entry.key.string());
    }
    for (const std::string_view key : keys) descend({std::string(key)}, value[key], places, is_whole);
    if (keys.empty() && items.empty() && !path_.empty()) paths.push_back(path_);
  }

  std::vector<chart::Path> paths;

 private:
  void descend(chart::Step step, const Value& child, const std::vector<const Place*>& places, bool is_whole) {
    std::vector<const Place*> below;
    for (const Place* place : places) {
      const auto found = place->named.find(step.index ? std::to_string(*step.index) : step.key);
      if (found != place->named.end()) below.push_back(found->second.get());
      if (place->any) below.push_back(place->any.get());
    }
    path_.push_back(std::move(step));
    visit(child, below, is_whole);
    path_.pop_back();
  }

  chart::Path path_;
};

}  // namespace

std::vector<chart::Path> values_read_by(const render::Inputs& inputs, const render::FileSet* files,
                                        const Value& effective) {
  Reader reader(inputs);
  do {
    for (const Part& part : reader.parts().all()) {
      for (const tmpl::File* file : reader.parts().files_of(part)) {
        if (files == nullptr || files->contains(file->path)) reader.read_file(part, *file);
      }
    }
  } while (reader.finish_pass());
  ReadValues read;
  read.visit(effective, {&reader.places()}, false);
  return std::move(read.paths);
}

}  // namespace chartplan::usage
