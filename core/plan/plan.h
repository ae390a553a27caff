// What a release will change. docs/plan-format.md describes each member.
//
// All of a Plan is safe to show. Its Values keep their marks, so display() and sources_of() work on them, but the
// content of each secret is gone: never compare them to learn whether something changed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/manifest/diff.h"
#include "core/manifest/drift.h"
#include "core/manifest/identity.h"
#include "core/plan/explore/explore.h"
#include "core/plan/request.h"
#include "core/release/landing.h"
#include "core/release/record.h"
#include "core/value/marks.h"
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

struct Change {
  manifest::Identity identity;
  std::string source;  // the template file
  Action action = Action::none;
  bool conditional = false;       // it may not be rendered at all; for a removal, it may be rendered after all
  std::vector<Source> waits_for;  // what decides that
  bool left_behind = false;       // it leaves the release but stays in the cluster, so the action is `none`
  bool ignored = false;           // a rule covers the whole object, so the action is `none`

  Value before;                               // as Helm last applied it, or nil
  Value after;                                // nil if it leaves the release
  std::vector<manifest::FieldChange> fields;  // from `before` to `after`, where there are both

  Presence presence = Presence::unread;
  std::vector<manifest::Drift> drift;
  std::vector<manifest::Conflict> conflicts;

  // Whether this is a reason to apply.
  bool matters() const;
};

// The action says how the hook differs from the one that the release has stored.
struct Hook {
  Change change;
  std::vector<std::string> events;
  int weight = 0;
  bool runs = false;  // in this apply
};

// An object in crds/. It has no `before` or `after`, and `fields` go from what is installed to what the chart has.
struct Crd {
  Change change;
  bool applied = false;  // Helm leaves crds/ alone on an upgrade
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
  std::vector<release::Landing> landings;
};

struct Notice {
  std::string code;  // stable, such as "lookup_offline"
  std::string message;
};

// In the order of the alternatives of Against.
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
};

struct ChartSummary {
  std::string name;
  std::string version;
  std::string app_version;
  std::string digest;  // of its content
  ChartOrigin origin;
  std::string deployed_version;  // empty if that is not known
};

struct Plan {
  Basis basis = Basis::offline;
  std::string helm_version;
  ReleaseSummary release;
  ChartSummary chart;
  std::vector<manifest::IgnoreRule> ignore;     // what the rest leaves out
  std::vector<std::string> sensitive_unknowns;  // pointers into the user's values

  bool complete = true;         // false if objects may appear that are not listed
  std::vector<Change> changes;  // in install order, then those that leave the release
  std::vector<Hook> hooks;
  std::vector<Crd> crds;
  std::vector<Generated> generated;
  Value notes = "";  // a string of any kind

  std::vector<Assumption> assumptions;
  std::vector<Notice> warnings;
  std::vector<Notice> blockers;  // while there is one, resolve() refuses

  bool has_changes() const { return release.operation != Operation::none; }
};

// Reads no clock and draws no random number. Throws if the chart fails or something cannot be read.
Plan plan(const Request& request);

}  // namespace chartplan::plan
