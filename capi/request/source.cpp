#include "capi/request/source.h"

#include <unistd.h>

#include "capi/request/helm_choice.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/plan/json.h"
#include "core/remote/charts/helm_settings.h"

namespace chartplan::capi {
namespace {

namespace charts = remote::charts;

std::string read_pem(const Field& text, const Field& file, std::string_view role) {
  const std::string path = file.string();
  if (path.empty()) return text.string();
  if (!text.string().empty()) file.refuse("is also given as text; give only one of the two");
  return charts::read_settings_file(path, role);
}

charts::Access read_chart_access(Fields& fields) {
  charts::Access access{.tls = {.authority = read_pem(fields["certificate_authority"],
                                                      fields["certificate_authority_file"], "certificate authority"),
                                .certificate = read_pem(fields["client_certificate"], fields["client_certificate_file"],
                                                        "client certificate"),
                                .key = read_pem(fields["client_key"], fields["client_key_file"], "client key"),
                                .skip_verify = fields["insecure_skip_tls_verify"].boolean()},
                        .username = fields["username"].string(),
                        .password = fields["password"].string(),
                        .pass_credentials = fields["pass_credentials"].boolean()};
  if (access.tls.certificate.empty() != access.tls.key.empty()) {
    fields.object().refuse("a client certificate and its key must be given together");
  }
  return access;
}

charts::Progress progress_of(const chartplan_options& options) {
  if (!options.progress) return {};
  return [progress = options.progress](const char* stage, const std::string& subject, std::uint64_t done,
                                       std::uint64_t total) {
    progress(stage, utf8::is_valid(subject) ? subject.c_str() : "", done, total);
  };
}

charts::Planned read_planned(const std::string& json) {
  const plan::ChartSummary chart = plan::read_plan(json).chart;
  return {.reference = chart.origin.reference, .version = chart.version, .digest = chart.origin.digest};
}

// The Helm is asked for only where it matters, since `auto` starts a program.
bool is_shadowed_by_path(Fields& fields, const charts::Source& source) {
  const Field version = fields["helm_version"];
  const std::string program = fields["helm"].string();
  const bool may_be = !source.repository.empty() && access(source.reference.c_str(), F_OK) == 0;
  if (!may_be && version.value().string_or() == "auto") return false;
  Notices told_with_the_release;
  return read_helm_version(version, program, told_with_the_release).prefers_local_chart && may_be;
}

}  // namespace

charts::CacheUse read_cache_use(Fields& fields) {
  const bool refresh = fields["refresh"].boolean();
  if (!fields["cache_only"].boolean()) return refresh ? charts::CacheUse::refresh : charts::CacheUse::pinned;
  if (refresh) fields["refresh"].refuse("asks the server, so it does not go with using only the cache");
  return charts::CacheUse::only;
}

charts::Source read_source(Fields& fields, const chartplan_options& options) {
  const Field path = fields["path"];
  const Field reference = fields["reference"];
  charts::Source source{.reference = (path.is_set() ? path : reference).string(),
                        .repository = fields["repository"].string(),
                        .is_path = path.is_set(),
                        .wanted = {.version = std::string(trim_space(fields["version"].string())),
                                   .devel = fields["devel"].boolean(),
                                   .digest = fields["digest"].string()},
                        .fetch_dependencies = fields["fetch_dependencies"].boolean(),
                        .verify = fields["verify"].boolean(),
                        .keyring = fields["keyring"].string(),
                        .settings = {.access = read_chart_access(fields),
                                     .plain_http = fields["plain_http"].boolean(),
                                     .repository_config = fields["repository_config"].string(),
                                     .registry_config = fields["registry_config"].string(),
                                     .default_config = fields["default_config"].boolean(),
                                     .cache = fields["cache"].string(),
                                     .cache_use = read_cache_use(fields),
                                     .timeout = std::chrono::seconds(fields["timeout_seconds"].whole_number()),
                                     .progress = progress_of(options)}};
  if (!source.repository.empty() && !reference.is_set())
    fields["repository"].refuse("goes only with a chart's name, and not with a path or files");
  if (is_shadowed_by_path(fields, source)) source.is_path = true;
  if (const std::string plan = fields["plan"].string(); !plan.empty() && !charts::names_path(source)) {
    source.wanted.planned = read_planned(plan);
  }
  return source;
}

}  // namespace chartplan::capi
