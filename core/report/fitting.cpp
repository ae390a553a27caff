#include "core/report/fitting.h"

#include <algorithm>
#include <tuple>

namespace chartplan::report {

Passages::Id Passages::add_frame(Id parent, std::string opening, std::string closing) {
  passages_.push_back({parent, true, Weight::verdict, std::move(opening), std::move(closing)});
  return passages_.size() - 1;
}

void Passages::add(Id parent, Weight weight, std::string text, std::string brief) {
  passages_.push_back({parent, false, weight, std::move(text), std::move(brief)});
}

// The form of each passage, or null.
std::vector<const std::string*> Passages::choose(std::size_t bytes) const {
  struct Claim {
    Weight weight;
    std::size_t size;  // 0 for a brief form, since those go in the order of the text
    Id id;
    const std::string* form;
  };
  std::vector<Claim> claims;
  for (Id id = 0; id < passages_.size(); ++id) {
    const Passage& passage = passages_[id];
    if (passage.is_frame) continue;
    const bool has_brief = !passage.other.empty() && passage.other.size() < passage.text.size();
    if (has_brief) claims.push_back({passage.weight, 0, id, &passage.other});
    claims.push_back({passage.weight, has_brief ? passage.text.size() : 0, id, &passage.text});
  }
  std::ranges::sort(claims, {}, [](const Claim& claim) { return std::tie(claim.weight, claim.size, claim.id); });

  std::vector<const std::string*> forms(passages_.size());
  for (const Claim& claim : claims) {
    std::size_t cost = claim.form->size() - (forms[claim.id] != nullptr ? forms[claim.id]->size() : 0);
    for (Id frame = passages_[claim.id].parent; frame != top && forms[frame] == nullptr;
         frame = passages_[frame].parent) {
      cost += passages_[frame].text.size() + passages_[frame].other.size();
    }
    if (cost > bytes) continue;
    bytes -= cost;
    forms[claim.id] = claim.form;
    for (Id frame = passages_[claim.id].parent; frame != top; frame = passages_[frame].parent) {
      forms[frame] = &passages_[frame].text;
    }
  }
  return forms;
}

Passages::Fitted Passages::within(std::size_t bytes) const {
  const std::vector<const std::string*> forms = choose(bytes);
  Fitted fitted;
  std::vector<Id> open;
  const auto close_up_to = [&](Id frame) {
    for (; !open.empty() && open.back() != frame; open.pop_back()) fitted.text += passages_[open.back()].other;
  };
  for (Id id = 0; id < passages_.size(); ++id) {
    const Passage& passage = passages_[id];
    if (forms[id] == nullptr) {
      fitted.left_out += passage.is_frame ? 0 : 1;
      continue;
    }
    close_up_to(passage.parent);
    fitted.text += *forms[id];
    fitted.shortened += forms[id] == &passage.text ? 0 : 1;
    if (passage.is_frame) open.push_back(id);
  }
  close_up_to(top);
  return fitted;
}

}  // namespace chartplan::report
