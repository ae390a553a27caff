// Rules for differences that a user does not want to hear about.
#pragma once

#include <string>
#include <vector>

#include "core/manifest/diff.h"
#include "core/manifest/drift.h"
#include "core/manifest/identity.h"

namespace chartplan::manifest {

// Each part is a glob, in which `*` is any text and `?` any one byte. An empty part matches everything. Rules see an
// identity as it is shown, so no pattern can probe a secret.
struct IgnoreRule {
  std::string kind;
  std::string namespace_;
  std::string name;
  // A JSON Pointer, which covers all that is under it. A part of it can be `**`, for any number of parts, and can name
  // a list item by its index or by its merge key: "/spec/template/spec/containers/name=web/image".
  std::string path;

  auto operator<=>(const IgnoreRule&) const = default;
};

class IgnoreRules {
 public:
  // Throws `invalid_request` if a path is not a pointer, if no kind or namespace can match, or if a rule is empty.
  explicit IgnoreRules(std::vector<IgnoreRule> rules = {});

  // Whether a rule with no path matches, so that even the object's creation or deletion is ignored.
  bool ignores_object(const Identity& identity) const;

  // Removes what the rules cover.
  void filter(const Identity& identity, std::vector<FieldChange>& changes) const;
  void filter(const Identity& identity, std::vector<Drift>& drift) const;

 private:
  std::vector<IgnoreRule> rules_;
};

}  // namespace chartplan::manifest
