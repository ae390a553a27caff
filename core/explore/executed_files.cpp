#include "core/explore/executed_files.h"

#include <ranges>
#include <utility>
#include <vector>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/yaml/manifest_cache.h"

namespace chartplan::explore {
namespace {

constexpr std::size_t long_text_bytes = 64U << 10U;

std::size_t unread_bytes(const FileOutcome& outcome) { return outcome.is_unread ? outcome.text.string().size() : 0; }

}  // namespace

void ExecutedFiles::add(const render::TemplateFile& file, FileOutcome outcome) {
  File& added = files_.emplace_back();
  added.file = &file;
  added.outcome = std::move(outcome);
  const std::size_t bytes = unread_bytes(added.outcome);
  if (bytes >= long_text_bytes)
    added.early_reader.emplace(1, yaml::bytes_to_share(bytes), [this, &added](std::size_t) { read(added); });
}

std::deque<ExecutedFiles::File>& ExecutedFiles::read_all() {
  std::vector<File*> short_ones;
  std::size_t bytes = 0;
  for (File& it : files_) {
    if (it.early_reader || !it.outcome.is_unread) continue;
    short_ones.push_back(&it);
    bytes += unread_bytes(it.outcome);
  }
  try {
    share_tasks(short_ones.size(), yaml::bytes_to_share(bytes), [&](std::size_t number) { read(*short_ones[number]); });
  } catch (const Error&) {
    check_cancelled();
    // An earlier file's fault comes first.
    for (File& it : files_) {
      if (it.early_reader) {
        it.early_reader->finish();
      } else if (it.outcome.is_unread && !it.is_read) {
        break;
      }
    }
    throw;
  }
  // The spare core takes the long ones from the first on.
  for (File& it : files_ | std::views::reverse) {
    if (it.early_reader) it.early_reader->advance();
  }
  for (File& it : files_) {
    if (it.early_reader) it.early_reader->finish();
  }
  return files_;
}

void ExecutedFiles::read(File& it) const {
  Notices warnings;
  it.outcome.findings = read_findings(it.file->path, it.outcome.text, helm_, warnings);
  it.outcome.warnings = std::move(warnings);
  it.is_read = true;
}

}  // namespace chartplan::explore
