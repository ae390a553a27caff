#include "core/chart/loading/archive.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/gzip.h"
#include "core/chart/loading/tar.h"
#include "core/value/print.h"

namespace chartplan::chart {
namespace {

// Archives made on Windows may use backslashes.
std::string path_in_chart(const std::string& entry, const std::string& archive) {
  const std::size_t first_end = entry.find(contains(entry, "\\") ? '\\' : '/');
  if (first_end == std::string::npos || entry.substr(0, first_end) == "Chart.yaml") {
    throw Error(ErrorCode::chart, concat(go_quote(entry), " is not in a folder; pack the chart with `helm package`"),
                {.file = archive});
  }
  return confined_path(replace_all(std::string_view(entry).substr(first_end + 1), "\\", "/"), archive);
}

}  // namespace

std::vector<File> unpack(std::string_view bytes, const std::string& name, Allowance& allowance) {
  if (!is_gzip(bytes)) throw Error(ErrorCode::chart, "this is neither a folder nor a .tgz archive", {.file = name});
  std::string tar;
  std::vector<TarEntry> entries;
  try {
    tar = gunzip(bytes, allowance.left(), ErrorCode::chart);
    entries = read_tar(tar);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::limit && tar.empty()) allowance.spend(allowance.left() + 1, name);
    throw Error(error.code(), error.message(), {.file = name});
  }
  allowance.spend(tar.size(), name);
  std::vector<File> files;
  files.reserve(entries.size());
  for (const TarEntry& entry : entries) {
    std::string path = path_in_chart(entry.name, name);
    allowance.note_file_size(entry.content.size(), concat(name, '/', path));
    files.push_back(make_file(std::move(path), entry.content));
  }
  return files;
}

}  // namespace chartplan::chart
