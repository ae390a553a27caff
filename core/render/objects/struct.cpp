#include "core/render/objects/struct.h"

namespace chartplan::render {
namespace {

std::vector<GoObject::Field> untagged(const std::vector<TaggedField>& fields) {
  std::vector<GoObject::Field> plain;
  plain.reserve(fields.size());
  for (const TaggedField& field : fields) plain.push_back({field.name, field.value});
  return plain;
}

bool is_empty_for_json(const Value& value) {
  switch (value.kind()) {
    case Kind::boolean: return !value.boolean();
    case Kind::string: return value.string().empty();
    case Kind::list: return value.list().empty();
    case Kind::map: return value.map().empty();
    default: return value.is_nil();
  }
}

}  // namespace

TaggedStruct::TaggedStruct(const GoType& type, std::vector<TaggedField> fields)
    : GoObject(type, untagged(fields)), tagged_(std::move(fields)) {}

Value TaggedStruct::to_json() const {
  std::vector<Field> written;
  for (const TaggedField& field : tagged_) {
    if (field.if_empty == TaggedField::IfEmpty::keep || !is_empty_for_json(field.value)) {
      written.push_back({field.json_name, field.value});
    }
  }
  return make_object(type(), std::move(written));
}

}  // namespace chartplan::render
