#include "core/set/sites.h"

#include <tuple>

#include "core/base/strings.h"

namespace chartplan::set {
namespace {

Site open_site(const std::string& kube_context, const Connect& connect) {
  Site site{.connection = connect ? connect(kube_context) : nullptr, .cluster = "context " + kube_context};
  if (site.connection == nullptr) return site;
  site.view = site.connection->view();
  site.view->discovery();
  const auto& access = site.connection->access();
  site.cluster = site.view->uid_of_namespace("kube-system").value_or("");
  if (site.cluster.empty()) site.cluster = access ? access->server : "context " + kube_context;
  return site;
}

// Their ids differ if one spells out the namespace or the context that the other leaves to the kubeconfig.
void refuse_twins(const ReleaseSet& set, const Sites& sites) {
  std::map<std::tuple<std::string, std::string, std::string>, const Release*> seen;
  for (const Release& release : set.releases) {
    const Site& site = sites.at(release.target.kube_context);
    const auto [first, is_new] =
        seen.try_emplace({site.cluster, site.namespace_of(release.target), release.target.name}, &release);
    if (is_new) continue;
    throw Error(ErrorCode::invalid_request,
                concat(first->second->id, " and ", release.id, " are the same release; remove or rename one"));
  }
}

}  // namespace

std::string Site::namespace_of(const Target& target) const {
  if (!target.namespace_name.empty()) return target.namespace_name;
  return connection != nullptr ? connection->default_namespace() : "default";
}

Sites open_sites(const ReleaseSet& set, const Connect& connect) {
  Sites sites;
  for (const Release& release : set.releases) {
    const std::string& kube_context = release.target.kube_context;
    try {
      if (!sites.contains(kube_context)) sites.emplace(kube_context, open_site(kube_context, connect));
    } catch (const Error& error) {
      if (kube_context.empty()) throw;
      throw error.within(concat("kube context ", kube_context));
    }
  }
  refuse_twins(set, sites);
  return sites;
}

}  // namespace chartplan::set
