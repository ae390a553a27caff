#include "core/remote/charts/dependencies.h"

#include <unistd.h>

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/remedy.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/loading/allowance.h"
#include "core/chart/loading/folder.h"
#include "core/remote/charts/oci/load.h"
#include "core/remote/charts/repository.h"
#include "core/remote/charts/versions.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote::charts {
namespace {

using chart::Dependency;

// "@stable" and "alias:stable" name a repository in Helm's settings.
std::optional<std::string_view> repository_alias(std::string_view repository) {
  if (take_prefix(repository, "@") || take_prefix(repository, "alias:")) return repository;
  return std::nullopt;
}

bool is_lock_of(const Dependency& locked, const Dependency& declared) {
  return locked.name == declared.name &&
         (locked.repository == declared.repository || repository_alias(declared.repository)) &&
         (locked.version == declared.version || declared.version.empty() ||
          is_within(locked.version, declared.version));
}

// Nothing if there is no lock file.
std::optional<std::vector<Dependency>> read_lock(const chart::Metadata& metadata, const std::string& folder) {
  const std::string path = folder + (metadata.api_version == "v1" ? "/requirements.lock" : "/Chart.lock");
  if (access(path.c_str(), F_OK) != 0) return std::nullopt;
  chart::Metadata lock;
  chart::read_metadata(yaml::read(read_file(path)), lock);
  if (!lock.dependencies || !std::ranges::equal(*lock.dependencies, *metadata.dependencies, is_lock_of)) {
    throw Error(ErrorCode::chart, "it does not match the chart's dependencies; run `helm dependency update`",
                {.file = path});
  }
  return lock.dependencies;
}

// The limit `archive_bytes` is for a chart with all that is inside it.
void count_against(chart::Allowance& allowance, const chart::Chart& chart) {
  const std::string& name = chart.metadata.name;
  allowance.spend(chart.values_file.string_or().size() + chart.schema.string_or().size(), name);
  for (const auto* files : {&chart.templates, &chart.files}) {
    for (const chart::File& file : *files) allowance.spend(file.content.string().size(), name);
  }
  for (const auto& subchart : chart.subcharts) count_against(allowance, *subchart);
}

class DependencyLoader {
 public:
  DependencyLoader(const Source& source, const std::vector<Dependency>& missing) : source_(&source) {
    for (const Dependency& dependency : missing) names_.push_back(dependency.name);
  }

  std::shared_ptr<const chart::Chart> load(const Dependency& dependency) {
    try {
      std::shared_ptr<const chart::Chart> chart = fetch(dependency);
      if (chart->metadata.name == dependency.name) return chart;
      throw Error(ErrorCode::chart, concat("the chart found for it is named ", chart->metadata.name));
    } catch (const Error& error) {
      throw error.with_message(concat("dependency ", dependency.name, ": ", error.what())).at({});
    }
  }

 private:
  std::shared_ptr<const chart::Chart> fetch(const Dependency& dependency) {
    std::string_view place = dependency.repository;
    if (place.empty()) throw Error(ErrorCode::chart, "it is not in charts/, and names no repository");
    if (take_prefix(place, "file://")) return load_beside(place, dependency.version);
    if (!fetcher_) fetcher_.emplace(source_->settings);
    const Wanted wanted{.version = dependency.version};
    const KnownRepository* known = known_repository(place);
    const Access login = known != nullptr ? known->access : access();
    if (known != nullptr && repository_alias(place)) place = known->url;
    if (!is_oci(place)) return repository_at(std::string(place), login).load(dependency.name, wanted).chart;

    Settings settings = source_->settings;
    settings.plain_http = settings.plain_http || (known != nullptr && known->plain_http);
    Fetcher fetcher(settings);
    return load_oci(fetcher, oci_reference_in(place, dependency.name), login, wanted).chart;
  }

  // A login to a registry is for its whole host.
  const KnownRepository* known_repository(std::string_view place) const {
    const auto root_of = [](std::string_view url) {
      if (is_oci(url)) return url.substr(0, url.find('/', std::string_view("oci://").size()));
      return url.ends_with('/') ? url.substr(0, url.size() - 1) : url;
    };
    for (const KnownRepository& known : source_->settings.repositories) {
      if (repository_alias(place) == known.name || root_of(place) == root_of(known.url)) return &known;
    }
    return nullptr;
  }

  std::shared_ptr<const chart::Chart> load_beside(std::string_view path, const std::string& range) const {
    const std::string folder = path.starts_with('/') ? std::string(path) : concat(source_->reference, '/', path);
    if (source_->links == chart::Links::inside && !source_->rebuilds_dependencies) {
      throw Error(ErrorCode::chart, "a file:// repository may lead outside the chart")
          .advising(Remedy::allow_outside_links);
    }
    std::shared_ptr<const chart::Chart> chart = chart::load(folder, source_->links);
    const std::string& version = chart->metadata.version;
    if (range.empty() || is_within(version, range)) return chart;
    throw Error(ErrorCode::chart, concat("its version is ", version, ", not ", range), {.file = folder});
  }

  Repository& repository_at(const std::string& place, const Access& login) {
    const std::optional<std::string_view> alias = repository_alias(place);
    Site site = alias ? fetcher_->site_named(*alias, login) : fetcher_->site_at(place, login);
    const std::string key = concat(site.shown(), site.query());
    return repositories_.try_emplace(key, *fetcher_, std::move(site), names_).first->second;
  }

  // The chart names these servers, not the user.
  Access access() const { return source_->settings.access.for_other_server(); }

  const Source* source_;
  std::vector<std::string> names_;
  std::optional<Fetcher> fetcher_;
  std::map<std::string, Repository> repositories_;
};

// Helm replaces each dependency that has a repository, and deletes the archives that are left over.
void drop_outdated(chart::Chart& chart, const std::string& folder) {
  const std::vector<Dependency> wanted = read_lock(chart.metadata, folder).value_or(*chart.metadata.dependencies);
  std::erase_if(chart.subcharts, [&](const std::shared_ptr<const chart::Chart>& subchart) {
    const chart::Metadata& has = subchart->metadata;
    const auto keeps_it = [&](const Dependency& it) {
      const bool is_current = it.version == has.version && !it.repository.starts_with("file://");
      return it.name == has.name && (it.repository.empty() || is_current);
    };
    if (std::ranges::count(wanted, has.name, &Dependency::name) > 0) return std::ranges::none_of(wanted, keeps_it);
    return access(concat(folder, "/charts/", has.name, '-', has.version, ".tgz").c_str(), F_OK) == 0;
  });
}

}  // namespace

std::shared_ptr<const chart::Chart> with_dependencies(const chart::Chart& chart, const Source& source) {
  const auto whole = std::make_shared<chart::Chart>(chart);
  const auto is_present = [&](const Dependency& dependency) {
    return std::ranges::any_of(whole->subcharts, [&](const auto& it) { return it->metadata.name == dependency.name; });
  };
  const auto& declared = chart.metadata.dependencies;
  if (source.rebuilds_dependencies && declared && !declared->empty() && chart::is_folder(source.reference))
    drop_outdated(*whole, source.reference);
  if (!declared || std::ranges::all_of(*declared, is_present)) return whole;
  if (!chart::is_folder(source.reference)) {
    throw Error(ErrorCode::chart, "dependencies are fetched only for a folder", {.file = source.reference});
  }

  const std::optional<std::vector<Dependency>> locked = read_lock(chart.metadata, source.reference);
  const auto may_change = [](const Dependency& it) {
    return !it.repository.empty() && !it.repository.starts_with("file://");
  };
  if (!locked && (!source.rebuilds_dependencies || std::ranges::any_of(*declared, may_change))) {
    whole->warnings.push_back(
        {NoticeCode::unlocked_dependencies,
         "the chart has no lock file, so its dependencies may change between runs; `helm dependency update` writes one",
         whole->metadata.name});
  }
  std::vector<Dependency> missing = locked.value_or(*declared);
  std::erase_if(missing, is_present);

  chart::Allowance allowance;
  count_against(allowance, *whole);
  DependencyLoader loader(source, missing);
  std::map<std::string, std::shared_ptr<const chart::Chart>> fetched;  // by the names that they would have in charts/
  for (const Dependency& dependency : missing) {
    const std::shared_ptr<const chart::Chart> subchart = loader.load(dependency);
    const std::string file = concat(dependency.name, '-', subchart->metadata.version, ".tgz");
    if (fetched.emplace(file, subchart).second) count_against(allowance, *subchart);
  }
  for (const auto& [file, subchart] : fetched) {
    whole->subcharts.push_back(subchart);
    whole->warnings.insert(whole->warnings.end(), subchart->warnings.begin(), subchart->warnings.end());
  }
  return whole;
}

}  // namespace chartplan::remote::charts
