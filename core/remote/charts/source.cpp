#include "core/remote/charts/source.h"

#include <unistd.h>

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/strings.h"
#include "core/chart/file_path.h"
#include "core/chart/loading/folder.h"
#include "core/remote/charts/archive.h"
#include "core/remote/charts/dependencies.h"
#include "core/remote/charts/digests.h"
#include "core/remote/charts/oci/load.h"
#include "core/remote/charts/repository.h"

namespace chartplan::remote::charts {
namespace {

Fetched load_path(const Source& source) {
  if (!source.wanted.digest.empty()) {
    throw Error(ErrorCode::invalid_request, "a digest pins a download, and this chart is a path");
  }
  const std::string& path = source.reference;
  Fetched fetched{.reference = path};
  if (source.verify && !chart::is_folder(path)) {
    const std::string archive = read_file(path);
    fetched.chart = chart::load_archive(archive, path);
    fetched.archive_digest = digest_of(archive);
    fetched.fetch_provenance = [path] {
      return Provenance{std::string(chart::base_name(path)), read_file(path + ".prov")};
    };
  } else {
    fetched.chart = chart::load(path, source.links);
  }
  if (source.fetch_dependencies) fetched.chart = with_dependencies(*fetched.chart, source);
  return fetched;
}

Fetched load_from_repository(Fetcher& fetcher, const Source& source) {
  const std::string& name = source.reference;
  if (contains(name, "://")) {
    throw Error(ErrorCode::invalid_request, "with a repository, name the chart and not its URL");
  }
  if (is_oci(source.repository)) {
    return load_oci(fetcher, oci_reference_in(source.repository, name), source.settings.access, source.wanted);
  }
  return Repository(fetcher, fetcher.site_at(source.repository, source.settings.access), {name})
      .load(name, source.wanted);
}

Fetched load_from_named_repository(Fetcher& fetcher, const Source& source) {
  const std::size_t slash = source.reference.find('/');
  const std::string repository = source.reference.substr(0, slash);
  const std::string name = source.reference.substr(slash + 1);
  std::optional<Site> site;
  try {
    site = fetcher.site_named(repository, source.settings.access);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_found) throw;
    throw error.with_message(concat("there is no such path, and ", error.message())).at({.file = source.reference});
  }
  return Repository(fetcher, std::move(*site), {name}).load(name, source.wanted);
}

Fetched load_remote(Fetcher& fetcher, const Source& source) {
  for (const std::string& digest : {source.wanted.digest, source.wanted.planned.digest}) {
    if (!digest.empty()) require_digest(digest);
  }
  const Access& access = source.settings.access;
  if (!source.repository.empty()) return load_from_repository(fetcher, source);
  if (is_oci(source.reference)) return load_oci(fetcher, parse_oci_reference(source.reference), access, source.wanted);
  if (contains(source.reference, "://")) {
    return load_url(fetcher, fetcher.site_at(source.reference, access), source.wanted);
  }
  return load_from_named_repository(fetcher, source);
}

}  // namespace

Access Access::for_other_server() const {
  if (pass_credentials) return *this;
  return {.tls = {.authority = tls.authority, .skip_verify = tls.skip_verify}, .has_withheld_login = has_login()};
}

bool names_path(const Source& source) {
  const std::string& reference = source.reference;
  if (source.is_path) return true;
  if (!source.repository.empty() || contains(reference, "://")) return false;
  return !contains(reference, "/") || reference.starts_with('/') || reference.starts_with('.') ||
         access(reference.c_str(), F_OK) == 0;
}

Loaded load(const Source& source) {
  const auto fetcher = names_path(source) ? nullptr : std::make_unique<Fetcher>(source.settings);
  const Fetched fetched = fetcher ? load_remote(*fetcher, source) : load_path(source);
  Loaded loaded{fetched.chart, fetched.reference, fetched.digest};
  if (source.verify) loaded.signer = verify(fetched, source.keyring, fetcher.get());
  return loaded;
}

}  // namespace chartplan::remote::charts
