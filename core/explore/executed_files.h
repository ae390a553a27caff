// Parses the plain text that files have printed, with the help of a spare core. That begins on a long text at once,
// while the later files are still executed.
#pragma once

#include <deque>
#include <optional>

#include "core/base/assistant.h"
#include "core/explore/file_search.h"

namespace chartplan::explore {

class ExecutedFiles {
 public:
  struct File {
    const render::TemplateFile* file = nullptr;
    FileOutcome outcome;
    bool is_read = false;
    std::optional<Assistant> early_reader;
  };

  explicit ExecutedFiles(const HelmVersion& helm) : helm_(helm) {}

  void add(const render::TemplateFile& file, FileOutcome outcome);

  // With the findings of each. Throws the error of the first file that has one.
  std::deque<File>& read_all();

 private:
  void read(File& it) const;

  const HelmVersion& helm_;
  std::deque<File> files_;
};

}  // namespace chartplan::explore
