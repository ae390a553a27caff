#include "cli/helmfile/set_flags.h"

#include <charconv>
#include <nlohmann/json.hpp>

#include "cli/flags/plan.h"
#include "cli/flags/release.h"
#include "cli/flags/timeout.h"
#include "cli/supported.h"
#include "cli/system/files.h"

namespace chartplan::cli {
namespace {

std::uint64_t parse_count(const std::string& text) {
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end) throw Failure("the value must be a whole number");
  return number;
}

Flags::Take if_true(std::function<void()> act) {
  return [act = std::move(act)](const std::string& value) {
    if (parse_boolean(value)) act();
  };
}

}  // namespace

void add_inert(Flags& flags, std::initializer_list<const char*> switches, std::initializer_list<const char*> settings) {
  flags.group("");
  for (const char* names : switches) flags.add_optional(names, "", if_true([] {}));
  for (const char* names : settings) flags.add(names, "VALUE", "", [](const std::string& /*value*/) {});
}

void add_unsupported(Flags& flags, std::initializer_list<const char*> names, const std::string& reason) {
  flags.group("");
  for (const char* name : names) {
    flags.add_optional(name, "",
                       [reason](const std::string& /*value*/) { throw Failure("is not supported; " + reason); });
  }
}

void SetFlags::add_to(Flags& flags) {
  helmfile.add_to(flags);
  flags.group("For every release");
  flags.add("--values", "FILE", "A file of values, over the release's own", values_files);
  flags.add("--set", "PATH=VALUE,...", "Values, over the release's own", fields.strings("set"));
  flags.add("--sensitive", "PATH", "Marks a release's value, and all below it", fields.strings("sensitive_paths"));
  flags.add("--sensitive-key", "PATTERN", "Marks the values of keys such as '*password*'",
            fields.strings("sensitive_keys"));
  flags.add_open_choice("--helm-version", helm_version_names,
                        "Behave as that Helm, or the nearest to it; auto asks the one on PATH",
                        fields.string("helm_version"));
  flags.add("--kube-version", "VERSION", "For .Capabilities.KubeVersion, with no cluster",
            fields.string("kube_version"));
  flags.add("--skip-schema-validation", "Do not check the values against values.schema.json",
            fields.boolean("skip_schema_validation"));
  flags.add("--fetch-schemas", "Download the HTTP and HTTPS addresses that a schema refers to",
            fields.boolean("fetch_schemas"));
  flags.add("--concurrency", "COUNT", "How many releases at once; the default is one for each core, and 16 Helms",
            [this](const std::string& value) { concurrency = std::min<std::uint64_t>(parse_count(value), 1024); });
  flags.add("--limit", "NAME=NUMBER", "Change a limit that an error named, such as steps=50000000",
            [this](const std::string& assignment) { take_limit(limits, assignment); });

  flags.group("Charts");
  flags.add("--skip-deps", "Take a local chart's charts/ as it is", fields.boolean("skip_dependencies"));
  flags.add("--allow-outside-links", "Follow links that lead out of a chart's folder, as Helm does",
            allow_outside_links);
  flags.add("--oci-plain-http", "Reach registries without TLS", fields.boolean("plain_http"));
  flags.add("--repository-cache", "FOLDER", "Instead of $CHARTPLAN_CACHE or ~/.cache/chartplan/charts",
            fields.string("cache"));
  flags.add("--download-timeout", "DURATION", "How long a server of charts may stay silent; 2m by default",
            take_timeout(download_timeout));
  flags.add("--refresh", "Ask the server even for an exact version that is cached", fields.boolean("refresh"));
  flags.add("--cache-only", "Download no chart: each must be pinned and cached", fields.boolean("cache_only"));

  add_inert(flags,
            {"--skip-refresh", "--skip-cleanup", "--disable-force-update", "--enable-live-output",
             "--strip-args-values-on-exit-error", "--enforce-plugin-verification"},
            {"-k,--kustomize-binary"});
  add_unsupported(flags, {"--args", "--diff-args", "--sync-args"}, "give Helm's flags as fields of the helmfile");
  add_unsupported(flags, {"--post-renderer", "--post-renderer-args"},
                  "chartplan plan and apply take one for a single release");
  add_unsupported(flags, {"--enforce-needs-are-installed"}, "a need that is not installed is a warning");
}

Library SetFlags::open_library() const {
  Json options = Json::object();
  if (!limits.empty()) options["limits"] = limits;
  if (concurrency > 0) options["threads"] = concurrency;
  return Library(options);
}

Json SetFlags::request() const {
  Json request{{"default_config", true},
               {"guess_secrets", helmfile.guess_secrets},
               {"links", allow_outside_links ? "anywhere" : "inside"}};
  fields.write_into(request);
  if (download_timeout) request["timeout_seconds"] = *download_timeout;
  for (const std::string& path : values_files) {
    Json& document = request["values"].emplace_back(to_content(read_input(path)));
    document["name"] = input_name(path);
  }
  return request;
}

void SetPlanFlags::add_to(Flags& flags) {
  RequestFields& fields = set.fields;
  output.add_to(flags, "--colour");
  flags.add_optional("--color", "As --colour always", if_true([this] { output.colour = "always"; }));
  flags.add_optional("--no-color", "As --colour never", if_true([this] { output.colour = "never"; }));
  flags.add_optional("--suppress-diff", "As --detail summary", if_true([this] { output.detail = "summary"; }));
  set.add_to(flags);

  flags.group("The set");
  flags.add("--allow-hooks", "Let an apply run the helmfile's hooks", allow_hooks);
  flags.add("--skip-hooks", "Apply without them", skip_hooks);
  flags.add("--set-name", "NAME", "A name by which to find releases that have left the file, even if none remains",
            fields.string("set_name"));
  flags.group("Planning");
  flags.add("--force-render", "Render and make a revision even if no input changed", fields.boolean("force_render"));
  flags.add("--rotate", "PATTERN", "Generate values again: by label, or by the KIND/NAME that holds them",
            fields.strings("rotate"));
  flags.add("--show-old-values", "Show old values that plain Helm applied, though they might be secret",
            fields.boolean("show_old_values"));
  flags.add("--omit-unchanged", "Leave the bodies of unchanged objects out of the JSON",
            fields.boolean("omit_unchanged"));
  flags.add("--today", "DATE", "The date by which to warn of expiring certificates",
            fields.string("today") = date_in_utc());
  ignore.add_to(flags);
  flags.add_optional("--no-hooks", "Take a change to a chart's hooks for none; as in helmfile, they still run",
                     if_true([&ignored = fields.string("ignore_hooks")] { ignored = "all"; }));
  flags.add_choice("--server-check", choices_of("set_plan", "server_check"),
                   "Ask the API server by dry runs; the default is auto", fields.string("server_check") = "auto");
  flags.add("--ignore-blockers", "Let an apply go ahead although Helm is certain to fail",
            fields.boolean("ignore_blockers"));
  add_helms_to(flags);
  cluster.add_access_to(flags);

  add_inert(flags,
            {"--suppress-secrets", "--include-tests", "--skip-diff-on-install", "--strip-trailing-cr", "--validate",
             "--skip-charts"},
            {"--context"});
  add_unsupported(flags, {"--show-secrets"}, "a plan never holds a secret");
  add_unsupported(flags, {"--suppress", "--suppress-output-line-regex"}, "see --ignore");
  add_unsupported(flags, {"--sync-release-labels"}, "set syncReleaseLabels in the helmfile");
  add_unsupported(flags, {"--track-mode", "--track-logs", "--track-timeout", "--track-fail-on-error"}, "see --wait");
}

void SetPlanFlags::add_helms_to(Flags& flags) {
  RequestFields& fields = set.fields;
  flags.group("Helm's flags, which win over a release's own");
  flags.add("-b,--helm-binary,--helm", "PROGRAM", "Instead of $HELMFILE_HELM_BINARY, or the helm on PATH",
            fields.string("helm") = environment_variable("HELMFILE_HELM_BINARY"));
  flags.add("--wait,--deleteWait", "Wait until the objects are ready, or gone", fields.boolean("wait"));
  flags.add("--wait-for-jobs", "With --wait, also until Jobs are complete", fields.boolean("wait_for_jobs"));
  flags.add("--timeout,--deleteTimeout", "SECONDS", "How long Helm waits for any one thing",
            [&timeout = fields.string("timeout")](const std::string& value) {
              timeout = parse_count(value) > 0 ? value + "s" : "";
            });
  flags.add_optional("--reset-values", "Forget the installed values", if_true([this] { reuse_values = false; }));
  flags.add_optional("--reuse-values", "Merge into the installed values",
                     if_true([this] { reuse_values = reuse_values.value_or(true); }));
  flags.add("--skip-crds", "Do not install the charts' crds/", fields.boolean("skip_crds"));
  flags.add("--take-ownership", "Take over objects that belong to no release, or to another",
            fields.boolean("take_ownership"));
  flags.add("--description", "TEXT", "A note that helm history shows", fields.string("description"));
  flags.add_choice("--cascade", choices_of("set_plan", "cascade"), "What an uninstall does with dependents",
                   fields.string("cascade"));
  flags.add("--hide-notes", "Do not print the charts' notes after the apply", hide_notes);
}

Json SetPlanFlags::request() const {
  if (allow_hooks && skip_hooks) throw Failure("--allow-hooks and --skip-hooks do not go together");
  Json request = set.request();
  ignore.write_into(request);
  if (allow_hooks || skip_hooks) request["hooks"] = allow_hooks ? "run" : "skip";
  if (reuse_values) request["reuse_values"] = *reuse_values;
  if (set.concurrency > 0) request["concurrency"] = set.concurrency;
  return request;
}

}  // namespace chartplan::cli
