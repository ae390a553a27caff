// Explores a chart that is given as text.
#pragma once

#include <map>
#include <string>

#include "core/chart/load.h"
#include "core/explore/explore.h"
#include "tests/support/helm.h"

namespace chartplan::testing {

inline render::Inputs inputs_for(ChartFiles files, Value values) {
  files.try_emplace("Chart.yaml", "{apiVersion: v2, name: demo, version: 1.0.0}");
  std::vector<chart::MemoryFile> loaded;
  for (const auto& [path, content] : files) loaded.push_back({path, content});
  return {.chart = chart::load_files(loaded), .values = std::move(values), .release = {.name = "release"}};
}

inline explore::Exploration explore_chart(const ChartFiles& files, const Value& values) {
  render::Draws draws{.missing = render::Draws::Missing::leave_hole};
  return explore::explore(inputs_for(files, values), draws);
}

// An unknown of each type, named as the templates of these tests expect.
inline Value unknown_values() {
  Value values = Value::of_map();
  for (const auto& [name, type] : {std::pair{"s", UnknownType::string},
                                   {"t", UnknownType::string},
                                   {"e", UnknownType::string_or_empty},
                                   {"b", UnknownType::boolean},
                                   {"c", UnknownType::boolean},
                                   {"num", UnknownType::number},
                                   {"list", UnknownType::list},
                                   {"map", UnknownType::map}}) {
    values.map().set(name, make_unknown({Source::Kind::input, name}, type));
  }
  return values;
}

}  // namespace chartplan::testing
