#include "core/chart/loading/allowance.h"

#include <vector>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/value/print.h"

namespace chartplan::chart {

Allowance::Allowance() : left_(Budget::limits().archive_bytes) {}

void Allowance::spend(std::size_t bytes, const std::string& file) {
  spend_steps();
  if (bytes > left_) {
    throw Error(ErrorCode::limit,
                concat("the chart, with the archives inside it, unpacks to more than the limit `archive_bytes` (",
                       Budget::limits().archive_bytes, ")"),
                {.file = file});
  }
  left_ -= bytes;
}

void Allowance::note_file_size(std::size_t bytes, const std::string& file) {
  constexpr std::size_t helm_maximum = 5U << 20U;
  if (bytes > helm_maximum && large_file_.empty()) large_file_ = file;
}

File make_file(std::string path, std::string_view content) {
  take_prefix(content, "\uFEFF");
  return {std::move(path), Value::of_bytes(content)};
}

std::string confined_path(std::string_view path, const std::string& source) {
  check_collection_size(path.size());
  spend_steps(path.size() / 8);
  std::vector<std::string_view> parts;
  for (const std::string_view part : split(path, "/")) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  std::string clean = join(parts, "/");
  const bool has_drive = clean.size() > 2 && is_alpha(clean[0]) && clean.substr(1, 2) == ":/";
  if (path.starts_with('/') || clean.empty() || clean.starts_with("..") || has_drive ||
      clean.find('\0') != clean.npos) {
    throw Error(ErrorCode::chart, concat("the path ", go_quote(path), " does not stay inside the chart's folder"),
                {.file = source});
  }
  return clean;
}

}  // namespace chartplan::chart
