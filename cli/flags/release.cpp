#include "cli/flags/release.h"

#include <charconv>
#include <nlohmann/json.hpp>

#include "cli/supported.h"

namespace chartplan::cli {
namespace {}  // namespace

void take_limit(std::map<std::string, std::uint64_t>& limits, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw Failure("needs a name and an equals sign");
  const char* end = assignment.data() + assignment.size();
  const auto [stop, error] = std::from_chars(assignment.data() + equals + 1, end, limits[assignment.substr(0, equals)]);
  if (error != std::errc() || stop != end) throw Failure("the value must be a whole number");
}

void ReleaseFlags::add_to(Flags& flags) {
  source.add_to(flags);
  flags.add("--allow-outside-links", "Follow links that lead out of the chart's folder, as Helm does",
            allow_outside_links);
  values.add_to(flags);
  flags.group("Release");
  flags.add("-n,--namespace", "NAME", "The release's namespace", namespace_name);
  flags.add_open_choice("--helm-version", helm_version_names,
                        "Behave as that Helm, or the nearest to it; auto asks the one on PATH", helm_version);
  flags.add("--no-hooks", "Leave out the hooks", no_hooks);
  flags.add("--skip-schema-validation", "Do not check the values against values.schema.json",
            fields.boolean("skip_schema_validation"));
  flags.add("--fetch-schemas", "Download the HTTP and HTTPS addresses that the schema refers to", fetch_schemas);
  flags.add("--limit", "NAME=NUMBER", "Change a limit that an error named, such as steps=50000000",
            [this](const std::string& assignment) { take_limit(limits, assignment); });
}

void ReleaseFlags::add_capabilities_to(Flags& flags) {
  flags.group("Without a cluster");
  flags.add("--kube-version", "VERSION", "For .Capabilities.KubeVersion", fields.string("kube_version"));
  flags.add("-a,--api-versions", "VERSION,...", "Added to .Capabilities.APIVersions",
            comma_separated([this](const std::string& version) { fields.strings("api_versions").push_back(version); }));
  flags.add("--is-upgrade", "Set .Release.IsUpgrade instead of .Release.IsInstall", fields.boolean("is_upgrade"));
}

Library ReleaseFlags::open_library() const { return limits.empty() ? Library() : Library(Json{{"limits", limits}}); }

void ReleaseFlags::write_helm_into(Json& request) const {
  if (!helm_version.empty()) request["helm_version"] = helm_version;
  if (!helm_program.empty()) request["helm"] = helm_program;
}

Chart ReleaseFlags::load_chart(const Library& library) const {
  Json request = source.source_of(chart);
  request["links"] = allow_outside_links ? "anywhere" : "inside";
  write_helm_into(request);
  return library.load_chart(request);
}

Json ReleaseFlags::request() const {
  Json request{{"format_version", CHARTPLAN_FORMAT_VERSION},
               {"name", name},
               {"namespace", namespace_name},
               {"no_hooks", no_hooks},
               {"fetch_schemas", fetch_schemas}};
  write_helm_into(request);
  fields.write_into(request);
  values.write_into(request, source.timeout_seconds);
  return request;
}

}  // namespace chartplan::cli
