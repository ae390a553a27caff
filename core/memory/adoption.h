// Recovers the generated values of a revision that does not remember them, as one of plain Helm does not, from what it
// deployed.
#pragma once

#include <optional>
#include <span>

#include "core/memory/fields.h"
#include "core/memory/probes.h"
#include "core/memory/purpose.h"
#include "core/render/draws.h"

namespace chartplan::memory {

class Adoption {
 public:
  Adoption() = default;  // that recovers nothing

  // It renders the chart once, with probes for the draws that `known` does not replay. `calls` are those to recover.
  // `given` holds the deployed revision's values: what is in them was not generated.
  Adoption(std::span<const Call* const> calls, const Fields& deployed, const Value& given, render::Draws known,
           const Explore& explore);

  // The value, which may be lost in whole or in part, if the call can have given it.
  std::optional<Value> value_for(const render::DrawId& id, const render::DrawCall& call) const;

 private:
  ByPosition<Value> found_;
};

}  // namespace chartplan::memory
