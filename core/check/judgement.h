// How each of Helm's writes will end: the API server says where it can be asked, and the model of it elsewhere.
#pragma once

#include <optional>
#include <vector>

#include "core/check/admission.h"
#include "core/check/steps.h"
#include "core/release/write.h"

namespace chartplan::check {

struct Judgement {
  plan::Judge judge = plan::Judge::nothing;
  // The conflicts are forced in it, if Helm can force them. It is the model's or the server's, and never NotAllowed.
  release::Verdict verdict = release::Undecided{};
  std::vector<release::FieldConflict> conflicts;
  // Why the server did not judge, if it was to be asked.
  std::optional<release::Verdict> instead_of_server;

  // Null unless the write is known to succeed.
  const Value* object_afterwards() const {
    const auto* accepted = std::get_if<release::Accepted>(&verdict);
    return accepted != nullptr ? &accepted->object : nullptr;
  }
};

Judgement judge_by_model(const Run& run, const outcome::Run& helm, const Step& step);

// One for each step.
std::vector<Judgement> judge(const Run& run, const outcome::Run& helm, const std::vector<Step>& steps,
                             Admission& admission);

}  // namespace chartplan::check
