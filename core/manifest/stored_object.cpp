#include "core/manifest/stored_object.h"

#include "core/manifest/guessed_secrets.h"

namespace chartplan::manifest {

StoredObject::StoredObject(Object object, Value record, std::shared_ptr<const Suspects> suspects)
    : object_(std::move(object)), record_(std::move(record)), suspects_(std::move(suspects)) {}

StoredObject StoredObject::trusting_its_marks(Object object) {
  StoredObject stored(std::move(object), {}, nullptr);
  stored.has_its_marks_ = true;
  return stored;
}

void StoredObject::add_witness(Witness witness) {
  // Of a marked value that has changed or gone, a hash or an earlier text may be anywhere.
  if (suspects_ && suspects_->all) witness.shows_unproven = false;
  witness_ = std::move(witness);
}

Value StoredObject::marked(const Value& next) const {
  if (has_its_marks_) return object_.value;
  if (!guesses_) return with_marks(object_.value, next);
  const Value object = suspects_ ? object_.value : mark_texts_like(object_.value, next, *guesses_);
  return mark_texts(with_marks(object, next), next, *guesses_);
}

Value StoredObject::with_marks(const Value& object, const Value& next) const {
  if (record_.is_nil()) {
    Value cautious = mark_unrecorded(object, next, suspects_.get());
    if (!witness_) return cautious;
    return shown_by_either(cautious, mark_recorded(mark_unwitnessed(object, *witness_), {}, next));
  }
  const Value recorded = mark_recorded(object, record_, next);
  return suspects_ ? mark_unrecorded(recorded, next, suspects_.get()) : recorded;
}

Object StoredObject::marked_object(const Value& next) const {
  Object object = object_;
  object.value = marked(next);
  object.identity = identity_of(object.value);
  // Nothing says where their secrets are.
  object.written = object.written.with_sensitive();
  if (!object.list.is_nil()) object.list = object.list.with_sensitive();
  return object;
}

Value record_secrets(const Objects& objects) {
  std::vector<Value::Entry> records;
  for (const auto* role : {&objects.manifests, &objects.hooks}) {
    for (const Object& object : *role) records.push_back({object.memory_key, record_secrets(object.value)});
  }
  return Value::of_map(std::move(records));
}

StoredObjects as_stored(Objects objects, const Value& records, const std::shared_ptr<const Suspects>& suspects) {
  const auto with_records = [&](std::vector<Object>& role) {
    std::vector<StoredObject> stored;
    stored.reserve(role.size());
    for (Object& object : role) {
      const Value& record = records[object.memory_key];
      stored.emplace_back(std::move(object), record, suspects);
    }
    return stored;
  };
  return {with_records(objects.manifests), with_records(objects.hooks), trusting_their_marks(std::move(objects.crds))};
}

std::vector<StoredObject> trusting_their_marks(std::vector<Object> objects) {
  std::vector<StoredObject> stored;
  for (Object& object : objects) stored.push_back(StoredObject::trusting_its_marks(std::move(object)));
  return stored;
}

}  // namespace chartplan::manifest
