// The places in the values that a chart names, as a tree. A place is in the tree only if something reads it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "core/chart/chart.h"

namespace chartplan::usage {

struct Place {
  Place* parent = nullptr;
  const chart::Chart* chart = nullptr;  // set if this is that chart's .Values
  std::map<std::string, std::unique_ptr<Place>, std::less<>> named = {};
  std::unique_ptr<Place> any = {};  // stands for every child, as the element of a loop does

  bool is_read_whole = false;  // with all that it holds, as by toYaml
  bool is_lost = false;        // it goes where it cannot be followed, so more may be read below it than the tree has

  Place& child(std::string_view key);
  Place& any_child();
  Place& at(std::string_view dotted_path);

  // A chart that takes all its values at once mostly copies them, to pick from the copy.
  void read_whole() { (chart != nullptr ? is_lost : is_read_whole) = true; }
};

}  // namespace chartplan::usage
