// What one release will leave in the cluster, for planning those that come after it. Its secrets are real.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "core/manifest/identity.h"
#include "core/outcome/writes.h"
#include "core/planner/planner.h"
#include "core/release/cluster_reads.h"

namespace chartplan::set {

// What a release does to one object.
struct Trace {
  enum class Fate : std::uint8_t {
    kept,     // it is there only for its marks
    ensured,  // a namespace that Helm creates unless it is there by then
    written,
    deleted,
    open,  // an unknown decides whether it exists
  };

  Fate fate = Fate::kept;
  Value manifest;  // with its marks; for a deletion, the old one

  // How it is written.
  outcome::Run helm = {};
  outcome::Role role = outcome::Role::hook;
  Value old = {};
  Value live = {};

  bool is_written() const { return fate == Fate::written || fate == Fate::ensured; }

  // The object as the server will hold it, with its secrets marked, and a hole for all that is not known yet: what the
  // release waits for, and what the server assigns. The caller may write to it.
  Value foreseen() const;

  bool leaves_the_same_as(const Trace& other) const;
};

struct Aftermath {
  std::map<manifest::ObjectKey, Trace> traces;
  std::set<std::string> nameless_kinds;  // of objects whose names are not known yet; "" stands for any kind
  bool may_define_kinds = false;         // it starts a program that may add kinds which no manifest defines
};

// `real` is the cluster as it is now. Of a release that is not applied, only the marks are left.
Aftermath aftermath_of(const planner::Situation& situation, release::ClusterReads& cluster,
                       const planner::Proposal& proposal, release::Cluster& real, bool is_applied);

// A hole for something that the cluster will have. `subject` is safe to show, and `part` tells its holes apart.
Value to_come(const std::string& subject, std::string_view part, UnknownType type);

}  // namespace chartplan::set
