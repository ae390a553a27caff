#include "core/render/lookahead.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <utility>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/render/engine.h"

namespace chartplan::render {

Lookahead::Lookahead(const Inputs& inputs, std::vector<Chore> (*list_chores)(const chart::Chart&)) {
  if (!inputs.chart || !Assistant::is_available()) return;
  const SeparateSteps steps;  // or they would depend on the cores
  const HelmVersion& helm = *inputs.helm;
  // A chart that has been rendered keeps all this.
  if (!inputs.chart->derived.is_first(concat("lookahead ", helm.version))) return;

  // A render parses the deepest files first, and of those the last by name, so the two threads meet in the middle.
  each_chart(*inputs.chart, [&](const chart::Chart& chart, const std::string& root) {
    for (const chart::File& file : chart.templates) {
      chores_.push_back({file.content.string().size(), [&chart, &file, &helm, root] {
                           parse_template(chart, concat(root, '/', file.path), file.content, helm);
                         }});
    }
  });
  if (list_chores != nullptr) std::ranges::move(list_chores(*inputs.chart), std::back_inserter(chores_));
  std::size_t bytes = 0;
  for (const Chore& chore : chores_) bytes += chore.bytes;
  assistant_.emplace(chores_.size(), bytes, [this](std::size_t number) {
    SpareCore::give_way();
    chores_[chores_.size() - 1 - number].work();
  });
}

void each_chart(const chart::Chart& root,
                const std::function<void(const chart::Chart&, const std::string& path)>& visit) {
  std::deque<std::pair<const chart::Chart*, std::string>> waiting{{&root, root.metadata.name}};
  for (; !waiting.empty(); waiting.pop_front()) {
    const auto& [chart, path] = waiting.front();
    visit(*chart, path);
    for (const auto& subchart : chart->subcharts)
      waiting.emplace_back(subchart.get(), concat(path, "/charts/", subchart->metadata.name));
  }
}

}  // namespace chartplan::render
