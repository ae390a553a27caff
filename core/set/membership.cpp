#include "core/set/membership.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/digest.h"
#include "core/base/strings.h"

namespace chartplan::set {
namespace {

using remote::LabelledRevision;

std::string short_digest(std::string_view text) { return sha256_hex(text).substr(0, 16); }

// Of the whole cluster, or else of the namespaces that the credentials are sure to read.
std::vector<LabelledRevision> badged_revisions(const ReleaseSet& set, const std::string& kube_context,
                                               const Site& site) {
  try {
    return site.connection->revisions_labelled(badge_label, "");
  } catch (const Error& error) {
    // A host that does its own reads may have no other way to forbid one than to fail it.
    if (error.code() != ErrorCode::forbidden && site.connection->access()) throw;
  }
  std::set<std::string> namespaces;
  for (const Release& release : set.releases) {
    if (release.target.kube_context == kube_context) namespaces.insert(site.namespace_of(release.target));
  }
  std::vector<LabelledRevision> revisions;
  for (const std::string& name : namespaces) {
    for (LabelledRevision& it : site.connection->revisions_labelled(badge_label, name))
      revisions.push_back(std::move(it));
  }
  return revisions;
}

struct Wearer {
  Target target;
  LabelledRevision newest;
};
using Wearers = std::map<std::tuple<std::string, std::string, std::string>, Wearer>;  // by cluster, namespace and name

Wearers wearers_in(const ReleaseSet& set, const Sites& sites) {
  Wearers wearers;
  for (const auto& [kube_context, site] : sites) {
    if (site.connection == nullptr) continue;
    for (const LabelledRevision& it : badged_revisions(set, kube_context, site)) {
      wearers[{site.cluster, it.namespace_name, it.release_name}] = {{kube_context, it.namespace_name, it.release_name},
                                                                     it};
    }
  }
  std::erase_if(wearers, [](const auto& it) { return it.second.newest.status == release::Status::uninstalled; });
  return wearers;
}

std::vector<Target> declared_in(const ReleaseSet& set) {
  std::vector<Target> targets = set.left_alone;
  for (const Release& release : set.releases) targets.push_back(release.target);
  std::ranges::sort(targets);
  return targets;
}

// Nothing is known of a context that no selected release has, so it may lead anywhere.
bool may_be(const Target& declared, const Target& installed, const Sites& sites) {
  if (declared.name != installed.name) return false;
  const auto site = sites.find(declared.kube_context);
  if (site == sites.end())
    return declared.namespace_name.empty() || declared.namespace_name == installed.namespace_name;
  return site->second.cluster == sites.at(installed.kube_context).cluster &&
         site->second.namespace_of(declared) == installed.namespace_name;
}

// The commonest among the set's releases, if it is of the same origin. A new set makes one of its first releases.
std::string badge_of(const ReleaseSet& set, const std::map<std::string, int>& worn) {
  const std::string origin = short_digest(set.origin) + '-';
  std::string members;
  for (const Target& it : declared_in(set))
    append(members, it.kube_context, '/', it.namespace_name, '/', it.name, '\n');
  std::string badge = origin + short_digest(members);
  int most = 0;
  for (const auto& [candidate, count] : worn) {
    if (!candidate.starts_with(origin) || count <= most) continue;
    badge = candidate;
    most = count;
  }
  return badge;
}

}  // namespace

Membership membership_of(const ReleaseSet& set, const Options& options, const Sites& sites) {
  const std::vector<Target> declared = declared_in(set);
  std::map<std::string, int> worn;
  std::vector<Wearer> others;
  for (const auto& [place, wearer] : wearers_in(set, sites)) {
    const Target& installed = wearer.target;
    if (std::ranges::any_of(declared, [&](const Target& it) { return may_be(it, installed, sites); })) {
      ++worn[wearer.newest.label];
    } else {
      others.push_back(wearer);
    }
  }
  Membership membership{.badge = options.name.empty() ? badge_of(set, worn) : short_digest(options.name)};
  for (const Wearer& other : others) {
    if (set.is_whole && other.newest.label == membership.badge)
      membership.departures.push_back(departure_of(other.target));
  }
  return membership;
}

Notice departure_of(const Target& target) {
  const std::string subject = concat(target.namespace_name, '/', target.name);
  return {NoticeCode::release_left,
          concat("The release ", subject, target.kube_context.empty() ? "" : concat(" (", target.kube_context, ')'),
                 " has left the helmfile, and stays installed. To uninstall it, put it back with `installed: false`."),
          subject};
}

}  // namespace chartplan::set
