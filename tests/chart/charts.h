// Small charts and values for the tests of core/chart and core/render.
#pragma once

#include <memory>
#include <string>

#include "core/base/strings.h"
#include "core/chart/load.h"
#include "core/value/marks.h"
#include "tests/support/helm.h"

namespace chartplan::testing {

inline std::string chart_yaml(std::string_view name, std::string_view rest = "") {
  return concat("apiVersion: v2\nname: ", name, "\nversion: 1.0.0\n", rest);
}

// Chart.yaml defaults as in write_chart().
inline std::shared_ptr<const chart::Chart> chart_of(ChartFiles files) {
  files.try_emplace("Chart.yaml", chart_yaml("demo"));
  std::vector<chart::MemoryFile> list;
  for (const auto& [path, content] : files) list.push_back({path, content});
  return chart::load_files(list);
}

inline Value unknown_input(const std::string& name, UnknownType type) {
  return make_unknown({Source::Kind::input, name}, type);
}

}  // namespace chartplan::testing
