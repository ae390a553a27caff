// What Helm does with a rendered file: it cuts it into documents, reads the head of each, tells hooks from manifests,
// and orders them by kind. The objects may hold holes and secrets.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/helm_version.h"
#include "core/value/value.h"

namespace chartplan::render {

// One YAML document of a rendered file.
struct Document {
  std::string source;  // the template file, as in "# Source:"
  Value text;          // as Helm stores it: a string of any kind
  Value object = {};   // the text parsed, marks included; nil if it holds only comments
};

// Views into the text, trimmed as that Helm version trims them.
std::vector<std::string_view> split_documents(std::string_view text, const HelmVersion& helm);

// Throws `manifest`, with no location, if Helm could not read the apiVersion, kind, name and annotations.
// Nil passes, and so does a hole in any place.
void check_head(const Value& object);

enum class Role : std::uint8_t {
  manifest,
  hook,       // also one whose events are not known yet
  test_hook,  // a hook that --skip-tests leaves out
  dropped,    // a hook for an event that Helm does not know
};
Role role_of(const Value& object);

// Empty if there is none, or if it is unknown. It may be a secret: use it for ordering only.
std::string kind_of(const Value& object);

// Helm sorts the files by path, and then their documents by this, keeping the order of equals. Hooks too.
bool installs_before(std::string_view kind, std::string_view other_kind, const HelmVersion& helm);

}  // namespace chartplan::render
