// The flags of every command that renders a chart.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "cli/flags/flags.h"
#include "cli/flags/request_fields.h"
#include "cli/flags/source.h"
#include "cli/flags/values.h"
#include "cli/library.h"
#include "cli/system/environment.h"

namespace chartplan::cli {

// For --limit NAME=NUMBER.
void take_limit(std::map<std::string, std::uint64_t>& limits, const std::string& assignment);

struct ReleaseFlags {
  std::string name;   // an operand
  std::string chart;  // an operand
  std::string namespace_name = environment_variable("HELM_NAMESPACE");
  std::string helm_version;  // such as "3" or "3.19.0", or empty for the library's default
  std::string helm_program;  // that "auto" asks, or empty for the one on PATH
  bool no_hooks = false;
  bool fetch_schemas = false;
  bool allow_outside_links = false;
  std::map<std::string, std::uint64_t> limits;
  RequestFields fields;
  SourceFlags source;
  ValueFlags values;

  void add_to(Flags& flags);
  // A live cluster answers for itself, so these are for the commands that can work without one.
  void add_capabilities_to(Flags& flags);

  Library open_library() const;
  Chart load_chart(const Library& library) const;
  Json request() const;
  void write_helm_into(Json& request) const;
};

}  // namespace chartplan::cli
