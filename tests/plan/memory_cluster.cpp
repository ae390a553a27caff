#include "tests/plan/memory_cluster.h"

#include <algorithm>
#include <set>

#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/manifest/canonical.h"
#include "core/manifest/identity.h"
#include "core/render/render.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"

namespace chartplan::testing {
namespace {

std::string key_in_cluster(const Value& object) {
  return concat(object["kind"].string_or(), '/', object["metadata"]["name"].string_or());
}

void add_metadata(const Value& object, std::string_view section, std::string_view key, std::string_view value) {
  Map& metadata = object["metadata"].map();
  if (!metadata.contains(section)) metadata.set(section, Value::of_map());
  metadata.find(section)->map().set(key, value);
}

std::vector<release::StoredFile> stored_files(const std::vector<chart::File>& files) {
  std::vector<release::StoredFile> stored;
  stored.reserve(files.size());
  for (const chart::File& file : files) stored.push_back({file.path, std::string(file.content.string())});
  return stored;
}

release::Record record_of(const render::Inputs& inputs, const render::Output& output) {
  const chart::Chart& chart = *inputs.chart;
  release::Record record{.name = inputs.release.name,
                         .namespace_name = inputs.release.namespace_name,
                         .revision = inputs.release.revision,
                         .values = yaml::read_json(yaml::write_json(reveal(inputs.values))),
                         .chart = {chart::to_document(chart.metadata), chart.defaults, stored_files(chart.templates),
                                   stored_files(chart.files)}};
  for (const render::Manifest& it : output.manifests) {
    append(record.manifest, "---\n# Source: ", it.source, '\n', reveal(it.text).string(), '\n');
  }
  for (const render::Manifest& it : output.hooks) record.hooks.push_back({it.source, concat(reveal(it.text).string())});
  return record;
}

}  // namespace

MemoryCluster::MemoryCluster() {
  discovery_ = {.git_version = "v1.34.3", .major = "1", .minor = "34"};
  for (const char* kind : {"ConfigMap", "Secret", "Service"}) serve("v1", kind);
  serve("apps/v1", "Deployment");
  serve("batch/v1", "Job");
  serve("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", false);
  serve("apiextensions.k8s.io/v1", "CustomResourceDefinition", false);
}

void MemoryCluster::serve(const std::string& api_version, const std::string& kind, bool is_namespaced) {
  if (!discovery_.resources.contains(api_version)) discovery_.api_versions.push_back(api_version);
  discovery_.api_versions.push_back(concat(api_version, '/', kind));
  std::ranges::sort(discovery_.api_versions);
  discovery_.resources[api_version][kind] = {ascii_lower(kind) + 's', is_namespaced};
}

const release::Discovery& MemoryCluster::discovery() {
  before_read();
  return discovery_;
}

std::vector<release::Revision> MemoryCluster::history(std::string_view /*namespace_name*/, std::string_view /*name*/) {
  before_read();
  std::vector<release::Revision> revisions;
  revisions.reserve(records.size());
  for (const release::Record& it : records) revisions.push_back({it.revision, it.status});
  return revisions;
}

release::Record MemoryCluster::record(std::string_view /*namespace_name*/, std::string_view /*name*/, int revision) {
  before_read();
  return records.at(revision - 1);
}

std::vector<Value> MemoryCluster::get(std::span<const release::Address> addresses) {
  before_read();
  std::vector<Value> found;
  for (const release::Address& address : addresses) {
    const auto object = objects.find(concat(address.kind, '/', address.name));
    found.push_back(object == objects.end() ? Value() : deep_copy(object->second));
  }
  return found;
}

Value MemoryCluster::list(const release::Address& address) {
  before_read();
  std::vector<Value> items;
  for (const auto& [key, object] : objects) {
    if (key.starts_with(address.kind + '/')) items.push_back(deep_copy(object));
  }
  return Value::of_map({{"items", Value::of_list(std::move(items))}});
}

Value MemoryCluster::store(const Value& object) {
  return objects[key_in_cluster(object)] = deep_copy(reveal(manifest::canonical(object, "apps", {})));
}

void MemoryCluster::put(std::string_view yaml) { store(yaml::read(yaml)); }

void MemoryCluster::install(render::Inputs inputs, release::Status status) {
  inputs.release.revision = static_cast<int>(records.size()) + 1;
  inputs.release.is_upgrade = !records.empty();
  render::Draws draws;
  const render::Output output = render::render(inputs, draws);
  release::Record record = record_of(inputs, output);
  record.status = status;
  if (status == release::Status::deployed) {
    std::erase_if(objects, [](const auto& entry) {
      const Value& annotations = entry.second["metadata"]["annotations"];
      return !annotations["meta.helm.sh/release-name"].is_nil() && annotations["helm.sh/resource-policy"].is_nil();
    });
    for (const render::Manifest& crd : output.crds) {
      if (records.empty()) put(crd.text.string());
    }
    for (const Value& document : yaml::read_all(record.manifest)) {
      if (document.is_nil()) continue;
      const Value object = store(document);
      add_metadata(object, "labels", "app.kubernetes.io/managed-by", "Helm");
      add_metadata(object, "annotations", "meta.helm.sh/release-name", record.name);
      add_metadata(object, "annotations", "meta.helm.sh/release-namespace", record.namespace_name);
    }
    for (release::Record& older : records) {
      if (older.status == release::Status::deployed) older.status = release::Status::superseded;
    }
  }
  records.push_back(std::move(record));
}

}  // namespace chartplan::testing
