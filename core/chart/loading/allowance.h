// Turns bytes into the files of one chart, and counts them all together against the limits.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/chart/chart.h"

namespace chartplan::chart {

class Allowance {
 public:
  Allowance();

  std::size_t left() const { return left_; }

  // Throws `limit`, naming the file.
  void spend(std::size_t bytes, const std::string& file);

  void note_file_size(std::size_t bytes, const std::string& file);
  const std::string& large_file() const { return large_file_; }

 private:
  std::size_t left_;
  std::string large_file_;
};

// Drops a byte order mark. The content is of the kind `bytes`.
File make_file(std::string path, std::string_view content);

// Resolves "." and ".." in a path within the chart. Throws `chart` if it leads anywhere else.
std::string confined_path(std::string_view path, const std::string& source);

}  // namespace chartplan::chart
