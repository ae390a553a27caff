// What Helm sends to the API server for one object. server_check.h has a server judge that, and model.h a model of one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/helm_version.h"
#include "core/release/write.h"
#include "core/value/value.h"

namespace chartplan::outcome {

// One run of `helm install`, `helm upgrade` or `helm rollback`.
struct Run {
  const HelmVersion* helm = nullptr;
  std::string release_name;
  std::string release_namespace;
  bool is_install = false;
  bool is_rollback = false;
  bool server_side = false;
  bool was_server_side = false;  // the revision whose manifest is the old one
  bool force_replace = false;
  bool force_conflicts = false;
  bool take_ownership = false;
  std::string manager = "helm";  // of the program that will run
};

enum class Role : std::uint8_t { manifest, hook, crd };  // the last is a file in crds/, which only an install sends

// The objects are as they were rendered, and not canonical. They may have holes, and their secrets are revealed: so
// nothing that is made of them is safe to show.
struct Target {
  Role role = Role::manifest;
  Value old;  // in the old manifest; nil if it is not there
  Value rendered;
  Value live;  // with its managedFields; nil if it does not exist
  bool is_namespaced = true;
};

// With none of these set, Helm sends nothing and the object stays as it is.
struct Writes {
  std::optional<release::Refused> refusal;  // Helm fails instead
  bool deletes_first = false;               // a hook that exists is made anew
  std::optional<release::Write> migration;  // gives Helm's applies the fields that its patches own
  std::optional<release::Write> write;
};

// Whether Helm may take over a live object that the old manifest lacks is the caller's to check: this assumes that it
// may. If the object's identity is not known, the write's address is empty where that is so.
Writes writes_for(const Run& run, const Target& target);

// The live object as the migration leaves it, if there is one.
Value migrated(const Value& live, const Writes& writes);

// Helm refuses flags that do not go together in any upgrade, and in an install that adopts an object.
std::optional<release::Refused> refusal_of_flags(const Run& run);

}  // namespace chartplan::outcome
