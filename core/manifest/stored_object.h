// An object that was applied earlier. It was read from text, which does not say what in it is secret, so its content
// can be had only with the marks put back, or by asking to reveal it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/manifest/object.h"
#include "core/manifest/old_secrets.h"
#include "core/manifest/witness.h"
#include "core/value/secret_search.h"

namespace chartplan::manifest {

class StoredObject {
 public:
  // The object is canonical and has no holes. `record` is what record_secrets() gave for it, or nil if nothing says.
  // `suspects` is set if a value that went into it has been marked sensitive since.
  StoredObject(Object object, Value record, std::shared_ptr<const Suspects> suspects);

  // For one that was applied before these were taken for secrets.
  void mark_guesses(std::shared_ptr<const SecretSearch> guesses) { guesses_ = std::move(guesses); }

  // For one that has no secrets but those that are marked, as a file of crds/ has.
  static StoredObject trusting_its_marks(Object object);

  // For one with no record: marked() then also shows what the witness lets show.
  void add_witness(Witness witness);

  const std::string& source() const { return object_.source; }
  const ObjectKey& key() const { return object_.key.value(); }
  bool may_become(const Identity& next) const { return may_be_same(object_.identity, next); }

  // `next` is the object's new side, or nil.
  Value marked(const Value& next = {}) const;
  Object marked_object(const Value& next = {}) const;

  // For comparing, and never for showing.
  const Value& reveal() const { return object_.value; }
  const Value& reveal_written() const { return object_.written; }
  const Value& reveal_head() const { return object_.head(); }

 private:
  Value with_marks(const Value& object, const Value& next) const;

  Object object_;
  Value record_;
  std::shared_ptr<const Suspects> suspects_;
  std::optional<Witness> witness_;
  std::shared_ptr<const SecretSearch> guesses_;
  bool has_its_marks_ = false;
};
using StoredObjects = ByRole<StoredObject>;

// Where the secrets of these objects are, as plain data for a release's memory.
Value record_secrets(const Objects& objects);

// `records` is what that gave, or nil.
StoredObjects as_stored(Objects objects, const Value& records, const std::shared_ptr<const Suspects>& suspects);

std::vector<StoredObject> trusting_their_marks(std::vector<Object> objects);

}  // namespace chartplan::manifest
