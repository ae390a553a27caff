// What a release remembers from one apply to the next. It holds secrets, and digests of secrets, so it goes into Helm's
// record and never into a plan. docs/generated-values.md gives the format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/release/cluster.h"
#include "core/release/landing.h"
#include "core/value/value.h"

namespace chartplan::release {

struct RememberedDraw {
  // As in render::DrawId.
  std::string file;
  std::string origin;
  std::string function;
  std::string arguments;
  int ordinal = 0;

  Value value;
  std::vector<Landing> landings;

  // As in render::DrawId too.
  int turn = 0;
  std::string subject = {};
};

struct RememberedLookup {
  Address address;
  std::string digest;  // of the answer, without the release's own objects
};

// What the stored manifest was rendered from.
struct Fingerprint {
  std::string inputs;  // a digest of the chart, the effective values, the release's name and the Helm version
  std::string marks;   // a digest of which values were sensitive

  std::string kube_version;
  std::vector<std::string> api_versions;
  bool is_discovered = false;

  std::vector<RememberedLookup> lookups;
  std::optional<std::string> post_renderer_input;
};

struct Memory {
  std::vector<RememberedDraw> draws;
  Fingerprint fingerprint;
  Value sensitive_fields = Value::of_map();   // for each object, what manifest::record_secrets() gave
  std::vector<std::string> sensitive_values;  // pointers into the user's values and the chart's defaults
};

std::string write_memory(const Memory& memory);

// Throws `release` if the text is damaged or of a newer major version: guessing would rotate what it remembers.
Memory read_memory(std::string_view json);

}  // namespace chartplan::release
