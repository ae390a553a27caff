#include "core/outcome/model/services.h"

#include <algorithm>
#include <map>

#include "core/manifest/content.h"
#include "core/value/rewrite.h"

namespace chartplan::outcome {
namespace {

bool has_cluster_ip(const Value& spec) { return text_of(spec["type"]) != "ExternalName"; }
bool is_balanced(const Value& spec) { return text_of(spec["type"]) == "LoadBalancer"; }
bool has_node_ports(const Value& spec) { return text_of(spec["type"]) == "NodePort" || is_balanced(spec); }
bool has_health_check(const Value& spec) {
  return is_balanced(spec) && text_of(spec["externalTrafficPolicy"]) == "Local";
}
bool is_external(const Value& spec) {
  return has_node_ports(spec) || (has_cluster_ip(spec) && spec["externalIPs"].is_list());
}

class PortsBy {
 public:
  PortsBy(std::string_view key, const Value& spec) : key_(key) {
    for (const Value& port : spec["ports"].items()) ports_.emplace(text_of(port[key]), &port);
  }

  // The first that has this value there, or null.
  const Value* find(const Value& value) const {
    const auto [first, last] = ports_.equal_range(text_of(value));
    const auto found =
        std::find_if(first, last, [&](const auto& it) { return manifest::same_content((*it.second)[key_], value); });
    return found == last ? nullptr : found->second;
  }

 private:
  std::string_view key_;
  std::multimap<std::optional<std::string>, const Value*> ports_;
};

// A port keeps its node port by its name, unless another port now asks for that number.
Value ports_after(const Value& before, const Value& after) {
  const PortsBy old_names("name", before);
  const PortsBy old_numbers("nodePort", before);
  const PortsBy new_numbers("nodePort", after);
  const auto had_its_number = [&](const Value& port) {
    return port["nodePort"].is_nil() || old_numbers.find(port["nodePort"]) != nullptr;
  };
  const bool keeps = has_node_ports(after);
  if (!keeps && !std::ranges::all_of(after["ports"].items(), had_its_number)) return after["ports"];
  return rewrite_items(after["ports"], [&](std::size_t, const Value& port) {
    if (!port.is_map()) return port;
    if (!keeps) return manifest::without_entry(port, "nodePort");
    const Value* earlier = old_names.find(port["name"]);
    if (!port["nodePort"].is_nil() || earlier == nullptr || (*earlier)["nodePort"].is_nil()) return port;
    const Value& number = (*earlier)["nodePort"];
    return new_numbers.find(number) == nullptr ? manifest::with_entry(port, "nodePort", number) : port;
  });
}

}  // namespace

Value with_assigned_values(const Value& before, const Value& after) {
  const Value& old_spec = before["spec"];
  if (!old_spec.is_map() || !after["spec"].is_map() || !text_of(after["spec"]["type"])) return after;
  const Value spec = editable(after["spec"]);
  // While the Service needs a field, an absent one keeps its value. Once it does not, an unchanged one goes.
  const auto follow = [&](std::string_view key, bool (*needs)(const Value&), bool is_kept) {
    if (!needs(old_spec)) return;
    if (needs(spec) && is_kept && spec[key].is_nil()) put(spec, key, old_spec[key]);
    if (!needs(spec) && manifest::same_content(spec[key], old_spec[key])) put(spec, key, {});
  };
  for (const std::string_view key : {"clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"})
    follow(key, has_cluster_ip, true);
  follow("healthCheckNodePort", has_health_check, true);
  follow("allocateLoadBalancerNodePorts", is_balanced, false);
  follow("loadBalancerClass", is_balanced, false);
  follow("externalTrafficPolicy", is_external, false);
  if (has_node_ports(old_spec) && spec["ports"].is_list()) put(spec, "ports", ports_after(old_spec, spec));
  return manifest::with_entry(after, "spec", spec);
}

void check_cluster_ip(const Value& before, const Value& after, Findings& findings) {
  const Value& old_spec = before["spec"];
  const Value& spec = after["spec"];
  if (!has_cluster_ip(old_spec) || !has_cluster_ip(spec) ||
      manifest::same_content(old_spec["clusterIP"], spec["clusterIP"]))
    return;
  const std::optional<std::string> was = text_of(old_spec["clusterIP"]);
  const std::optional<std::string> wanted = text_of(spec["clusterIP"]);
  // With no cluster the assigned address is not known, and the manifest may just spell it out.
  const bool is_certain = was && wanted && text_of(spec["type"]) && (!was->empty() || wanted == "None");
  findings.add({"spec.clusterIP", "cannot change", true}, is_certain);
}

}  // namespace chartplan::outcome
