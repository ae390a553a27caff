#include "cli/flags/source.h"

#include <nlohmann/json.hpp>

#include "cli/flags/timeout.h"
#include "cli/system/files.h"

namespace chartplan::cli {
namespace {

std::string read_password() {
  std::string line = read_input("-");
  while (line.ends_with('\n') || line.ends_with('\r')) line.pop_back();
  return line;
}

}  // namespace

void SourceFlags::add_to(Flags& flags) {
  flags.group("Where CHART is: a path, REPO/NAME, a name in --repo, a URL, or oci://HOST/PATH");
  flags.add("--repo", "URL", "The repository that has the chart", repository);
  flags.add("--version", "RANGE", "A version, or a range such as ^2.1; the default is the newest", version);
  flags.add("--devel", "With no --version, consider prereleases too", devel);
  flags.add("--digest", "sha256:HEX", "Refuse any other chart; a plan has it as source_digest", digest);
  flags.add("--dependency-update", "Fetch what charts/ lacks, by Chart.lock, without writing there",
            fetch_dependencies);
  flags.add("--verify", "Refuse a chart that no key of the keyring has signed", verify);
  flags.add("--keyring", "FILE", "The public keys to trust, instead of ~/.gnupg/pubring.gpg", keyring);
  flags.add("--username", "NAME", "For the repository or registry", username);
  flags.add("--password", "PASSWORD", "Its password or token", password);
  flags.add("--password-stdin", "Read that from standard input", password_stdin);
  flags.add("--pass-credentials", "Send the credentials to other hosts too", pass_credentials);
  flags.add("--ca-file", "FILE", "The authority that signed the server's certificate", ca_file);
  flags.add("--cert-file", "FILE", "A client certificate", cert_file);
  flags.add("--key-file", "FILE", "Its key", key_file);
  flags.add("--insecure-skip-tls-verify", "Do not check the server's certificate", insecure_skip_tls_verify);
  flags.add("--plain-http", "Reach a registry without TLS", plain_http);
  flags.add("--download-timeout", "DURATION", "How long a server of charts or values may stay silent; 2m by default",
            take_timeout(timeout_seconds));
  flags.add("--repository-config", "FILE", "Instead of Helm's repositories.yaml", repository_config);
  flags.add("--registry-config", "FILE", "Instead of Helm's file of registry logins", registry_config);
  flags.add("--repository-cache", "FOLDER", "Instead of $CHARTPLAN_CACHE or ~/.cache/chartplan/charts", cache);
  flags.add("--refresh", "Ask the server even for an exact version that is cached", refresh);
  flags.add("--cache-only", "Download no chart: it must be pinned and cached", cache_only);
}

Json SourceFlags::source_of(const std::string& chart) const {
  if (password_stdin && !password.empty()) throw Failure("--password and --password-stdin do not go together");
  return {{"reference", chart},
          {"repository", repository},
          {"version", version},
          {"devel", devel},
          {"digest", digest},
          {"plan", plan},
          {"fetch_dependencies", fetch_dependencies},
          {"verify", verify},
          {"keyring", keyring},
          {"username", username},
          {"password", password_stdin ? read_password() : password},
          {"pass_credentials", pass_credentials},
          {"certificate_authority_file", ca_file},
          {"client_certificate_file", cert_file},
          {"client_key_file", key_file},
          {"insecure_skip_tls_verify", insecure_skip_tls_verify},
          {"plain_http", plain_http},
          {"repository_config", repository_config},
          {"registry_config", registry_config},
          {"timeout_seconds", timeout_seconds ? Json(*timeout_seconds) : Json()},
          {"default_config", true},
          {"cache", cache},
          {"refresh", refresh},
          {"cache_only", cache_only}};
}

}  // namespace chartplan::cli
