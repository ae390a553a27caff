// Where a chart is downloaded from, under Helm's names for these flags.
#pragma once

#include <optional>
#include <string>

#include "cli/flags/flags.h"
#include "cli/library.h"

namespace chartplan::cli {

struct SourceFlags {
  std::string repository;
  std::string version;
  bool devel = false;
  std::string digest;
  bool fetch_dependencies = false;
  bool verify = false;
  std::string keyring;

  std::string username;
  std::string password;
  bool password_stdin = false;
  bool pass_credentials = false;
  std::string ca_file;
  std::string cert_file;
  std::string key_file;
  bool insecure_skip_tls_verify = false;
  bool plain_http = false;
  std::string repository_config;
  std::string registry_config;
  std::optional<int> timeout_seconds;

  std::string cache;
  bool refresh = false;
  bool cache_only = false;

  std::string plan;  // the text of --plan, whose chart is the one to load

  void add_to(Flags& flags);
  Json source_of(const std::string& chart) const;
};

}  // namespace chartplan::cli
