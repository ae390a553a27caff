// Go's len and index.
#include "core/base/strings.h"
#include "core/functions/cast.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

bool has_bytes(const Value& value) { return value.is_string() || value.kind() == Kind::bytes; }

std::int64_t length(const Value& value) {
  if (has_bytes(value)) return std::ssize(value.string());
  if (value.is_list()) return std::ssize(value.list());
  if (value.is_map()) return std::ssize(value.map());
  fail(value.is_nil() ? "len of nil pointer" : concat("len of type ", type_name(value)));
}

std::size_t position_in(const Value& sequence, const Value& index) {
  if (index.is_nil()) fail("cannot index slice/array with nil");
  if (!index.is_int()) fail(concat("cannot index slice/array with type ", type_name(index)));
  if (index.integer() < 0 || index.integer() >= length(sequence)) fail(concat("index out of range: ", index.integer()));
  return static_cast<std::size_t>(index.integer());
}

Value entry_or_zero(const Map& map, const Value& key) {
  if (key.is_nil()) fail("value is nil; should be of type string");
  if (!key.is_string()) fail(concat("value has type ", type_name(key), "; should be string"));
  if (const Value* found = map.find(key.string())) return *found;
  const Kind element = map.type() != nullptr ? map.type()->element : Kind::nil;
  if (element == Kind::bytes) return Value::of_bytes("");
  return element == Kind::string ? Value("") : Value();
}

Value element_of(const Value& collection, const Value& index) {
  if (collection.is_map()) return entry_or_zero(collection.map(), index);
  if (collection.is_list()) return collection.list()[position_in(collection, index)];
  if (has_bytes(collection)) return byte_value(collection.string()[position_in(collection, index)]);
  fail(collection.is_nil() ? "index of nil pointer" : concat("can't index item of type ", type_name(collection)));
}

Value index_into(const Value& collection, Rest<> indexes) {
  if (collection.is_nil()) fail("index of untyped nil");
  Value item = collection;
  for (const Value& index : indexes) item = element_of(item, index);
  return item;
}

}  // namespace

void define_indexing(FunctionTable& table) {
  define<length>(table, "len");
  define<index_into>(table, "index");
}

}  // namespace chartplan::functions
