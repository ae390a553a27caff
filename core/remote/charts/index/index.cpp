#include "core/remote/charts/index/index.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/semver.h"
#include "core/base/strings.h"
#include "core/chart/fields.h"
#include "core/remote/charts/digests.h"
#include "core/remote/charts/index/skim.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote::charts {
namespace {

std::optional<Harvest> skim_index(Blocks blocks, std::span<const std::string> names) {
  Harvest harvest{.names = names};
  blocks.read_more();
  take_prefix(blocks.rest, "\uFEFF");
  try {
    const auto skim = trim_leading_space(blocks.rest).starts_with('{') ? skim_json : skim_yaml;
    if (skim(blocks, harvest)) return harvest;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::yaml) throw;
  }
  return std::nullopt;
}

// Any YAML at all, but only the limits bound its memory.
Harvest parse_whole_index(Blocks blocks, std::span<const std::string> names) {
  while (blocks.read_more()) {
  }
  const Value document = yaml::read(blocks.rest);
  Harvest harvest{.names = names, .has_api_version = !document["apiVersion"].is_nil()};
  for (const std::string& name : names) {
    for (const Value& entry : document["entries"][name].items()) add_listing(harvest.index[name], entry);
  }
  return harvest;
}

}  // namespace

bool Blocks::read_more() {
  check_string_size(rest.size());
  buffer_.erase(0, buffer_.size() - rest.size());
  const std::size_t count = file_->read(offset_, buffer_);
  offset_ += count;
  rest = buffer_;
  return count > 0;
}

std::vector<Listing>* Harvest::listings_of(std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? nullptr : &index[*found];
}

void add_listing(std::vector<Listing>& listings, const Value& entry) {
  const auto text = [](const Value& value) { return chart::scalar_text(value).value_or(""); };
  Listing listing{.version = text(chart::field_of(entry, "version"))};
  if (!semver::parse_version(listing.version)) return;
  if (const auto urls = chart::field_of(entry, "urls").items(); !urls.empty()) listing.url = text(urls.front());
  std::string digest = ascii_lower(text(chart::field_of(entry, "digest")));
  if (!contains(digest, ":")) digest.insert(0, "sha256:");
  if (is_digest(digest)) listing.digest = std::move(digest);
  check_collection_size(listings.size() + 1);
  listings.push_back(std::move(listing));
}

Index read_index(const CacheFile& file, std::uint64_t offset, std::span<const std::string> names,
                 const std::string& subject) {
  try {
    std::optional<Harvest> harvest = skim_index({file, offset}, names);
    if (!harvest) harvest = parse_whole_index({file, offset}, names);
    if (harvest->has_api_version) return std::move(harvest->index);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::yaml) throw;
    throw Error(ErrorCode::bad_reply, "this is not the index of a Helm repository: it is neither YAML nor JSON",
                {.file = subject, .line = error.location().line});
  }
  throw Error(ErrorCode::bad_reply, "this is not the index of a Helm repository: it has no apiVersion",
              {.file = subject});
}

}  // namespace chartplan::remote::charts
