// A temporary folder that is removed with everything in it.
#pragma once

#include <string>
#include <string_view>

namespace chartplan::testing {

class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::string& path() const { return path_; }

  // Creates the folders on the way, and returns the file's full path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::string path_;
};

}  // namespace chartplan::testing
