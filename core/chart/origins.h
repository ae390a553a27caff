// Which file or flag gave a value. Merging forgets that, so the sources are read again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/chart/chart.h"
#include "core/chart/user_values.h"
#include "core/chart/values/path.h"
#include "core/value/pointer.h"

namespace chartplan::chart {

struct Origin {
  enum class Kind : std::uint8_t { unset, default_, file, flag, release };

  Kind kind = Kind::unset;
  std::string name = {};  // of the file or the flag
  int line = 0;           // in the file, or 0
};

class UserOrigins {
 public:
  UserOrigins(const ValueSources& sources, const HelmVersion& helm);  // the sources must outlive it

  // The last source that has something at the path.
  std::optional<Origin> find(const Path& path) const;

 private:
  struct Layer {
    Origin origin;
    Value values;
    const std::string* text = nullptr;
  };

  std::vector<Layer> layers_;
};

// The line at which a values file has the path, or else the nearest key around it. 0 if it has neither.
int line_in_values(std::string_view text, const Path& path);

// Where the documents have a YAML anchor that an alias names.
Pointers anchors_in_use(const ValueSources& sources);

}  // namespace chartplan::chart
