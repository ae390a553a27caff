#include "tests/support/scratch.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace chartplan::testing {

Scratch::Scratch() : path_(std::filesystem::temp_directory_path() / "chartplan-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::system_error(errno, std::generic_category(), path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view content) const {
  const auto file = std::filesystem::path(path_) / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

}  // namespace chartplan::testing
