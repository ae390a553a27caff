// What a comparison is told besides the new objects: what is installed, and how Helm will be run.
#pragma once

#include "core/installed/history.h"
#include "core/manifest/ignore.h"
#include "core/render/inputs.h"

namespace chartplan::compare {

struct Terms {
  const render::Release& release;
  const installed::History& history;
  const manifest::IgnoreRules& ignore;
  bool is_uninstall = false;
  bool deletes_only_its_own = false;  // in an uninstall
  bool server_side = false;
  bool take_ownership = false;
};

}  // namespace chartplan::compare
