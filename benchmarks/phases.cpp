// Prints where the time of a render and of an offline plan goes, for each chart.
//
// usage: phases INPUTS CHART...     INPUTS/NAME.yaml has the values of the chart whose folder is called NAME
#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <limits>
#include <span>

#include "core/base/file.h"
#include "core/chart/effective.h"
#include "core/chart/load.h"
#include "core/plan/json.h"
#include "core/planner/planner.h"
#include "core/planner/request.h"
#include "core/render/cutting.h"
#include "core/render/engine.h"
#include "core/yaml/yaml.h"

namespace chartplan {
namespace {

constexpr int runs = 7;
constexpr std::array phases{"Load",   "Values", "Schema",     "Parse",      "Execute",   "Read YAML",
                            "Digest", "CRDs",   "Whole plan", "Plan again", "Write JSON"};

// The least milliseconds that each phase took. Call lap() at the end of each, in order.
class Stopwatch {
 public:
  Stopwatch() { best_.fill(std::numeric_limits<double>::infinity()); }

  void restart() { start_ = std::chrono::steady_clock::now(); }

  void lap() {
    const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start_;
    double& best = best_.at(laps_++ % phases.size());
    best = std::min(best, elapsed.count());
    restart();
  }

  std::span<const double> best() const { return best_; }

 private:
  std::array<double, phases.size()> best_{};
  std::size_t laps_ = 0;
  std::chrono::steady_clock::time_point start_;
};

void time_phases(const std::string& path, const Value& values, Stopwatch& watch) {
  watch.restart();
  render::Inputs inputs{.chart = chart::load(path, chart::Links::inside),
                        .values = values,
                        .release = {.name = "demo", .namespace_name = "apps"},
                        .capabilities = {.kube_version = "1.34.3"},
                        .skip_schema_validation = true};
  const HelmVersion& helm = *inputs.helm;
  watch.lap();

  const render::Stage stage = render::prepare(inputs);
  watch.lap();

  chart::Effective effective = chart::settle(*inputs.chart, values, {}, helm);
  watch.restart();
  chart::check_schemas(effective, chart::schema::options_for(helm));
  watch.lap();

  render::Draws draws;
  render::Engine engine(inputs, stage, draws);
  watch.lap();

  std::vector<Value> texts;
  for (const render::TemplateFile& file : stage.files) {
    if (file.is_partial) continue;
    Value text = engine.run(file);
    if (!file.is_notes) texts.push_back(std::move(text));
  }
  watch.lap();

  for (const Value& text : texts) render::cut_into_documents(path, text, helm);
  watch.lap();

  inputs.chart->digest();
  watch.lap();

  for (const chart::CrdFile& crd : stage.crds) yaml::read_all(crd.text());
  watch.lap();

  planner::Request request{.inputs = inputs};
  request.inputs.skip_schema_validation = false;
  request.inputs.chart = chart::load(path, chart::Links::inside);  // with nothing parsed yet
  watch.restart();
  const plan::Plan planned = planner::make_plan(request);
  watch.lap();

  planner::make_plan(request);
  watch.lap();

  plan::write_plan(planned);
  watch.lap();
}

void print_chart(const std::filesystem::path& inputs, const std::filesystem::path& chart) {
  const std::filesystem::path file = inputs / (chart.filename() += ".yaml");
  const Value values = exists(file) ? yaml::read(read_file(file)) : Value::of_map();
  Stopwatch watch;
  for (int run = 0; run < runs; ++run) time_phases(chart, values, watch);
  std::cout << "| " << chart.filename().string() << " |" << std::fixed << std::setprecision(1);
  for (const double milliseconds : watch.best()) std::cout << ' ' << milliseconds << " |";
  std::cout << '\n';
}

void print_table(std::span<char*> arguments) {
  if (arguments.size() < 3) throw std::invalid_argument("give a folder of inputs, and at least one chart");
  std::cout << "\nMilliseconds by phase\n\n| Chart |";
  for (const char* phase : phases) std::cout << ' ' << phase << " |";
  std::cout << "\n|---|";
  for (std::size_t column = 0; column < phases.size(); ++column) std::cout << "---|";
  std::cout << '\n';
  for (const char* chart : arguments.subspan(2)) print_chart(arguments[1], chart);
}

}  // namespace
}  // namespace chartplan

int main(int argc, char** argv) {
  try {
    chartplan::print_table({argv, argv + argc});
    return 0;
  } catch (const std::exception& failure) {
    std::cerr << "phases: " << failure.what() << '\n';
    return 1;
  }
}
