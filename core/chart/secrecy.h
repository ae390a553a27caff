// Which values are sensitive, by where they stand. It applies to the user's values and to the chart's defaults alike.
#pragma once

#include <string>
#include <vector>

namespace chartplan::chart {

struct Secrecy {
  std::vector<std::string> paths;  // as the keys of --set; each covers all that is below it
  std::vector<std::string> keys;   // patterns such as "*password*", for a key at any depth, in any letter case
  bool guess = false;              // the user's values are also searched, as guess.h does

  // Whether it names nothing.
  bool empty() const { return paths.empty() && keys.empty(); }
};

}  // namespace chartplan::chart
