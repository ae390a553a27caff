#include "core/helmfile/chart_source.h"

#include <algorithm>

#include "core/base/scan.h"
#include "core/base/semver.h"
#include "core/base/strings.h"
#include "core/helmfile/files.h"
#include "core/helmfile/types.h"
#include "core/value/text.h"
#include "core/yaml/written.h"

namespace chartplan::helmfile {
namespace {

const std::string& chart_of(const State& state, const Release& release) {
  return state.chart.empty() ? release.chart : state.chart;
}

bool looks_local(std::string_view chart) {
  if (chart.starts_with("./") || chart.starts_with("../") || chart.starts_with('/')) return true;
  const auto slashes = std::ranges::count(chart, '/');
  return !contains(chart, "://") && slashes != 1 && slashes != 2;
}

bool is_downloadable(std::string_view url) {
  return url.starts_with("oci://") || url.starts_with("http://") || url.starts_with("https://");
}

bool is_local(const State& state, const std::string& chart) {
  return looks_local(chart) || state.files->is_directory(path_from(state.folder, chart)) ||
         state.files->is_file(path_from(state.folder, chart));
}

std::string revealed_text(const Node& field, const Value& value) {
  if (has_holes(value)) field.refuse(not_known_yet(value));
  return value.is_nil() ? "" : reveal_text(value).bytes;
}

// The field, or else a variable such as MY_CHARTS_PASSWORD.
std::string login_part(const Reading& reading, const Node& repository, std::string_view field) {
  std::string given = revealed_text(repository[field], repository[field].value());
  if (!given.empty()) return given;
  std::string variable = concat(repository["name"].text(), '_', field);
  for (char& c : variable) c = c == '-' ? '_' : c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return revealed_text(repository, reading.outside.variable(variable).value_or(""));
}

// A login is the one part of a URL that is never shown, so only that may be sensitive.
std::string url_of(const Node& field) {
  const Text shown = shown_text(field.value());
  const bool is_only_login = !shown.gaps.empty() && contains(shown.tail(), "@");
  return is_only_login ? revealed_text(field, field.value()) : field.text();
}

void fill_in(Repository& repository, const Reading& reading, const State& state) {
  const Node& fields = repository.fields;
  const auto pem = [&](std::string_view name) {
    const Node& field = fields[name];
    const std::string path = path_from(state.folder, revealed_text(field, field.value()));
    if (field.value().is_nil() || path == state.folder) return std::string();
    if (!state.files->is_file(path)) field.refuse("must be the path of a file");  // it may be a key itself
    return state.files->read(path);
  };
  if (!fields["managed"].text().empty())
    fields["managed"].refuse("this field is not supported; remove it, and give a login");
  if (!fields["url"].is_set()) fields.refuse("needs a `url`");
  remote::charts::KnownRepository& known = repository.known;
  known.url = url_of(fields["url"]);
  if (fields["oci"].is_on() && !known.url.starts_with("oci://")) known.url.insert(0, "oci://");
  if (!is_downloadable(known.url))
    fields["url"].refuse(
        "a repository that needs a Helm plugin is not supported; download the chart, and give its path");
  known.plain_http = fields["plainHttp"].is_on();
  known.access = {.tls = {.authority = pem("caFile"),
                          .certificate = pem("certFile"),
                          .key = pem("keyFile"),
                          .skip_verify = fields["skipTLSVerify"].is_on()},
                  .username = login_part(reading, fields, "username"),
                  .password = login_part(reading, fields, "password"),
                  .pass_credentials = fields["passCredentials"].is_on()};
}

std::string lock_file_of(const State& state) {
  if (const std::string given = state.fields["lockFilePath"].text(); !given.empty())
    return path_from(state.folder, given);
  std::string_view stem = state.file;
  for (const std::string_view ending : {".gotmpl", ".yaml", ".yml"}) {
    if (stem.ends_with(ending)) stem.remove_suffix(ending.size());
  }
  return concat(stem, ".lock");
}

std::string locked_version(const Node& lock, const Release& release) {
  const std::string name = release.chart.substr(release.chart.find('/') + 1);
  const auto wanted = semver::Constraint::parse(release.version.empty() ? "*" : release.version);
  if (!wanted) release.fields["version"].refuse("is neither a version nor a range of versions");
  for (const Node& entry : lock["dependencies"].items()) {
    if (entry["name"].text() != name) continue;
    const auto version = semver::parse_version(entry["version"].text());
    if (!version) entry.refuse("has no valid `version`");
    if (wanted->allows(*version)) return entry["version"].text();
  }
  release.fields.refuse(concat(lock.place().file(), " has no version of ", name, " that fits; run `helmfile deps`"));
}

void refuse_made_charts(const State& state, const Release& release) {
  for (const std::string_view name : {"strategicMergePatches", "jsonPatches", "transformers", "dependencies"}) {
    const Node& field = release.fields[name];
    if (!field.items().empty())
      field.place().refuse(
          "this field is not supported: it needs kustomize or a changed chart; leave this release to helmfile",
          ErrorCode::chart);
  }
  if (!release.fields["forceNamespace"].text().empty()) {
    release.fields["forceNamespace"].place().refuse(
        "this field is not supported: it needs a changed chart; leave this release to helmfile", ErrorCode::chart);
  }
  const std::string& chart = chart_of(state, release);
  const Place& place = release.fields["chart"].place();
  if (release.fields["forceGoGetter"].is_on() || (is_remote(chart) && !is_downloadable(chart))) {
    place.refuse("remote folders (go-getter) are not supported; download it, and give its path", ErrorCode::chart);
  }
  if (const std::string folder = path_from(state.folder, chart);
      state.files->is_directory(folder) && !state.files->is_file(folder + "/Chart.yaml")) {
    place.refuse(concat(folder,
                        " has no Chart.yaml, and kustomize and folders of manifests are not supported; check the path, "
                        "or leave this release to helmfile"),
                 ErrorCode::chart);
  }
}

}  // namespace

std::vector<Repository> repositories_of(Reading& reading, const State& state) {
  std::vector<Repository> repositories;
  for (const Node& fields : state.fields["repositories"].items()) {
    Repository& repository = repositories.emplace_back(Repository{fields, {.name = fields["name"].text()}});
    try {
      fill_in(repository, reading, state);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::invalid_request && error.code() != ErrorCode::file) throw;
      repository.refusal = error.location().line > 0 ? error : fields.place().error(error.what());
    }
  }
  return repositories;
}

void lock_versions(const State& state, const std::vector<Release*>& releases) {
  const std::string path = lock_file_of(state);
  if (!state.files->is_file(path)) return;
  Node lock;
  for (Release* release : releases) {
    const auto is_its = [&](const Node& repository) {
      return release->chart.starts_with(repository["name"].text() + '/');
    };
    if (looks_local(release->chart) || std::ranges::none_of(state.fields["repositories"].items(), is_its)) continue;
    if (!lock.is_set()) {
      Passage whole{path, state.files->read_text(path)};
      const Value documents = whole.parse(yaml::read_first_written);
      lock = Node(documents.items().empty() ? Value() : documents.items()[0], lock_type, Place(std::move(whole)));
    }
    release->version = locked_version(lock, *release);
  }
}

const Repository* repository_of(const State& state, const Release& release,
                                const std::vector<Repository>& repositories) {
  const std::string& chart = chart_of(state, release);
  if (state.files->is_directory(path_from(state.folder, chart))) return nullptr;
  const auto found = std::ranges::find_if(repositories, [&](const Repository& repository) {
    const std::string& url = repository.known.url;
    // helmfile logs in to a registry, which then holds for every chart there.
    const bool is_same_registry = url.starts_with("oci://") && chart.starts_with(url.substr(0, url.find('/', 6)) + '/');
    return is_same_registry || chart.starts_with(repository.known.name + '/');
  });
  return found != repositories.end() ? &*found : nullptr;
}

remote::charts::Source chart_source_of(const State& state, const Release& release, const Repository* repository) {
  refuse_made_charts(state, release);
  const std::string& chart = chart_of(state, release);
  const std::size_t digest = std::min(release.version.find('@'), release.version.size());
  remote::charts::Source source{
      .reference = chart,
      .wanted = {.version = release.version.substr(0, digest), .devel = release.setting(state, "devel").is_on()}};
  if (repository != nullptr) {
    const remote::charts::KnownRepository& known = repository->known;
    source.settings.access = known.access;
    source.settings.plain_http = known.plain_http;
    if (const std::string config = repository->fields["registryConfig"].text(); !config.empty()) {
      source.settings.registry_config = path_from(state.folder, config);
    }
    if (!chart.starts_with("oci://")) source.reference = chart.substr(known.name.size() + 1);
    if (!known.url.starts_with("oci://")) source.repository = known.url;
    if (!chart.starts_with("oci://") && source.repository.empty()) {
      source.reference.insert(0, known.url.ends_with('/') ? known.url : known.url + '/');
    }
  } else if (is_local(state, chart)) {
    source.reference = path_from(state.folder, chart);
    source.is_path = true;
    source.wanted = {};
    source.fetch_dependencies = source.rebuilds_dependencies = !release.setting(state, "skipDeps").is_on();
  }
  if (source.reference.starts_with("oci://") && !contains(source.reference, "@"))
    source.reference += release.version.substr(digest);
  const Node& defaults = state.fields["helmDefaults"];
  source.settings.plain_http |= release.fields["plainHttp"].is_on() || defaults["plainHttp"].is_on();
  source.settings.access.tls.skip_verify |=
      release.fields["insecureSkipTLSVerify"].is_on() || defaults["insecureSkipTLSVerify"].is_on();
  return source;
}

std::string shown_chart(const State& state, const Release& release) {
  std::string chart = chart_of(state, release);
  const std::size_t scheme = chart.find("://");
  if (scheme == std::string::npos) return chart;
  chart.resize(std::min(chart.find('?'), chart.size()));
  const std::size_t host = scheme + 3;
  const std::size_t at = chart.rfind('@', chart.find('/', host));
  return at != std::string::npos && at > host ? chart.erase(host, at + 1 - host) : chart;
}

}  // namespace chartplan::helmfile
