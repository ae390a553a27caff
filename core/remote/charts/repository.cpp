#include "core/remote/charts/repository.h"

#include <utility>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/remote/charts/archive.h"
#include "core/remote/charts/digests.h"
#include "core/remote/charts/index/download.h"
#include "core/remote/charts/index/shared.h"
#include "core/remote/charts/versions.h"

namespace chartplan::remote::charts {

Repository::Repository(Fetcher& fetcher, Site site, std::vector<std::string> names)
    : fetcher_(&fetcher), site_(std::move(site)), names_(std::move(names)) {}

std::string Repository::reference_of(const std::string& name) const { return concat(site_.shown(), '/', name); }

std::string Repository::cache_key(const std::string& name, const std::string& version) const {
  return concat(site_.shown(), site_.query(), '\n', name, '\n', version);
}

std::optional<Fetched> Repository::load_cached(const std::string& name, const Wanted& wanted) const {
  const std::string recalled = fetcher_->recall(cache_key(name, wanted.version));
  const std::string& digest = wanted.digest.empty() ? recalled : wanted.digest;
  const std::optional<std::string> archive = fetcher_->cache().find(digest);
  if (!archive) return std::nullopt;
  const std::string reference = reference_of(name);
  // Only the index says where the provenance file is.
  const auto provenance = [repository = *this, name,
                           listed = Wanted{.version = wanted.version, .digest = digest}]() mutable {
    return repository.provenance_of(repository.choose(name, listed));
  };
  if (digest == recalled)
    return Fetched{load_published(*archive, reference, wanted.version), reference, digest, digest, provenance};

  // The digest of some other chart must fail in the same way whether that chart is cached or not.
  Fetched fetched{chart::load_archive(*archive, reference), reference, digest, digest, provenance};
  const chart::Metadata& metadata = fetched.chart->metadata;
  const bool fits = metadata.name == name && (wanted.version.empty() || is_within(metadata.version, wanted.version));
  return fits ? std::optional(fetched) : std::nullopt;
}

const Listing& Repository::choose(const std::string& name, const Wanted& wanted) {
  if (!index_) {
    SharedIndexes* shared = fetcher_->settings().indexes;
    index_ = shared != nullptr ? shared->get(*fetcher_, site_, names_) : download_index(*fetcher_, site_, names_);
  }
  const auto found = index_->find(name);
  if (found == index_->end()) throw Error(ErrorCode::not_found, concat(site_.shown(), " has no chart named ", name));
  std::vector<std::string> versions;
  for (const Listing& listing : found->second) {
    const bool is_pinned = !wanted.digest.empty() && listing.digest == wanted.digest;
    if (is_pinned && (wanted.version.empty() || is_within(listing.version, wanted.version))) return listing;
    versions.push_back(listing.version);
  }
  return found->second[choose_version(versions, wanted, reference_of(name))];
}

std::string Repository::url_of(const Listing& listing, const std::string& subject) const {
  if (listing.url.empty()) throw Error(ErrorCode::bad_reply, concat("the index gives no URL for ", subject));
  std::string url = follow_link(site_.shown() + '/', listing.url);
  // As in Helm, a token in the repository's query goes along with its relative links.
  if (!contains(listing.url, "//") && !site_.query().empty()) url = concat(url.substr(0, url.find('?')), site_.query());
  return url;
}

Registry Repository::registry_at(const OciReference& reference) const {
  const bool is_same_server = reference.host == site_.url.authority();
  return {*fetcher_, reference, is_same_server ? site_.access : site_.access.for_other_server()};
}

Provenance Repository::provenance_of(const Listing& listing) const {
  if (!is_oci(listing.url)) return download_provenance(*fetcher_, site_, url_of(listing, "the chart"));
  const OciReference reference = parse_oci_reference(listing.url);
  const std::string& tag = reference.tag.empty() ? listing.version : reference.tag;
  Registry registry = registry_at(reference);
  return registry.provenance_of(registry.pull(tag, reference.digest).provenance_digest, tag);
}

std::string Repository::download(const Listing& listing, const std::string& subject) {
  if (is_oci(listing.url)) {
    const OciReference reference = parse_oci_reference(listing.url);
    Pulled pulled =
        registry_at(reference).pull(reference.tag.empty() ? listing.version : reference.tag, reference.digest);
    // Indexes differ in which of the two digests they give.
    if (pulled.digest != listing.digest) check_digest(subject, digest_of(pulled.archive), listing.digest, "the index");
    return std::move(pulled.archive);
  }
  std::string archive = download_archive(*fetcher_, site_, url_of(listing, subject), subject);
  check_digest(subject, digest_of(archive), listing.digest, "the index");
  return archive;
}

Fetched Repository::load(const std::string& name, Wanted wanted) {
  const std::string reference = reference_of(name);
  if (wanted.planned.reference == reference && follows_plan(wanted, wanted.planned.version)) {
    wanted.version = wanted.planned.version;
    wanted.digest = wanted.planned.digest;
  }
  if (std::optional<Fetched> cached = load_cached(name, wanted)) return std::move(*cached);

  const Listing& listing = choose(name, wanted);
  const std::string subject = concat(name, '-', listing.version, ".tgz");
  const Cache& cache = fetcher_->cache();
  // For a chart in a registry, the digest may be that of its manifest.
  std::optional<std::string> archive = is_oci(listing.url) ? std::nullopt : cache.find(listing.digest);
  const bool is_new = !archive;
  if (is_new) archive = download(listing, subject);
  const std::string digest = is_new ? digest_of(*archive) : listing.digest;
  check_digest(subject, digest, wanted.digest, who_pinned(wanted, wanted.digest));

  const auto provenance = [repository = Repository(*fetcher_, site_, {}), listing] {
    return repository.provenance_of(listing);
  };
  Fetched fetched{load_published(*archive, subject, listing.version), reference, digest, digest, provenance};
  if (is_new) cache.keep(digest, *archive);
  cache.remember(cache_key(name, listing.version), digest);
  return fetched;
}

}  // namespace chartplan::remote::charts
