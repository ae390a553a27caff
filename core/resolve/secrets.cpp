#include "core/resolve/secrets.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "core/chart/guess.h"
#include "core/compare/live.h"
#include "core/manifest/content.h"
#include "core/value/secret_texts.h"

namespace chartplan::resolve {
namespace {

// The server may quote an object that it rejects, with the live fields that the apply leaves in it.
void add_live_secret_texts(const planner::Situation& situation, release::ClusterReads& cluster,
                           const std::vector<plan::DraftChange>& changes, std::set<std::string>& texts) {
  for (const plan::DraftChange& change : changes) {
    reveal_secret_texts(change.before, texts);
    for (const manifest::FieldChange& field : change.fields) reveal_secret_texts(field.before, texts);
    for (const manifest::Drift& drift : change.drift) reveal_secret_texts(drift.field.after, texts);
  }
  for (const auto& revision : situation.history.failed) {
    for (const manifest::StoredObject& object : revision->objects.manifests)
      reveal_secret_texts(object.marked(), texts);
  }
  std::vector<plan::DraftChange> secrets;
  std::ranges::copy_if(changes, std::back_inserter(secrets), [](const plan::DraftChange& change) {
    return manifest::reveal_string(change.identity.kind) == "Secret";
  });
  for (const std::optional<Value>& live : compare::read_live(cluster, secrets)) {
    if (live) reveal_secret_texts(mark_sensitive((*live)["data"]), texts);
  }
}

}  // namespace

std::vector<std::string> reveal_secrets(const planner::Situation& situation, release::ClusterReads& cluster,
                                        const planner::Proposal& proposal) {
  std::set<std::string> texts;
  add_live_secret_texts(situation, cluster, proposal.draft.changes, texts);
  reveal_secret_texts(situation.inputs.values, texts);
  reveal_secret_parts(situation.inputs.values, texts);
  if (situation.inputs.secrecy.guess) chart::reveal_guessed_texts(situation.inputs.values, texts);
  for (const memory::RememberedDraw& draw : proposal.draws) {
    if (!draw.id.is_clock()) reveal_secret_texts(mark_sensitive(draw.value), texts);
  }
  for (const plan::DraftChange& change : proposal.draft.changes) reveal_secret_texts(change.after, texts);
  for (const plan::DraftHook& hook : proposal.draft.hooks) {
    reveal_secret_texts(hook.change.after.is_nil() ? hook.change.before : hook.change.after, texts);
  }
  return {texts.begin(), texts.end()};
}

}  // namespace chartplan::resolve
