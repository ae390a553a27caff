// Ways in from outside the cluster.
#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/risk/grants.h"
#include "core/risk/pods.h"

namespace chartplan::risk {
namespace {

// Annotations and settings by which the clouds keep a load balancer inside their network.
constexpr auto internal_marks = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"service.beta.kubernetes.io/aws-load-balancer-internal", "true"},
    {"service.beta.kubernetes.io/aws-load-balancer-internal", "0.0.0.0/0"},
    {"service.beta.kubernetes.io/aws-load-balancer-scheme", "internal"},
    {"service.beta.kubernetes.io/azure-load-balancer-internal", "true"},
    {"networking.gke.io/load-balancer-type", "internal"},
    {"cloud.google.com/load-balancer-type", "internal"},
});

// Annotations that list the networks that may connect, with commas between them.
constexpr auto source_lists = std::to_array<std::string_view>({
    "service.beta.kubernetes.io/load-balancer-source-ranges",
    "nginx.ingress.kubernetes.io/allowlist-source-range",
    "nginx.ingress.kubernetes.io/whitelist-source-range",
    "alb.ingress.kubernetes.io/inbound-cidrs",
});

Grant detail(std::vector<Extent> extents, std::string label, const Field& place, bool is_doubtful = false) {
  return {std::move(extents), std::move(label), place.path(), is_doubtful, true};
}

// An empty list is as none, which stands for all.
std::vector<Field> items_or_all(const Field& list) {
  std::vector<Field> items = list.items();
  if (items.empty()) items.emplace_back(Value(), list.path());
  return items;
}

Extent network_in(const Field& cidr) {
  if (cidr.is_absent()) return {};
  return cidr.is_hidden() ? just(cidr) : network_of(trim_space(cidr.text()));
}

std::string from(const Field& cidr) { return concat("from ", cidr.is_absent() ? "anywhere" : cidr.text()); }

Extent protocol_of(const Field& port) { return port["protocol"].is_absent() ? just("TCP") : just(port["protocol"]); }

void add_sources(const Field& object, const Field& listed, Grants& ways) {
  std::vector<Field> networks = listed.items();
  for (const std::string_view name : source_lists) {
    const Field annotation = object["metadata"]["annotations"][name];
    if (annotation.is_absent() || !networks.empty()) continue;
    if (annotation.is_hidden()) networks.push_back(annotation);
    const std::string text = annotation.is_hidden() ? "" : annotation.text();
    for (const std::string_view part : split(text, ",")) {
      if (!trim_space(part).empty()) networks.emplace_back(trim_space(part), annotation.path());
    }
  }
  if (networks.empty()) networks.emplace_back(Value(), listed.path());
  for (const Field& cidr : networks) ways.push_back(detail({just("source"), network_in(cidr)}, from(cidr), cidr));
}

Grants ways_into_service(const Field& service) {
  Grants ways;
  const Field spec = service["spec"];
  const Field type = spec["type"];
  if (type.may_be("LoadBalancer")) {
    const Field annotations = service["metadata"]["annotations"];
    const bool is_internal = std::ranges::any_of(
        internal_marks, [&](const auto& mark) { return ascii_lower(annotations[mark.first].text()) == mark.second; });
    const bool may_be_internal =
        std::ranges::any_of(internal_marks, [&](const auto& mark) { return annotations[mark.first].is_hidden(); });
    ways.push_back({{just("type")},
                    concat("type ", type.text(), is_internal ? " (internal)" : ""),
                    type.path(),
                    type.is_hidden()});
    add_sources(service, spec["loadBalancerSourceRanges"], ways);
    if (!is_internal) {
      ways.push_back(detail({just("public")}, "its load balancer is no longer internal", annotations, may_be_internal));
    }
    // These hang on the type as much as the first does.
    for (Grant& way : ways) way.is_doubtful |= type.is_hidden();
  } else if (type.is("NodePort")) {
    ways.push_back({{just("type"), just(type)}, "type NodePort", type.path()});
  }
  for (const Field& address : spec["externalIPs"].items()) {
    ways.push_back({{just("address"), just(address)},
                    concat("external IP ", address.text()),
                    address.path(),
                    spec["externalIPs"].is_hidden()});
  }
  if (ways.empty()) return ways;
  const bool is_doubtful = std::ranges::all_of(ways, &Grant::is_doubtful);
  for (const Field& port : spec["ports"].items()) {
    ways.push_back(detail({just("port"), protocol_of(port), just(port["port"])}, concat("port ", port["port"].text()),
                          port["port"], is_doubtful));
  }
  return ways;
}

Grant route_to(const Field& host, const Field& path, bool is_exact, const Field& place) {
  Extent paths = paths_under(path);
  if (is_exact) paths.prefix += "exactly";
  return {{just("route"), hosts_in(host), paths},
          concat(host.text().empty() ? "any host" : host.text(), path.is("/") ? "" : path.text()),
          place.path(),
          place.is_hidden()};
}

Grants ways_into_ingress(const Field& ingress) {
  Grants ways;
  const Field spec = ingress["spec"];
  for (const Field& rule : spec["rules"].items()) {
    for (const Field& path : rule["http"]["paths"].items()) {
      ways.push_back(route_to(rule["host"], path["path"], path["pathType"].is("Exact"), rule));
    }
  }
  if (const Field fallback = spec["defaultBackend"]; !fallback.is_absent()) {
    ways.push_back({{just("default")}, "a default backend", fallback.path(), fallback.is_hidden()});
  }
  if (ways.empty()) return ways;
  add_sources(ingress, Field(Value(), ingress["metadata"]["annotations"].path()), ways);
  if (const Field scheme = ingress["metadata"]["annotations"]["alb.ingress.kubernetes.io/scheme"];
      scheme.may_be("internet-facing")) {
    ways.push_back(detail({just("public")}, "an internet-facing load balancer", scheme, scheme.is_hidden()));
  }
  return ways;
}

Grants ways_into_gateway(const Field& gateway) {
  Grants ways;
  for (const Field& listener : gateway["spec"]["listeners"].items()) {
    const Field host = listener["hostname"];
    ways.push_back({{just(listener["port"]), hosts_in(host)},
                    concat("port ", listener["port"].text(), host.is_absent() ? "" : " of ", host.text()),
                    listener.path(),
                    listener.is_hidden()});
  }
  return ways;
}

Grants ways_into_route(const Field& route) {
  Grants ways;
  const Field spec = route["spec"];
  for (const Field& parent : spec["parentRefs"].items()) {
    if (parent["kind"].is("Service")) continue;  // a route of a mesh, inside the cluster
    for (const Field& host : items_or_all(spec["hostnames"])) {
      for (const Field& rule : items_or_all(spec["rules"])) {
        for (const Field& match : items_or_all(rule["matches"])) {
          spend_steps(steps_per_grant);
          Grant& way =
              ways.emplace_back(route_to(host, match["path"]["value"], match["path"]["type"].is("Exact"), spec));
          way.extents.insert(way.extents.end(), {just(parent["name"]), pattern_in(parent["sectionName"])});
          append(way.label, " through ", parent["name"].text());
          way.is_doubtful = parent.is_hidden();
        }
      }
    }
  }
  return ways;
}

Grants ways_into_pod(const Field& pod) {
  Grants ways;
  for (const Field& container : containers_of(pod)) {
    for (const Field& port : container["ports"].items()) {
      const Field number = port[pod["spec"]["hostNetwork"].is("true") ? "containerPort" : "hostPort"];
      if (number.is_absent() || number.is("0")) continue;
      ways.push_back(
          {{just(number), protocol_of(port)}, concat("host port ", number.text()), number.path(), number.is_hidden()});
    }
  }
  return ways;
}

Grants ways_into(const Transition& object, const Field& side) {
  if (side.is_absent()) return {};
  if (object.is("", "Service")) return ways_into_service(side);
  if (object.is("networking.k8s.io", "Ingress") || object.is("extensions", "Ingress")) return ways_into_ingress(side);
  if (object.is("route.openshift.io", "Route"))
    return {route_to(side["spec"]["host"], side["spec"]["path"], false, side["spec"])};
  if (object.group == "gateway.networking.k8s.io") {
    if (object.kind == "Gateway") return ways_into_gateway(side);
    return object.kind.ends_with("Route") ? ways_into_route(side) : Grants();
  }
  return ways_into_pod(pod_of(object, side));
}

// Other pods are inside the cluster, so only networks count.
Grants ways_past_policy(const Field& policy) {
  const Field spec = policy["spec"];
  const std::vector<Field> types = spec["policyTypes"].items();
  if (!types.empty() && std::ranges::none_of(types, [](const Field& type) { return type.may_be("Ingress"); })) {
    return {{{}, "any port from anywhere", spec["policyTypes"].path()}};
  }
  Grants ways;
  for (const Field& rule : spec["ingress"].items()) {
    for (const Field& peer : items_or_all(rule["from"])) {
      if (!peer.is_absent() && peer["ipBlock"].is_absent()) continue;
      const Field cidr = peer["ipBlock"]["cidr"];
      for (const Field& port : items_or_all(rule["ports"])) {
        spend_steps(steps_per_grant);
        const Field number = port["port"];
        ways.push_back({{network_in(cidr), port.is_absent() ? Extent() : protocol_of(port), pattern_in(number)},
                        concat(number.is_absent() ? "any port" : "port ", number.text(), ' ', from(cidr)),
                        rule.path(),
                        peer.is_hidden()});
      }
    }
  }
  return ways;
}

bool selects(const Field& policy, const Field& pod) {
  const Field labels = policy["spec"]["podSelector"]["matchLabels"];
  if (pod.is_absent() || !manifest::is_public_map(labels.value())) return false;
  return std::ranges::all_of(labels.value().map(), [&](const Value::Entry& it) {
    return pod["metadata"]["labels"][it.key.string()].text() == Field(it.value).text();
  });
}

// As when a component is turned off, and its policy goes with it.
bool do_its_pods_go(const Transition& policy, Transitions all) {
  bool had_pods = false;
  for (const Transition& object : all) {
    if (selects(policy.was, pod_of(object, object.will_be))) return false;
    had_pods = had_pods || selects(policy.was, pod_of(object, object.was));
  }
  return had_pods || std::ranges::all_of(all, [](const Transition& it) { return it.will_be.is_absent(); });
}

void note_policy(const Transition& policy, Transitions all, Notices& risks) {
  if (policy.former().is_absent() || policy.successor != nullptr) return;
  const Grants before = ways_past_policy(policy.former());
  if (!policy.leaves()) {
    constexpr Verb verb{"admits more traffic", "may admit more traffic"};
    return note_gains(NoticeCode::exposed, policy, gains(policy, before, ways_past_policy(policy.will_be)), verb, verb,
                      risks);
  }
  const bool admitted_all = gains(before, Grants(1)).empty();
  if (admitted_all || policy.hook != nullptr || do_its_pods_go(policy, all)) return;
  risks.push_back(risk_of(NoticeCode::exposed, policy, {}, true,
                          {"is deleted, and no longer guards", "may be deleted, and no longer guard"}, " its pods"));
}

}  // namespace

void note_exposure(Transitions all, Notices& risks) {
  for (const Transition& object : all) {
    if (!object.touches({})) continue;
    if (object.is("networking.k8s.io", "NetworkPolicy")) {
      note_policy(object, all, risks);
    } else {
      note_gains(NoticeCode::exposed, object,
                 gains(object, ways_into(object, object.former()), ways_into(object, object.will_be)),
                 {"becomes reachable from outside", "may become reachable from outside"},
                 {"is opened wider", "may be opened wider"}, risks);
    }
  }
}

}  // namespace chartplan::risk
