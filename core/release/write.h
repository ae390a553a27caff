// A request by which Helm changes one object, and the verdict on it.
//
// Nothing in a verdict is safe to show as it is: a server quotes the values that it was sent, and the name of a field
// may hold a key that came from a secret.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/release/address.h"
#include "core/value/value.h"

namespace chartplan::release {

struct Write {
  enum class Verb : std::uint8_t { create, replace, apply, strategic_patch, merge_patch, json_patch };

  Verb verb = Verb::create;
  Address address;  // a create has no name if the server is to make one up
  Value body;       // with the holes of the manifest
  std::string manager;
  bool is_forced = false;  // an apply takes fields from other managers
  bool is_strict = false;  // an unknown field is refused, and not dropped
};

struct Cause {
  std::string field;  // "spec.ports[0].port"; empty if it is about no one field
  std::string message;
  bool is_immutable = false;  // the field cannot change, though a new object could have this value

  bool operator==(const Cause&) const = default;
};

// A field that an apply would change, and a manager that owns it.
struct FieldConflict {
  std::string field;  // `.spec.containers[name="web"].image`
  std::string manager;
  std::string subresource;  // through which it wrote, such as "scale"

  auto operator<=>(const FieldConflict&) const = default;
};

struct Accepted {
  Value object;  // as it is afterwards

  // The rest is set only by a model of the server.
  std::vector<Cause> may_be_refused;  // depending on a hole, or on something that only the cluster knows
  std::vector<FieldConflict> may_conflict;
  bool is_approximate = false;  // not all its defaults are known, so only what the chart sets can be trusted
};

// Certain, as long as the rest of the cluster stays as it is.
struct Refused {
  enum class By : std::uint8_t {
    helm,        // before it sends anything
    validation,  // of the object alone, or against what it was
    admission,   // a webhook, a policy, Pod Security or another plugin
    capacity,    // a quota is spent, or a port or an address is taken: another write could free it
  };

  By by = By::validation;
  std::string reason;  // of the Status, such as "Invalid"; may be empty
  std::string message;
  std::vector<Cause> causes;
  bool names_one_unknown_field = false;  // an apply stops at the first that it meets, and chance decides which that is
};

// Certain, unless the apply is forced.
struct Conflicted {
  std::vector<FieldConflict> conflicts;  // sorted
};

// Whoever asks may not make this write. That says nothing of whoever will run Helm.
struct NotAllowed {
  std::string message;
  bool is_for_any_such_write = false;  // the server's authorizer said so, which treats a dry run as any other request
};

struct Undecided {
  enum class Why : std::uint8_t {
    cannot_ask,         // this cluster takes no dry runs
    unknown_value,      // the write has a hole, and no value is ever made up
    missing_kind,       // the server does not serve it
    missing_namespace,  // the object's own
    missing_object,     // another that it needs, such as a role or a service account
    webhook,            // one is down, or takes no dry runs
    changed,            // the object changed since it was read
    awaited,            // earlier releases of a set have a say in it, so it is asked once they are applied
    server,             // no reply, a time-out, or a failure of the server's own
  };

  Why why = Why::cannot_ask;
  std::string message;
};

using Verdict = std::variant<Accepted, Refused, Conflicted, NotAllowed, Undecided>;

}  // namespace chartplan::release
