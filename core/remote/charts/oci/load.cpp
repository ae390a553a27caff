#include "core/remote/charts/oci/load.h"

#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/semver.h"
#include "core/base/strings.h"
#include "core/remote/charts/archive.h"
#include "core/remote/charts/oci/registry.h"
#include "core/remote/charts/versions.h"

namespace chartplan::remote::charts {
namespace {

// As in Helm, "1.2" is a tag here, though it is a range in a repository.
bool names_tag(const std::string& version) {
  return semver::parse_version(version) || (!version.empty() && !semver::Constraint::parse(version));
}

// Tags such as "latest" and "1.2" are meant to move.
bool is_lasting_tag(std::string_view tag) {
  take_prefix(tag, "v");
  return semver::is_strict_version(tag);
}

void add_reference(Wanted& wanted, const OciReference& reference) {
  const auto add = [&](std::string& asked, const std::string& written) {
    if (written.empty() || asked == written) return;
    if (!asked.empty()) {
      throw Error(ErrorCode::invalid_request,
                  concat("the reference to ", reference.name(), " says ", written, ", but ", asked, " was asked for"));
    }
    asked = written;
  };
  if (names_tag(wanted.version)) wanted.version = replace_all(wanted.version, "_", "+");
  add(wanted.version, reference.tag);
  add(wanted.digest, reference.digest);
}

// Empty if it was planned by its digest alone, and nothing if the plan is of another chart.
std::optional<std::string> planned_tag(const Planned& planned, const OciReference& reference) {
  std::string_view rest = planned.reference;
  if (!take_prefix(rest, reference.name()) || !(rest.empty() || take_prefix(rest, ":"))) return std::nullopt;
  return std::string(rest);
}

}  // namespace

Fetched load_oci(Fetcher& fetcher, const OciReference& reference, const Access& access, Wanted wanted) {
  add_reference(wanted, reference);
  Registry registry(fetcher, reference, access);
  std::string tag = !reference.tag.empty() || names_tag(wanted.version) ? wanted.version : "";
  std::string digest = wanted.digest;
  if (const std::optional<std::string> planned = planned_tag(wanted.planned, reference);
      planned && follows_plan(wanted, *planned) && (tag.empty() || tag == *planned)) {
    tag = *planned;
    digest = wanted.planned.digest;
  }
  if (tag.empty() && digest.empty()) {
    const std::vector<std::string> versions = registry.versions();
    tag = versions[choose_version(versions, wanted, reference.name())];
  }

  const std::string shown = concat(reference.name(), tag.empty() ? "" : ":", tag);
  const bool is_memorable = digest.empty() && is_lasting_tag(tag);
  if (is_memorable && tag == wanted.version) digest = fetcher.recall(shown);
  const Pulled pulled = registry.pull(tag, digest);
  Fetched fetched{load_published(pulled.archive, shown, is_lasting_tag(tag) ? tag : ""), shown, pulled.digest,
                  pulled.archive_digest};
  fetched.fetch_provenance = [registry, layer = pulled.provenance_digest,
                              version = tag.empty() ? fetched.chart->metadata.version : tag]() mutable {
    return registry.provenance_of(layer, version);
  };
  if (is_memorable) fetcher.cache().remember(shown, pulled.digest);
  return fetched;
}

}  // namespace chartplan::remote::charts
