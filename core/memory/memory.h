// What a release remembers from one apply to the next. It holds secrets, and digests of secrets, so it goes into Helm's
// record and never into a plan. docs/stored-formats.md gives the format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/memory/landing.h"
#include "core/release/cluster.h"
#include "core/render/draws.h"
#include "core/value/value.h"

namespace chartplan::memory {

struct RememberedDraw {
  render::DrawId id;
  Value value;
  std::vector<Landing> landings;
  bool is_migrated = false;  // from format 1.0, so its places were worked out afterwards
};

struct RememberedLookup {
  release::Address address;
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
  // A delta against the manifests that came out, or, from format 1.0, the text itself.
  std::optional<Value> post_renderer_input;
};

struct Memory {
  std::vector<RememberedDraw> draws;
  Fingerprint fingerprint;
  Value sensitive_fields = Value::of_map();   // what manifest::record_secrets() gave
  std::vector<std::string> sensitive_values;  // pointers into the user's values and the chart's defaults
  bool has_guessed_secrets = false;           // `sensitive_fields` covers what guessing finds in the user's values

  // For saying why the next plan has changes. Memory of format 1.0 has none of these.
  std::string chart_digest = {};
  std::string rendered_as = {};                                // a version of Helm
  std::optional<std::vector<std::string>> unread_values = {};  // pointers into the user's values

  // Its landings name objects as a plan shows them, and have no group, until migrate() has seen the objects.
  bool is_format_1_0 = false;
};

// It must have been migrated.
std::string write_memory(const Memory& memory);

// Throws `release` if the text is damaged or of a newer major version: guessing would rotate what it remembers.
Memory read_memory(std::string_view json);

}  // namespace chartplan::memory
