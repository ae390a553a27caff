#include "core/manifest/identity.h"

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/value/marks.h"
#include "core/value/text.h"

namespace chartplan::manifest {
namespace {

Value identity_part(const Value& parent, std::string_view key) {
  Value part = field_of(parent, key);
  if (part.is_string() || part.kind() == Kind::marked) return part;
  if (part.is_unknown()) {
    return eventual_kind(part) == Kind::string ? part : derive_unknown("name", {&part, 1}, UnknownType::string);
  }
  return Value(reveal_scalar(part).value_or("")).sensitive_if(part.is_sensitive());
}

// The known text at either end of a string with holes can already rule a match out. As with a key, that is the
// real text, so that a mark changes no pairing.
bool may_be_equal(const Value& a, const Value& b) {
  if (!has_holes(a) && !has_holes(b)) return same_content(a, b);
  const Text x = reveal_text(a);
  const Text y = reveal_text(b);
  const auto can_fit = [](const Text& open, const Text& other) {
    return (other.head().starts_with(open.head()) && other.tail().ends_with(open.tail()));
  };
  if (x.gaps.empty()) return can_fit(y, x);
  if (y.gaps.empty()) return can_fit(x, y);
  return (x.head().starts_with(y.head()) || y.head().starts_with(x.head())) &&
         (x.tail().ends_with(y.tail()) || y.tail().ends_with(x.tail()));
}

}  // namespace

Identity identity_of(const Value& object) {
  const Value metadata = field_of(object, "metadata");
  return {.api_version = identity_part(object, "apiVersion"),
          .kind = identity_part(object, "kind"),
          .namespace_ = identity_part(metadata, "namespace"),
          .name = identity_part(metadata, "name")};
}

std::string_view group_of(std::string_view api_version) {
  const std::size_t slash = api_version.find('/');
  return api_version.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::optional<ObjectKey> key_of(const Identity& identity) {
  const auto api_version = reveal_scalar(identity.api_version);
  const auto kind = reveal_scalar(identity.kind);
  const auto namespace_name = reveal_scalar(identity.namespace_);
  const auto name = reveal_scalar(identity.name);
  if (!api_version || !kind || !namespace_name || !name) return std::nullopt;
  return ObjectKey{std::string(group_of(*api_version)), *kind, *namespace_name, *name};
}

ObjectKey key_of_known(const Value& object) { return key_of(identity_of(object)).value(); }

bool may_be_same(const Identity& a, const Identity& b) {
  const auto version_a = reveal_scalar(a.api_version);
  const auto version_b = reveal_scalar(b.api_version);
  if (version_a && version_b && group_of(*version_a) != group_of(*version_b)) return false;
  return may_be_equal(a.kind, b.kind) && may_be_equal(a.namespace_, b.namespace_) && may_be_equal(a.name, b.name);
}

std::string describe(const Identity& identity) {
  const std::string namespace_name = display(identity.namespace_);
  return concat(display(identity.kind), ' ', namespace_name, namespace_name.empty() ? "" : "/", display(identity.name));
}

}  // namespace chartplan::manifest
