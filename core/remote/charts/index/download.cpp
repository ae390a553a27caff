#include "core/remote/charts/index/download.h"

#include <unistd.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan::remote::charts {
namespace {

// Empty unless it can go back in a header.
std::string usable_etag(std::string_view text) {
  constexpr std::size_t longest = 1024;
  const bool is_printable = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
  return std::string(is_printable && text.size() <= longest ? text : "");
}

std::string etag_of(const CacheFile& stored) {
  std::string start;
  stored.read(0, start);
  const std::size_t end = start.find('\n');
  return end == std::string::npos ? "" : usable_etag(start.substr(0, end));
}

struct IndexWriter final : http::BodySink {
  explicit IndexWriter(const Cache& into) : cache(&into) {}

  void begin(const http::Response& head) override {
    etag = usable_etag(head.header("etag"));
    file.emplace(cache->draft());
    file->write(etag + '\n');
  }
  void write(std::string_view bytes) override { file->write(bytes); }

  const Cache* cache;
  std::optional<CacheFile> file;
  std::string etag;
};

}  // namespace

Index download_index(Fetcher& fetcher, const Site& repository, std::span<const std::string> names) {
  const std::string subject = repository.shown() + "/index.yaml";
  IndexWriter writer(fetcher.cache());
  Download download{.url = concat(subject, repository.query()),
                    .subject = subject,
                    .stage = "index",
                    .accepts_gzip = true,
                    .sink = &writer};
  const std::string path = fetcher.cache().index_path(download.url);
  const std::optional<CacheFile> stored = CacheFile::open(path);
  const std::string stored_etag = stored ? etag_of(*stored) : "";
  if (!stored_etag.empty()) download.headers = {{"If-None-Match", stored_etag}};

  const Reply reply = fetcher.get(repository, download);
  if (reply.status == 304 && !stored_etag.empty()) {
    try {
      return read_index(*stored, stored_etag.size() + 1, names, subject);
    } catch (const Error& error) {
      // It was sound when it was kept. Without it, the next attempt downloads the index again.
      if (error.code() == ErrorCode::bad_reply) unlink(path.c_str());
      throw;
    }
  }
  reply.require_success(subject);
  Index index = read_index(*writer.file, writer.etag.size() + 1, names, subject);
  if (!writer.etag.empty()) {
    writer.file->flush_to_disk();  // no digest would show that a power cut had shortened it
    writer.file->publish_as(path);
  }
  return index;
}

}  // namespace chartplan::remote::charts
