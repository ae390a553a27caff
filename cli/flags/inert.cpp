#include "cli/flags/inert.h"

namespace chartplan::cli {

void add_inert_flags(Flags& flags) {
  const auto discard = [](const std::string&) {};
  flags.group("Taken as by helm template, with no effect on the output");
  for (const char* names : {"--atomic,--rollback-on-failure", "--create-namespace", "--debug",
                            "--disable-openapi-validation", "--force,--force-replace", "--force-conflicts",
                            "--hide-notes", "--kube-insecure-skip-tls-verify", "--render-subchart-notes", "--replace",
                            "--server-side", "--skip-crds", "--take-ownership", "--wait-for-jobs"}) {
    flags.add_optional(names, "", parse_boolean);
  }
  flags.add_optional("--wait", "", discard);
  for (const char* names : {"--burst-limit", "--color,--colour", "--content-cache", "--description", "--kube-apiserver",
                            "--kube-as-group", "--kube-as-user", "--kube-ca-file", "--kube-tls-server-name",
                            "--kube-token", "-l,--labels", "--qps", "--timeout"}) {
    flags.add(names, "VALUE", "", discard);
  }
  flags.add_optional("--dry-run", "Only =client", [](const std::string& mode) {
    if (mode == "server") throw Failure("template reads no cluster; use chartplan plan");
    require_one_of(mode, {"client", "true", "false", "none"});
  });
  for (const char* name : {"--validate", "--enable-dns"}) {
    flags.add_optional(name, "Only =false", [](const std::string& value) {
      if (parse_boolean(value)) throw Failure("template asks no cluster and no name server");
    });
  }
}

}  // namespace chartplan::cli
