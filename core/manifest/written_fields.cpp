#include "core/manifest/written_fields.h"

#include "core/manifest/content.h"

namespace chartplan::manifest {
namespace {

Value without_entries(const Value& map, std::initializer_list<std::string_view> keys) {
  if (!map.is_map()) return map;
  Value rest = map;
  for (const std::string_view key : keys) rest = without_entry(rest, key);
  return rest.with_sensitive(map.is_sensitive());
}

Value written_metadata(const Value& metadata) {
  if (!metadata.is_map()) return metadata;
  const Value written = rewrite_entries(metadata, [](std::string_view key, const Value& value) -> std::optional<Value> {
    if (key == "labels") return without_entries(value, {"app.kubernetes.io/managed-by"});
    if (key == "annotations") {
      return without_entries(value, {"meta.helm.sh/release-name", "meta.helm.sh/release-namespace",
                                     "kubectl.kubernetes.io/last-applied-configuration"});
    }
    if (key == "finalizers" || key == "ownerReferences") return value;
    return std::nullopt;
  });
  return written.with_sensitive(metadata.is_sensitive());
}

}  // namespace

Value written_fields(const Value& object) {
  if (!object.is_map()) return object;
  Value written = without_entries(object, {"apiVersion", "kind", "status"});
  if (object["kind"].string_or() == "ClusterRole" && object["aggregationRule"].is_map()) {
    written = without_entry(written, "rules");
  }
  return with_entry(written, "metadata", written_metadata(object["metadata"])).with_sensitive(object.is_sensitive());
}

}  // namespace chartplan::manifest
