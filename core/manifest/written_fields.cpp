#include "core/manifest/written_fields.h"

#include "core/manifest/content.h"
#include "core/value/rewrite.h"

namespace chartplan::manifest {
namespace {

Value without_entries(const Value& map, std::initializer_list<std::string_view> keys) {
  if (!map.is_map()) return map;
  Value rest = map;
  for (const std::string_view key : keys) rest = without_entry(rest, key);
  return rest;
}

Value written_metadata(const Value& metadata) {
  if (!metadata.is_map()) return metadata;
  if (metadata.is_sensitive()) return written_metadata(metadata.revealed().value()).with_sensitive();
  return rewrite_entries(metadata, [](std::string_view key, const Value& value) -> std::optional<Value> {
    if (key == "labels") return without_entries(value, {"app.kubernetes.io/managed-by"});
    if (key == "annotations") {
      return without_entries(value, {"meta.helm.sh/release-name", "meta.helm.sh/release-namespace",
                                     "kubectl.kubernetes.io/last-applied-configuration"});
    }
    if (key == "finalizers" || key == "ownerReferences") return value;
    return std::nullopt;
  });
}

}  // namespace

Value written_fields(const Value& object) {
  if (!object.is_map()) return object;
  Value written = without_entries(object, {"apiVersion", "kind", "status"});
  if (reveal_string(object.child("kind")) == "ClusterRole" && object.child("aggregationRule").is_map()) {
    written = without_entry(written, "rules");
  }
  return with_entry(written, "metadata", written_metadata(object.child("metadata")));
}

}  // namespace chartplan::manifest
