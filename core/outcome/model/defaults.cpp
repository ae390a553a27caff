#include "core/outcome/model/defaults.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/kinds.h"
#include "core/manifest/quantity.h"
#include "core/outcome/objects.h"
#include "core/value/marks.h"
#include "core/value/rewrite.h"

namespace chartplan::outcome {
namespace {

using manifest::Schema;
using Shape = Schema::Shape;
using Zero = Schema::Field::Zero;

// Each of these is given a map of its type, with the defaults that depend on nothing, to write to.
// A write moves the map's entries, so they keep copies of those, and no references.

void fill(const Value& map, std::string_view key, const Value& value) {
  if (map[key].is_nil()) put(map, key, value);
}

void default_container(const Value& container) {
  const Value image = manifest::field_of(container, "image");
  const std::optional<std::string> name = text_of(image);
  if (!name) return fill(container, "imagePullPolicy", derive_unknown("pull policy", {&image, 1}));
  const std::string_view tagged = split(split(*name, "@").front(), "/").back();
  const bool is_latest = contains(tagged, ":") ? tagged.ends_with(":latest") : !name->empty() && !contains(*name, "@");
  fill(container, "imagePullPolicy", is_latest ? "Always" : "IfNotPresent");
}

void default_volume(const Value& volume) {
  if (volume.map().size() == 1) put(volume, "emptyDir", Value::of_map());
}

// The old name of the field lives on, and brings the new one back if that alone is removed.
void default_pod_spec(const Value& spec) {
  const Value account = spec["serviceAccountName"].is_nil() ? spec["serviceAccount"] : spec["serviceAccountName"];
  put(spec, "serviceAccountName", account);
  put(spec, "serviceAccount", account);
}

void default_rolling_update(const Value& strategy) {
  if (text_of(strategy["type"]) == "RollingUpdate") fill(strategy, "rollingUpdate", Value::of_map());
}

void default_stateful_strategy(const Value& strategy) {
  if (strategy["type"].is_nil()) fill(strategy, "rollingUpdate", Value::of_map());
  fill(strategy, "type", "RollingUpdate");
}

void default_claim(const Value& claim) {
  put(claim, "apiVersion", "v1");
  put(claim, "kind", "PersistentVolumeClaim");
}

void default_stateful_spec(const Value& spec) {
  for (const Value& claim : spec["volumeClaimTemplates"].items()) {
    if (!claim.is_map() || !claim["status"]["phase"].is_nil()) continue;
    put(claim, "status", manifest::with_entry(editable(claim["status"]), "phase", "Pending"));
  }
}

// A CronJob's template gets none of these.
void default_job(const Value& job) {
  const Value spec = manifest::field_of(job, "spec");
  if (!spec.is_map()) return;
  if (spec["parallelism"].is_nil()) fill(spec, "completions", Value::of_int64(1));
  fill(spec, "parallelism", Value::of_int64(1));
  fill(spec, "backoffLimit",
       Value::of_int64(spec["backoffLimitPerIndex"].is_nil() ? 6 : std::numeric_limits<std::int32_t>::max()));
  fill(spec, "completionMode", "NonIndexed");
  fill(spec, "suspend", false);
  fill(spec, "manualSelector", false);
  fill(spec, "podReplacementPolicy", spec["podFailurePolicy"].is_nil() ? "TerminatingOrFailed" : "Failed");
  if (job["metadata"].is_map()) fill(job["metadata"], "labels", spec["template"]["metadata"]["labels"]);
}

void default_service_port(const Value& port) { fill(port, "targetPort", Value(port["port"])); }

void default_service_spec(const Value& spec) {
  const std::optional<std::string> type = text_of(spec["type"]);
  if (text_of(spec["sessionAffinity"]) == "None") put(spec, "sessionAffinityConfig", {});
  if (text_of(spec["sessionAffinity"]) == "ClientIP") fill(spec, "sessionAffinityConfig", Value::of_map());
  if (type == "NodePort" || type == "LoadBalancer" || (type == "ClusterIP" && spec["externalIPs"].is_list())) {
    fill(spec, "externalTrafficPolicy", "Cluster");
  }
  if (type == "LoadBalancer") fill(spec, "allocateLoadBalancerNodePorts", true);
  fill(spec, "internalTrafficPolicy", "Cluster");
  if (type == "ExternalName") put(spec, "internalTrafficPolicy", {});
}

void default_network_policy(const Value& spec) {
  fill(spec, "policyTypes",
       spec["egress"].is_nil() ? Value::of_list({"Ingress"}) : Value::of_list({"Ingress", "Egress"}));
}

void default_subject(const Value& subject) {
  const std::optional<std::string> kind = text_of(subject["kind"]);
  if (kind == "User" || kind == "Group") fill(subject, "apiGroup", "rbac.authorization.k8s.io");
}

// The server keeps no `stringData`, so nothing that is done to one of its keys ever removes that key from `data`.
void default_secret(const Value& secret) {
  const Value texts = manifest::field_of(secret, "stringData");
  if (texts.is_nil()) return;
  put(secret, "stringData", {});
  if (texts.is_unknown() || secret["data"].is_unknown()) {
    return put(secret, "data", derive_unknown("stringData", std::array{texts, secret["data"]}));
  }
  const Value data = editable(secret["data"]);
  for (const auto& [key, value] : entries_of(texts)) {
    const std::optional<std::string> text = text_of(value);
    put(data, key.string(), text ? Value(to_base64(*text)) : derive_unknown("base64", {&value, 1}));
  }
  put(secret, "data", data);
}

struct DependentDefaults {
  std::string_view type;
  void (*fill)(const Value&);
};

constexpr auto dependent_defaults = std::to_array<DependentDefaults>({
    {"Container", default_container},
    {"DaemonSetStrategy", default_rolling_update},
    {"DeploymentStrategy", default_rolling_update},
    {"Job", default_job},
    {"NetworkPolicySpec", default_network_policy},
    {"PersistentVolumeClaim", default_claim},
    {"PodSpec", default_pod_spec},
    {"Secret", default_secret},
    {"ServicePort", default_service_port},
    {"ServiceSpec", default_service_spec},
    {"StatefulSetSpec", default_stateful_spec},
    {"StatefulSetStrategy", default_stateful_strategy},
    {"Subject", default_subject},
    {"Volume", default_volume},
});

bool is_structure(const Schema& schema) { return !schema.fields.empty(); }

Value zero_of(const Schema& schema) {
  if (is_structure(schema)) return Value::of_map();
  if (schema.type == Schema::Type::quantity) return "0";
  if (schema.shape == Shape::string) return "";
  if (schema.shape == Shape::boolean) return false;
  return schema.shape == Shape::integer || schema.shape == Shape::integer_or_string ? Value::of_int64(0) : Value();
}

bool is_zero_of(const Value& value, const Schema& schema) {
  if (value.is_list()) return value.items().empty();
  if (value.is_map()) return value.map().empty() && schema.type == Schema::Type::dictionary;
  if (value.is_string() && !value.revealed().string().empty())
    return schema.type == Schema::Type::quantity && text_of(value) == "0";
  return text_of(value) == "" || manifest::same_content(value, zero_of(schema));
}

bool may_have_fallback(const Schema::Field& field) {
  return !field.fallback.empty() || field.zero == Zero::implied ||
         (field.zero == Zero::omitted && is_structure(*field.schema));
}

Value fallback_of(const Schema::Field& field) {
  const std::string_view text = field.fallback;
  if (text.empty()) return may_have_fallback(field) ? zero_of(*field.schema) : Value();
  if (field.schema->shape == Shape::boolean) return text == "true";
  std::int64_t number = 0;
  const bool is_number = std::from_chars(text.begin(), text.end(), number).ptr == text.end();
  return is_number ? Value::of_int64(number) : Value(text);
}

Value respelled(const Value& value, const Schema& schema, bool is_resource) {
  if (schema.type != Schema::Type::quantity && schema.type != Schema::Type::bytes) return value;
  std::optional<std::string> text = text_of(value);
  if (text && schema.type == Schema::Type::quantity) {
    const auto quantity = manifest::Quantity::parse(trim_space(*text));
    if (quantity) return Value((is_resource ? quantity->rounded_to_milli() : *quantity).text());
  } else if (text && schema.type == Schema::Type::bytes) {
    if (const auto bytes = from_base64(*text)) return Value(to_base64(*bytes));
  }
  return value;
}

const DependentDefaults* dependent_defaults_of(const Schema& schema) {
  const auto* found = std::ranges::find(dependent_defaults, schema.name, &DependentDefaults::type);
  return found != dependent_defaults.end() ? found : nullptr;
}

// Whether it has only strings that the server keeps as they are, and lacks no default. Most variables are such.
bool is_stored_as_given(const Value& item, const Schema& schema) {
  const auto is_kept = [&](const Value::Entry& entry) {
    const Schema::Field* field = schema.find(entry.key.string());
    return field != nullptr && entry.value.is_string() && !entry.value.string().empty() &&
           field->schema->type != Schema::Type::quantity && field->schema->type != Schema::Type::bytes;
  };
  const auto is_added = [&](const Schema::Field& field) {
    return may_have_fallback(field) && !item.map().contains(field.name);
  };
  return item.is_map() && item.is_surely_unmarked() && is_structure(schema) &&
         std::ranges::all_of(item.map(), is_kept) && std::ranges::none_of(schema.fields, is_added) &&
         dependent_defaults_of(schema) == nullptr;
}

class Defaulter {
 public:
  explicit Defaulter(Undeclared undeclared) : undeclared_(undeclared) {}

  Value read(const Value& value, const Schema& schema, bool is_in_dictionary = false) const {
    const auto read_part = [&](auto /*place*/, const Value& part) {
      if (is_stored_as_given(part, schema.item())) return part;
      return read(part.is_nil() ? zero_of(schema.item()) : part, schema.item(), value.is_map());
    };
    if (value.is_list() && schema.shape == Shape::list) return rewrite_items(value, read_part);
    if (value.is_map() && schema.type == Schema::Type::dictionary) return rewrite_entries(value, read_part);
    if (value.is_map() && is_structure(schema)) return read_structure(value, schema);
    return value.is_nil() ? value : respelled(value, schema, is_in_dictionary);
  }

 private:
  // Always a new map.
  Value read_structure(const Value& value, const Schema& schema) const {
    const Nesting nesting;
    std::vector<Value::Entry> entries;
    entries.reserve(value.map().size() + 4);
    for (const auto& [key, child] : value.map()) {
      const Schema::Field* field = schema.find(key.string());
      if (field == nullptr && schema.is_closed && undeclared_ == Undeclared::dropped) continue;
      Value stored = field != nullptr ? read_field(child, *field) : child;
      if (!stored.is_nil()) entries.push_back({key, std::move(stored)});
    }
    for (const Schema::Field& field : schema.fields) {
      if (!may_have_fallback(field) || value.map().contains(field.name)) continue;
      if (Value stored = read_field({}, field); !stored.is_nil()) entries.push_back({field.name, std::move(stored)});
    }
    Value map = Value::of_map(std::move(entries));

    const DependentDefaults* dependent = dependent_defaults_of(schema);
    if (dependent == nullptr) return map;
    dependent->fill(map);
    for (const Schema::Field& field : schema.fields) {  // a structure that was just added has defaults of its own
      if (is_structure(*field.schema) && is_empty_map(map[field.name]))
        put(map, field.name, read(map[field.name], *field.schema));
    }
    return map;
  }

  Value read_field(const Value& given, const Schema::Field& field) const {
    const bool is_absent = given.is_nil() || (field.zero == Zero::omitted && is_zero_of(given, *field.schema));
    return read(is_absent ? fallback_of(field) : given, *field.schema);
  }

  Undeclared undeclared_;
};

}  // namespace

Value with_defaults(const Value& object, Undeclared undeclared) {
  return Defaulter(undeclared).read(object, manifest::schema_of(object));
}

}  // namespace chartplan::outcome
