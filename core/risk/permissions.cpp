// RBAC. What counts is what each subject may do in the end, through all the release's bindings and roles, so rules can
// move between roles and roles can be renamed with no risk.
#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/risk/grants.h"

namespace chartplan::risk {
namespace {

constexpr std::string_view rbac = "rbac.authorization.k8s.io";

using Side = Field Transition::*;

// Someone has a role, in one namespace or in all.
struct Award {
  std::string holder;
  Extent scope;
  Field reference;                      // the binding's `roleRef`
  const Transition* role = nullptr;     // null unless it is the release's
  const Transition* binding = nullptr;  // null where the role reaches its holder by itself
  bool is_holder_hidden = false;

  bool may_widen() const {
    const auto touches = [](const Transition* object, const char* field) {
      return object != nullptr && object->touches({{.key = field}});
    };
    return touches(role, "rules") || touches(role, "aggregationRule") || touches(binding, "subjects") ||
           touches(binding, "roleRef") || (binding == nullptr && touches(role, "metadata"));
  }
};

// ---- What a role allows. The extents are the scope, the sort of right, its object, and last the verb. ----

// What a rule's verbs apply to. The last extent of each is left for the verb.
Grants objects_of(const Field& rule, const Extent& scope) {
  std::vector<Field> names = rule["resourceNames"].items();
  if (names.empty()) names.emplace_back();
  const std::vector<Field> resources = rule["resources"].items();
  Grants objects;
  for (const Field& url : rule["nonResourceURLs"].items())
    objects.push_back({{scope, just("url"), pattern_in(url), {}, {}, {}}, url.text(), {}, rule.is_hidden()});
  for (const Field& group : rule["apiGroups"].items()) {
    for (const Field& resource : resources) {
      spend_steps(names.size() * steps_per_grant);
      const bool is_any = resource.is("*");
      for (const Field& name : names) {
        std::string label = is_any ? "everything" : resource.text();
        if (is_any && !group.is("*")) append(label, " in ", group.is("") ? "the core group" : group.text());
        if (!name.is_absent()) append(label, ' ', name.text());
        objects.push_back({{scope,
                            just("resource"),
                            pattern_in(group),
                            is_any ? Extent() : just(resource),
                            name.is_absent() ? Extent() : just(name),
                            {}},
                           std::move(label),
                           {},
                           rule.is_hidden()});
      }
    }
  }
  return objects;
}

// Rights are many, so they leave their place to the field that gives them.
using Visit = std::function<void(const Grant& right, const Field& source)>;

void visit_rule(const Field& rule, const Extent& scope, const Visit& visit) {
  Grants objects = objects_of(rule, scope);
  for (const Field& verb : rule["verbs"].items()) {
    spend_steps(objects.size() * steps_per_grant);
    const Extent extent = pattern_in(verb);
    for (Grant& object : objects) {
      object.extents.back() = extent;
      visit(object, rule);
    }
  }
}

// Of a role that is not the release's, only the name is known. Each of Kubernetes' own four holds the next.
Grant right_to_role(const Award& award) {
  const Field name = award.reference["name"];
  const std::string kind = award.reference["kind"].text();
  Grant right{{award.scope}, concat("the ", kind, ' ', name.text())};
  if (name.is_hidden()) {
    right.is_doubtful = true;
  } else if (kind != "ClusterRole" || !name.is("cluster-admin")) {
    constexpr std::string_view nested = "admin edit view ";
    const bool is_nested = kind == "ClusterRole" && (name.is("admin") || name.is("edit") || name.is("view"));
    right.extents.push_back(is_nested
                                ? Extent{std::string(nested.substr(0, nested.find(' ', nested.find(name.text())) + 1))}
                                : just(right.label));
  }
  return right;
}

void each_right(const Award& award, Side side, const Visit& visit) {
  if (award.role == nullptr) return visit(right_to_role(award), award.reference);
  const Field& role = award.role->*side;
  for (const Field& rule : role["rules"].items()) visit_rule(rule, award.scope, visit);
  for (const Field& selector : role["aggregationRule"]["clusterRoleSelectors"].items())
    visit({{award.scope, just("aggregate"), just(selector)}, "the roles that it aggregates"}, selector);
}

// ---- Who has which role ----

Field namespace_of(const Transition& object) { return Field(object.change->identity.namespace_); }

std::string role_key(std::string_view kind, const Field& name_space, const Field& name) {
  return concat(kind, ' ', kind == "Role" ? name_space.text() : "", '/', name.text());
}

void add_bound(const Transition& binding, Side side, const std::map<std::string, const Transition*>& roles,
               std::vector<Award>& awards) {
  const Field reference = (binding.*side)["roleRef"];
  const auto role = roles.find(role_key(reference["kind"].text(), namespace_of(binding), reference["name"]));
  for (const Field& subject : (binding.*side)["subjects"].items()) {
    const bool is_account = subject["kind"].is("ServiceAccount");
    const Field name_space = is_account ? subject["namespace"].or_else(namespace_of(binding)) : Field();
    awards.push_back(
        {.holder = concat(is_account ? name_space.text() + '/' : subject["kind"].text() + ' ', subject["name"].text()),
         .scope = binding.kind == "RoleBinding" ? just(namespace_of(binding)) : Extent(),
         .reference = reference,
         .role = role != roles.end() ? role->second : nullptr,
         .binding = &binding,
         .is_holder_hidden = subject["kind"].is_hidden() || subject["name"].is_hidden() || name_space.is_hidden()});
  }
}

void add_aggregated(const Transition& role, Side side, std::vector<Award>& awards) {
  const Field labels = (role.*side)["metadata"]["labels"];
  if (!manifest::is_public_map(labels.value())) return;
  for (const auto& [key, value] : labels.value().map()) {
    std::string_view target = key.string();
    if (take_prefix(target, rbac) && take_prefix(target, "/aggregate-to-") && Field(value).may_be("true")) {
      awards.push_back({.holder = concat("the role ", target), .role = &role});
    }
  }
}

std::vector<Award> awards_in(Transitions all, Side side) {
  std::map<std::string, const Transition*> roles;
  std::vector<Award> awards;
  for (const Transition& object : all) {
    if ((!object.is(rbac, "Role") && !object.is(rbac, "ClusterRole")) || (object.*side).is_absent()) continue;
    roles.emplace(role_key(object.kind, namespace_of(object), (object.*side)["metadata"]["name"]), &object);
    add_aggregated(object, side, awards);
  }
  for (const Transition& object : all) {
    if (object.is(rbac, "RoleBinding") || object.is(rbac, "ClusterRoleBinding")) add_bound(object, side, roles, awards);
  }
  return awards;
}

// ---- The comparison ----

// What the holder of an award had, or may have had. Many awards ask the same, so each answer is worked out once.
class RightsBefore {
 public:
  explicit RightsBefore(std::vector<Award> awards) : awards_(std::move(awards)) {
    for (const Award& award : awards_) {
      all_.awards.push_back(&award);
      if (award.is_holder_hidden) hidden_.awards.push_back(&award);
      by_holder_[award.holder].awards.push_back(&award);
      by_binding_[award.binding].awards.push_back(&award);
    }
  }

  Coverage of(const Award& next) {
    // Two hidden names look alike, so only the lack of an edit shows them to be the same.
    const bool may_be_another = next.is_holder_hidden && next.binding->touches({{.key = "subjects"}});
    Coverage had;
    for (const Grant& right : (may_be_another ? all_ : hidden_).rights()) had.add(right.extents, Cover::maybe);
    if (may_be_another) return had;
    for (const Grant& right : by_holder_[next.holder].rights()) had.add(right);
    if (!next.is_holder_hidden) return had;
    for (const Grant& right : by_binding_[next.binding].rights()) had.add(right);
    return had;
  }

 private:
  struct Group {
    std::vector<const Award*> awards;  // whose rights are not among the distinct ones yet
    Grants distinct;

    const Grants& rights() {
      std::set<std::pair<std::vector<Extent>, bool>> seen;
      for (const Award* award : std::exchange(awards, {})) {
        each_right(*award, &Transition::was, [&](const Grant& right, const Field&) {
          if (seen.emplace(right.extents, right.is_doubtful).second) distinct.push_back(right);
        });
      }
      return distinct;
    }
  };

  std::vector<Award> awards_;
  Group all_;
  Group hidden_;
  std::map<std::string, Group> by_holder_;
  std::map<const Transition*, Group> by_binding_;
};

// Rights that lead to more rights come first.
bool is_grave(std::string_view label) {
  constexpr std::array<std::string_view, 7> words{"everything", "secrets", "role",  "Role",
                                                  "pods/exec",  "/proxy",  "/token"};
  return std::ranges::any_of(words, [&](std::string_view word) { return contains(label, word); });
}

// New rights, in words.
class Gained {
 public:
  bool empty() const { return labels_.empty(); }

  void add(const Grant& right) {
    constexpr std::size_t extents_of_a_rule = 6;
    const auto [entry, is_first] = verbs_.try_emplace(right.label);
    if (is_first) labels_.push_back(right.label);
    if (right.extents.size() != extents_of_a_rule) return;
    const std::string_view verb = trim_space(right.extents.back().prefix);
    entry->second.emplace_back(verb.empty() ? "all verbs" : verb);
  }

  // "secrets (delete, get)", with the verbs that write first.
  std::vector<std::string> summed_up() && {
    std::ranges::stable_partition(labels_, is_grave);
    for (std::string& label : labels_) {
      std::vector<std::string>& its = verbs_[label];
      std::ranges::stable_partition(its,
                                    [](std::string_view it) { return it != "get" && it != "list" && it != "watch"; });
      if (!its.empty()) append(label, " (", some_of(its), ')');
    }
    return std::move(labels_);
  }

 private:
  std::vector<std::string> labels_;
  std::unordered_map<std::string, std::vector<std::string>> verbs_;
};

struct Widening {
  struct Part {
    Gained rights;
    manifest::Path place;  // of the first
  };

  std::vector<std::string> holders;
  Part surely;
  Part perhaps;

  // The rights point at their rules, unless there is a `place`.
  void add(const Award& award, const Coverage& had, bool is_certain, const std::optional<manifest::Path>& place) {
    bool has_gained = false;
    each_right(award, &Transition::will_be, [&](const Grant& right, const Field& source) {
      const Cover cover = had.cover_of(right.extents);
      if (cover == Cover::yes) return;
      has_gained = true;
      const bool is_sure = is_certain && !right.is_doubtful && cover == Cover::no;
      Part& part = is_sure ? surely : perhaps;
      if (part.rights.empty()) part.place = place ? *place : source.path();
      part.rights.add(right);
    });
    if (has_gained) holders.push_back(award.holder);
  }
};

manifest::Path place_in_binding(const Award& award) {
  const manifest::Path subjects{{.key = "subjects"}};
  return award.binding->touches(subjects) ? subjects : award.reference.path();
}

}  // namespace

void note_permissions(Transitions all, Notices& risks) {
  RightsBefore before(awards_in(all, &Transition::was));
  std::map<const Transition*, Widening> widenings;  // in the order of `all`
  std::set<const Transition*> awarded;
  for (const Award& award : awards_in(all, &Transition::will_be)) {
    awarded.insert(award.role);
    if (!award.may_widen()) continue;
    const bool is_the_roles_doing =
        award.binding == nullptr || (award.role != nullptr && award.role->touches({{.key = "rules"}}));
    // Hidden names look alike, so such a reference may be to another role.
    const bool is_certain = !award.reference["name"].is_hidden() && (award.role == nullptr || award.role->is_certain) &&
                            (award.binding == nullptr || award.binding->is_certain);
    if (is_the_roles_doing) {
      widenings[award.role].add(award, before.of(award), is_certain, std::nullopt);
    } else {
      widenings[award.binding].add(award, before.of(award), is_certain, place_in_binding(award));
    }
  }
  // Bindings outside the release may refer to a role that is there already.
  for (const Transition& role : all) {
    if (role.group != rbac || !role.stays() || awarded.contains(&role) || !role.touches({{.key = "rules"}})) continue;
    const Award award{.holder = "whoever has it", .role = &role};
    Coverage had;
    each_right(award, &Transition::was, [&](const Grant& right, const Field&) { had.add(right); });
    widenings[&role].add(award, had, /*is_certain=*/true, std::nullopt);
  }

  for (auto& [object, widening] : widenings) {
    if (widening.holders.empty()) continue;
    const bool is_certain = !widening.surely.rights.empty();
    auto& [gained, place] = is_certain ? widening.surely : widening.perhaps;
    risks.push_back(
        risk_of(NoticeCode::rbac_widened, *object, place, is_certain, {"gives ", "may give "},
                concat(some_of(widening.holders, 1), " new rights: ", some_of(std::move(gained).summed_up(), 2))));
  }
}

}  // namespace chartplan::risk
