// An install, an upgrade or a rollback, as the objects that Helm writes, in its order.
#pragma once

#include <vector>

#include "core/base/assistant.h"
#include "core/check/run.h"
#include "core/outcome/writes.h"
#include "core/plan/plan.h"
#include "core/value/marks.h"

namespace chartplan::check {

struct Step {
  plan::DraftChange* change;
  const manifest::Object* object;
  outcome::Target target;     // its secrets are revealed
  bool is_live_read = false;  // otherwise `target.live` is only what the old manifest would have made
  bool comes_last = false;    // a hook that runs once the objects are written, and those that leave are deleted

  // Real, so not to be shown. What is not known of it is empty.
  manifest::ObjectKey known_key() const;

  bool is_hook() const { return target.role == outcome::Role::hook; }

  // Whether it makes a difference to the cluster, as far as the manifests and their drift tell.
  bool changes_something() const {
    return is_hook() || target.live.is_nil() || change->ignored || change->action != plan::Action::none;
  }
};

// As reveal(), but with no copy of an object that has no secret.
inline Value revealed(const Value& object) { return has_secrets(object) ? reveal(object) : object; }

// How Helm will write. Conflicts are not forced.
outcome::Run helm_run(const Run& run, const plan::Draft& draft);

// The crds/ that are applied, the hooks that run first, the objects, and the hooks that run last. They point into the
// draft.
std::vector<Step> steps_of(const Run& run, const outcome::Run& helm, plan::Draft& draft);

// Only the objects that have drift to undo.
std::vector<Step> steps_that_undo_drift(const Run& run, const outcome::Run& helm, plan::Draft& draft);

// Calls `task` with the index of each step, as share_tasks() does.
inline void share_steps(const std::vector<Step>& steps, Assistant::Task task) {
  constexpr std::size_t bytes_like_a_step = 3000;
  share_tasks(steps.size(), steps.size() * bytes_like_a_step, std::move(task));
}

}  // namespace chartplan::check
