#include "core/remote/charts/oci/registry.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/semver.h"
#include "core/base/strings.h"
#include "core/chart/file_path.h"
#include "core/remote/charts/archive.h"
#include "core/remote/charts/digests.h"
#include "core/remote/charts/oci/challenge.h"
#include "core/remote/charts/versions.h"
#include "core/remote/cluster/json_reply.h"

namespace chartplan::remote::charts {
namespace {

// Images are accepted too, or a registry would report them as absent.
constexpr const char* manifest_types =
    "application/vnd.oci.image.manifest.v1+json, application/vnd.oci.image.index.v1+json, "
    "application/vnd.docker.distribution.manifest.v2+json, application/vnd.docker.distribution.manifest.list.v2+json";
constexpr std::size_t most_manifest_bytes = 4U << 20U;

bool is_chart_layer(const Value& layer) {
  const std::string_view type = layer["mediaType"].string_or();
  return type == "application/vnd.cncf.helm.chart.content.v1.tar+gzip" || type == "application/tar+gzip";
}

std::string chart_layer_digest(std::string_view manifest, const std::string& subject) {
  const Value parsed = read_json_or_nil(manifest);
  if (!parsed.is_map()) throw Error(ErrorCode::bad_reply, concat("the manifest of ", subject, " is not JSON"));
  for (const Value& layer : parsed["layers"].items()) {
    if (!is_chart_layer(layer)) continue;
    if (is_digest(layer["digest"].string_or())) return std::string(layer["digest"].string());
    throw Error(ErrorCode::bad_reply, concat("the manifest of ", subject, " gives no SHA-256 digest for the chart"));
  }
  throw Error(ErrorCode::chart, concat(subject, " is not a Helm chart: its manifest has no chart layer"));
}

std::string provenance_layer_digest(std::string_view manifest) {
  const Value parsed = read_json_or_nil(manifest);
  for (const Value& layer : parsed["layers"].items()) {
    const bool is_provenance = layer["mediaType"].string_or() == "application/vnd.cncf.helm.chart.provenance.v1.prov";
    if (is_provenance && is_digest(layer["digest"].string_or())) return std::string(layer["digest"].string());
  }
  return "";
}

// Link: </v2/web/tags/list?last=1.2.0>; rel="next"
std::string next_page_of(const Reply& reply) {
  for (std::string_view link : split(reply.header("link"), "<")) {
    const std::string_view target = take_bytes(link, link.find('>'));
    if (contains(link, "next")) return follow_link(reply.url.text(), target);
  }
  return "";
}

}  // namespace

Registry::Registry(Fetcher& fetcher, OciReference reference, Access access)
    : fetcher_(&fetcher), reference_(std::move(reference)), access_(std::move(access)) {}

Site& Registry::site() {
  if (!site_) {
    const std::string host = is_docker_hub(reference_.host) ? "registry-1.docker.io" : reference_.host;
    site_ = Site::at(concat(fetcher_->settings().plain_http ? "http://" : "https://", host), access_);
    site_->authorization.clear();  // until the registry says which kind it takes
  }
  return *site_;
}

std::string Registry::url_of(std::string_view resource) {
  return concat(site().url.origin(), "/v2/", reference_.repository, '/', resource);
}

Reply Registry::get(const Download& download) {
  Reply reply = fetcher_->get(site(), download);
  // A challenge from another host, to which a redirect led, is not the registry's, and must not draw out the login.
  if (reply.status == 401 && !site().is_at(reply.url) && reply.url.host == site().url.host && !reply.has_left_domain)
    site().second_origin = reply.url.origin();
  if (reply.status == 401 && site().is_at(reply.url)) {
    if (!login_) {
      login_ = access_.has_login() ? Login{.username = access_.username, .password = access_.password}
                                   : stored_login(fetcher_->settings(), reference_.host);
    }
    site().authorization = answer_challenge(*fetcher_, site(), reference_.repository, *login_, reply);
    if (!site().authorization.empty()) reply = fetcher_->get(site(), download);
  }
  reply.sent_credentials &= login_ && !login_->is_empty();  // an anonymous token is none
  return reply;
}

std::vector<std::string> Registry::versions() {
  constexpr int most_pages = 1000;
  std::vector<std::string> versions;
  Download download{.url = url_of("tags/list"), .subject = "the tags of " + reference_.name(), .accepts_gzip = true};
  for (int page = 0; page < most_pages; ++page) {
    const Reply reply = get(download);
    reply.require_success(download.subject);
    const Value parsed = read_json_or_nil(reply.body);
    if (!parsed.is_map()) throw Error(ErrorCode::bad_reply, concat(download.subject, " are not JSON"));
    for (const Value& tag : parsed["tags"].items()) {
      std::string version = replace_all(tag.string_or(), "_", "+");
      if (semver::is_strict_version(version)) versions.push_back(std::move(version));
    }
    check_collection_size(versions.size());
    download.url = next_page_of(reply);
    if (download.url.empty()) return versions;
  }
  throw Error(ErrorCode::bad_reply, concat(download.subject, " have pages without end"));
}

std::string Registry::download_manifest(const std::string& tag, const std::string& digest) {
  const std::string subject = digest.empty() ? concat(reference_.name(), ':', tag) : reference_.name() + '@' + digest;
  Reply reply = get({.url = url_of("manifests/" + (digest.empty() ? replace_all(tag, "+", "_") : digest)),
                     .subject = subject,
                     .headers = {{"Accept", manifest_types}},
                     .most_bytes = most_manifest_bytes});
  if (reply.status == 404 && digest.empty()) refuse_missing_version(versions(), tag, reference_.name());
  reply.require_success(subject);
  const std::string actual = digest_of(reply.body);
  const std::string manifest = "the manifest of " + reference_.name();
  check_digest(manifest, actual, digest, "the reference");
  if (const std::string_view claimed = reply.header("docker-content-digest"); is_digest(claimed)) {
    check_digest(manifest, actual, claimed, "the registry");
  }
  return std::move(reply.body);
}

std::string Registry::manifest_of(const std::string& tag, const std::string& digest, Manifests& downloaded) {
  std::optional<std::string> cached = fetcher_->cache().find(digest);
  return cached ? std::move(*cached) : downloaded.emplace_back(download_manifest(tag, digest));
}

// An image index may list the chart beside images or attestations. Of several charts, Helm takes one by chance.
std::string Registry::chart_manifest_in(const Value& index, const std::string& subject, Manifests& downloaded) {
  constexpr std::size_t most_manifests = 100;
  const std::span<const Value> entries = index["manifests"].items();
  if (entries.size() > most_manifests)
    throw Error(ErrorCode::limit, concat(subject, " is an image index of more than ", most_manifests, " manifests"));
  std::string found;
  std::set<std::string> charts;
  for (const Value& entry : entries) {
    const std::string digest(entry["digest"].string_or());
    if (entry["mediaType"].string_or() != "application/vnd.oci.image.manifest.v1+json" || !is_digest(digest)) continue;
    std::string manifest = manifest_of("", digest, downloaded);
    const Value parsed = read_json_or_nil(manifest);
    if (std::ranges::none_of(parsed["layers"].items(), is_chart_layer)) continue;
    charts.insert(chart_layer_digest(manifest, subject));
    found = std::move(manifest);
  }
  if (charts.size() == 1) return found;
  throw Error(ErrorCode::chart,
              concat(subject, " is an image index that lists ",
                     charts.empty() ? "no Helm chart" : "several Helm charts; name one by its digest"));
}

std::string Registry::layer(const std::string& digest, const std::string& subject) {
  if (std::optional<std::string> cached = fetcher_->cache().find(digest)) return std::move(*cached);
  Reply reply = get(archive_download(url_of("blobs/" + digest), subject));
  reply.require_success(subject);
  check_digest(subject, digest_of(reply.body), digest, "its manifest");
  fetcher_->cache().keep(digest, reply.body);
  return std::move(reply.body);
}

Pulled Registry::pull(const std::string& tag, const std::string& digest) {
  if (digest.empty() && !is_oci_tag(tag)) {
    throw Error(ErrorCode::invalid_request, concat('"', tag, "\" is not a version, a range or a tag"));
  }
  const std::string subject = concat(reference_.name(), tag.empty() ? "" : ":", tag);
  Manifests downloaded;
  std::string manifest = manifest_of(tag, digest, downloaded);
  Pulled pulled{.digest = digest_of(manifest)};
  if (const Value index = read_json_or_nil(manifest); index["manifests"].is_list())
    manifest = chart_manifest_in(index, subject, downloaded);
  pulled.archive_digest = chart_layer_digest(manifest, subject);
  pulled.provenance_digest = provenance_layer_digest(manifest);
  pulled.archive = layer(pulled.archive_digest, subject);
  for (const std::string& each : downloaded) fetcher_->cache().keep(digest_of(each), each);
  return pulled;
}

Provenance Registry::provenance_of(const std::string& layer_digest, const std::string& version) {
  if (layer_digest.empty()) throw Error(ErrorCode::not_found, "the chart was pushed without one");
  const std::string file_name = concat(chart::base_name(reference_.repository), '-', version, ".tgz");
  return {file_name, layer(layer_digest, file_name + ".prov")};
}

}  // namespace chartplan::remote::charts
