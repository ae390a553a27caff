// The objects that a chart gives, with their holes, and with their secrets real and marked.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/manifest/identity.h"
#include "core/manifest/scopes.h"
#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan::manifest {

struct Object {
  std::string source;  // the template file
  // A map. Any part, the identity too, may be unknown or sensitive. An unknown entry or list item may turn out absent.
  // No map has unlisted or secret keys: it is marked whole instead.
  Value value;
  bool is_hook = false;
  bool conditional = false;             // it may not be rendered at all
  std::vector<Source> decided_by = {};  // what decides whether it is
  Value list = {};                      // the List that it is an item of, if any

  // canonical_objects() sets the rest.
  Value written = {};  // as Helm sends it, where `value` is canonical
  Identity identity = {};
  std::optional<ObjectKey> key = {};
  // How a release's memory spells the key: as the object was written, since what is known of scopes can change.
  std::string memory_key = {};

  // What Helm reads to order a document, to run it as a hook, and to keep it on an uninstall.
  const Value& head() const { return list.is_nil() ? value : list; }
};

template <typename Item>
struct ByRole {
  std::vector<Item> manifests;
  std::vector<Item> hooks;
  std::vector<Item> crds;

  auto roles() const { return std::array{&manifests, &hooks, &crds}; }
};
using Objects = ByRole<Object>;

// Parses document `number` of some manifests, which is plain text. An error has the code `fault`. It names the document
// and repeats none of it, since nothing says what is secret.
std::vector<Object> parse_objects(const std::string& source, std::string_view text, std::size_t number,
                                  ErrorCode fault);

// The items of a List, or the object's own value. Throws `manifest` if it is no Kubernetes object.
std::vector<Value> items_of(const Object& object);

// The items of Lists become objects of their own. `scopes` gains the definitions among them all.
Objects canonical_objects(const std::vector<Object>& manifests_and_hooks, const std::vector<Object>& crds,
                          const std::string& default_namespace, Scopes scopes);

// What objects were parsed from, by their source. A text that has marks, or depends on an unknown, is left out.
using PlainTexts = std::map<std::string, Value>;

}  // namespace chartplan::manifest
