#include "core/installed/late_guesses.h"

#include <memory>
#include <set>
#include <string>

#include "core/chart/guess.h"
#include "core/value/pointer.h"
#include "core/value/secret_search.h"

namespace chartplan::installed {
namespace {

void mark_copies(manifest::StoredObjects& objects, const std::set<std::string>& texts) {
  if (texts.empty()) return;
  const auto search = std::make_shared<const SecretSearch>(texts);
  for (auto* role : {&objects.manifests, &objects.hooks}) {
    for (manifest::StoredObject& object : *role) object.mark_guesses(search);
  }
}

}  // namespace

void mark_guesses(Revision& revision, const render::Inputs& inputs) {
  if (!inputs.secrecy.guess || (revision.memory && revision.memory->has_guessed_secrets)) return;
  Pointers known;
  if (revision.memory) known.insert(revision.memory->sensitive_values.begin(), revision.memory->sensitive_values.end());
  std::set<std::string> texts;
  chart::reveal_guessed_texts(mark_sensitive_at(revision.values, known), texts);
  mark_copies(revision.objects, texts);
}

void mark_guesses_in_manifests(Revision& revision, const render::Inputs& inputs) {
  if (!inputs.secrecy.guess) return;
  std::set<std::string> texts;
  chart::reveal_guessed_texts(inputs.values, texts);
  for (const auto* role : {&revision.objects.manifests, &revision.objects.hooks}) {
    for (const manifest::StoredObject& object : *role) chart::reveal_guessed_texts(object.reveal(), texts);
  }
  mark_copies(revision.objects, texts);
}

}  // namespace chartplan::installed
