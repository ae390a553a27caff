// What a release will change. docs/plan-format.md describes each member.
//
// The same structure comes in two types. A Draft is what the planner works on, and its secrets are real. A Plan is safe
// to show: it is all that can be stored or reported, and redact() is the way from one to the other.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/notice.h"
#include "core/manifest/diff.h"
#include "core/manifest/drift.h"
#include "core/manifest/identity.h"
#include "core/manifest/ignore.h"
#include "core/release/record.h"
#include "core/value/assumption.h"
#include "core/value/marks.h"
#include "core/value/redacted.h"
#include "core/value/value.h"

namespace chartplan::plan {

enum class Action : std::uint8_t {
  create,
  update,
  replace,  // the new identity is not known yet, so `before` may be replaced, or only updated
  remove,
  none,
};

// What the cluster holds under an object's name.
enum class Presence : std::uint8_t {
  unread,
  absent,  // drift, if there is a `before`
  present,
  adopted,  // it is there, though not in the deployed revision, and Helm will take it over
  foreign,  // it is there and belongs to someone else, so Helm will refuse
};

// What said how Helm's write of an object will end.
enum class Judge : std::uint8_t {
  nothing,  // there is no write, or too little is known of it
  model,
  server,
};

template <typename Content>
struct BasicChange {
  manifest::BasicIdentity<Content> identity;
  std::string source;  // the template file
  Action action = Action::none;
  bool conditional = false;        // it may not be rendered at all; for a removal, it may be rendered after all
  std::vector<Source> decided_by;  // what decides that
  bool left_behind = false;        // it leaves the release but stays in the cluster, so the action is `none`
  bool ignored = false;            // a rule covers the whole object, so the action is `none`

  Content before;                                           // as Helm last applied it, or nil
  Content after;                                            // nil if it leaves the release
  std::vector<manifest::BasicFieldChange<Content>> fields;  // from `before` to `after`, where there are both

  Presence live = Presence::unread;
  std::vector<manifest::BasicDrift<Content>> drift;
  std::vector<manifest::Conflict> conflicts;

  Judge checked_by = Judge::nothing;
  // What the write changes though neither the chart nor its drift asks for it: from the live object to the one
  // afterwards.
  std::vector<manifest::BasicFieldChange<Content>> side_effects;

  std::vector<Source> because = {};  // what makes the object enter or leave the release, as far as that can be told
  bool omitted = false;              // see omission.h

  // Whether this is a reason to apply.
  bool matters() const { return !ignored && (action != Action::none || left_behind || conditional); }
};

// The action says how the hook differs from the one that the release has stored.
template <typename Content>
struct BasicHook {
  BasicChange<Content> change;
  std::vector<std::string> events;
  int weight = 0;
  bool runs = false;  // in this apply
};

// An object in crds/. It has no `before` or `after`, and `fields` go from what is installed to what the chart has.
template <typename Content>
struct BasicCrd {
  BasicChange<Content> change;
  bool applied = false;  // Helm leaves crds/ alone on an upgrade
};

// A field that a generated value went into, for people to read. Nothing is matched by it.
struct ShownLanding {
  std::string kind;
  std::string namespace_name;
  std::string name;
  std::string pointer;
  bool in_hook = false;

  bool operator==(const ShownLanding&) const = default;
};

struct Generated {
  enum class Fate : std::uint8_t {
    create,
    keep,
    move,        // it is kept, but lands in other fields
    regenerate,  // it replaces an earlier value, though nobody asked for that
    rotate,      // on request
    refresh,     // the clock or a part of a hook's name, which every change draws again
  };

  std::string label;  // the name of its Source
  Fate fate = Fate::create;
  std::vector<ShownLanding> landings;

  bool operator==(const Generated&) const = default;
};

// What the release was compared with.
enum class Basis : std::uint8_t { offline, state, manifests, cluster, unknown_cluster };

enum class Operation : std::uint8_t { none, install, upgrade, uninstall, install_or_upgrade };

struct ReleaseSummary {
  std::string name;
  std::string namespace_name;
  Operation operation = Operation::none;
  int revision = 0;                                   // the newest, or 0 if there is none
  release::Status status = release::Status::unknown;  // of the newest
  int deployed_revision = 0;                          // the one that an upgrade starts from
  bool made_outside = false;                          // plain Helm made the newest revision
  bool rendered = true;                               // false if the stored manifest is the desired state
  int rollback_to = 0;                                // the revision that the upgrade brings back, if it is a rollback

  bool operator==(const ReleaseSummary&) const = default;
};

// The UIDs of objects that exist in one cluster only, from the most lasting to the least. Each is empty if it was not
// read.
struct ClusterIdentity {
  std::string uid;            // of the namespace kube-system
  std::string namespace_uid;  // of the release's namespace
  std::string record_uid;     // of the newest revision's record

  bool operator==(const ClusterIdentity&) const = default;
};

// The key that signed a chart. Both are empty unless the chart was verified.
struct Signer {
  std::string name;
  std::string fingerprint;

  bool operator==(const Signer&) const = default;
};

// Where the chart came from. All of it is shown, so none may hold a credential.
struct ChartOrigin {
  std::string reference;  // a path, a URL or an OCI reference
  std::string digest;     // what the repository or registry calls the archive, if anything
  Signer signer = {};

  bool operator==(const ChartOrigin&) const = default;
};

struct ChartSummary {
  std::string name;
  std::string version;
  std::string app_version;
  std::string digest;  // of its content
  ChartOrigin origin;
  std::string deployed_version;  // empty if that is not known

  bool operator==(const ChartSummary&) const = default;
};

// An input that the plan did not know, with all that it takes to leave it unknown again.
struct UnknownInput {
  std::string name;     // of its Source
  std::string pointer;  // into the user's values
  UnknownType type = UnknownType::any;

  bool operator==(const UnknownInput&) const = default;
};

template <typename Content>
struct BasicPlan {
  Basis basis = Basis::offline;
  std::string helm_version;
  ClusterIdentity cluster;
  ReleaseSummary release;
  ChartSummary chart;
  std::vector<manifest::IgnoreRule> ignore;     // what the rest leaves out
  std::vector<std::string> sensitive_unknowns;  // pointers into the user's values
  std::vector<UnknownInput> unknown_inputs;
  // The user's values that differ from the deployed revision's. Their paths lead through maps only.
  std::vector<manifest::BasicFieldChange<Content>> values;

  bool complete = true;                       // false if objects may appear that are not listed
  std::vector<BasicChange<Content>> changes;  // in install order, then those that leave the release
  std::vector<BasicHook<Content>> hooks;
  std::vector<BasicCrd<Content>> crds;
  std::vector<Generated> generated;
  Content notes{""};  // a string of any kind

  std::vector<Assumption> assumptions;
  Notices warnings;
  Notices blockers;  // each is a reason why the apply is certain to fail
  Notices risks;     // what the apply does that a reviewer should weigh, the gravest first

  bool has_changes() const { return release.operation != Operation::none; }
};

using Draft = BasicPlan<Value>;
using DraftChange = BasicChange<Value>;
using DraftHook = BasicHook<Value>;
using DraftCrd = BasicCrd<Value>;

using Plan = BasicPlan<Redacted>;
using Change = BasicChange<Redacted>;
using Hook = BasicHook<Redacted>;
using Crd = BasicCrd<Redacted>;
using Identity = manifest::BasicIdentity<Redacted>;
using FieldChange = manifest::BasicFieldChange<Redacted>;
using Drift = manifest::BasicDrift<Redacted>;

Plan redact(const Draft& draft);

// What an entry of `values` is called as a Source: its path as a key of --set.
std::string input_name(const manifest::Path& path);

}  // namespace chartplan::plan
