// To Helm, an object with a new name is another object: it creates that, and deletes the old one.
#include <algorithm>
#include <map>

#include "core/base/strings.h"
#include "core/risk/checks.h"

namespace chartplan::risk {
namespace {

// Each gives "" if it can tell nothing.
std::string by_name(const Transition& object) { return display(object.change->identity.name); }
std::string by_template(const Transition& object) { return object.change->source; }
std::string by_content(const Transition& object) {
  const Field& side = object.leaves() ? object.was : object.will_be;
  return concat(side["spec"].text(), side["data"].text(), side["rules"].text());
}

// Where more objects go than come, or fewer, nothing says which is which.
void pair_alike(std::span<Transition> all, std::string (*likeness_of)(const Transition&)) {
  struct Candidates {
    std::vector<Transition*> leaving;
    std::vector<Transition*> arriving;
  };
  std::map<std::string, Candidates> alike;
  for (Transition& object : all) {
    const bool is_arriving = object.is_new() && object.change->before.is_nil() && object.predecessor == nullptr;
    if (!is_arriving && !(object.leaves() && object.successor == nullptr)) continue;
    const std::string likeness = likeness_of(object);
    if (likeness.empty()) continue;
    Candidates& found =
        alike[concat(object.hook != nullptr ? "hook " : "", object.group, ' ', object.kind, ' ', likeness)];
    (is_arriving ? found.arriving : found.leaving).push_back(&object);
  }
  for (const auto& [likeness, found] : alike) {
    if (found.leaving.size() != found.arriving.size()) continue;
    for (std::size_t i = 0; i < found.leaving.size(); ++i) {
      found.leaving[i]->successor = found.arriving[i];
      found.arriving[i]->predecessor = found.leaving[i];
    }
  }
}

}  // namespace

void pair_renames(std::span<Transition> all) {
  if (std::ranges::none_of(all, &Transition::leaves)) return;
  for (const auto likeness_of : {by_name, by_content, by_template}) pair_alike(all, likeness_of);
}

void note_rename(const Transition& object, Notices& risks) {
  if (object.is("batch", "Job")) return;  // a new name is the way to run one again
  const manifest::Path name{{.key = "metadata"}, {.key = "name"}};
  const std::string_view consequence =
      object.is("apps", "StatefulSet") && !object.was["spec"]["volumeClaimTemplates"].items().empty()
          ? ", with new volumes"
          : "";
  if (object.change->action == plan::Action::replace) {
    risks.push_back(risk_of(NoticeCode::renamed, object, name, false, {.may = "may replace "},
                            concat(object.was["metadata"]["name"].text(), consequence)));
  } else if (const Transition* next = object.successor) {
    const plan::Identity& to = next->change->identity;
    const std::string place = display(to.namespace_);
    const bool moves = place != display(object.change->identity.namespace_);
    risks.push_back(
        risk_of(NoticeCode::renamed, object, name, next->is_certain, {"is", "may be"},
                concat(" deleted, and created as ", moves ? place + '/' : "", display(to.name), consequence)));
  }
}

}  // namespace chartplan::risk
