// The checks that find risks, one family in each file, and the words that they share.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/notice.h"
#include "core/risk/transition.h"

namespace chartplan::risk {

void note_deletions(Transitions all, Notices& risks);
void note_regenerated_secrets(std::span<const plan::Generated> generated, Transitions all, Notices& risks);
void note_exposure(Transitions all, Notices& risks);
void note_permissions(Transitions all, Notices& risks);
void note_privileges(const Transition& object, Notices& risks);
void note_rename(const Transition& object, Notices& risks);
void note_disruption(const Transition& object, Notices& risks);
void note_image_versions(const Transition& object, Notices& risks);

// Links each object that leaves to the new one that takes its place, if there is one.
void pair_renames(std::span<Transition> all);

// What is said of an object where that is certain, and where an unknown or a secret decides.
struct Verb {
  std::string_view does;
  std::string_view may;
};

// "Deployment apps/web restarts its pods.", with `rest` after the verb.
Notice risk_of(NoticeCode code, const Transition& object, const manifest::Path& field, bool is_certain, Verb verb,
               std::string_view rest = {});

}  // namespace chartplan::risk
