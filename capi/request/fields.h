// Reading a request strictly. Whatever is wrong is thrown as `invalid_request` with the field's path, and never with
// its value. A field that is absent or null reads as the schema's default.
//
// Readers are held to the schema in both directions. To ask for a field that it lacks, to read one as another type or
// with other choices, or to leave one unread, is the error `internal` for every request of that kind.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "capi/request/schema.h"
#include "core/value/value.h"

namespace chartplan::capi {

class Field {
 public:
  Field(Value value, std::string path, const schema::Property& property)
      : value_(std::move(value)), path_(std::move(path)), property_(property) {}

  const Value& value() const { return value_; }
  const std::string& path() const { return path_; }
  bool is_set() const { return !value_.is_nil(); }

  [[noreturn]] void refuse(std::string problem) const;
  const Field& required() const;

  bool boolean() const;
  std::size_t whole_number() const;  // 0 if it is absent and has no default
  std::string bytes() const;         // a string that may hold NULs
  // With no NUL, which would cut it short as a path, a header or an argument.
  std::string string() const;
  std::vector<std::string> strings() const;
  std::vector<Field> items() const;
  std::vector<std::pair<std::string, std::string>> string_pairs() const;  // of an object

  // The meaning of the name that the field holds. The choices are the schema's, in its order.
  template <typename Meaning>
  Meaning choice(std::initializer_list<std::pair<std::string_view, Meaning>> choices) const {
    std::vector<std::string_view> names;
    for (const auto& choice : choices) names.push_back(choice.first);
    return choices.begin()[index_among(names)].second;
  }

 private:
  friend class Fields;

  void expect(schema::Type type) const;
  std::size_t index_among(const std::vector<std::string_view>& names) const;

  Value value_;
  std::string path_;
  schema::Property property_;
};

// The fields of one object. It remembers which were asked for.
class Fields {
 public:
  explicit Fields(Field object);

  // The argument of that name, with its `format_version` checked.
  static Fields of_request(const char* json, std::string_view name, const schema::Object& request);
  static Fields of_optional_request(const char* json, std::string_view name, const schema::Object& request);

  const Field& object() const { return object_; }
  Field operator[](std::string_view name);

  // Call it once all is read, and before acting on any of it.
  void refuse_others() const;
  // Instead of that, after a field that goes with none of the rest.
  void refuse_unread() const;

 private:
  const schema::Object& definition() const { return *object_.property_.members; }
  bool was_read(std::string_view name) const;
  std::string path_of(std::string_view name) const;

  Field object_;
  bool is_request_ = false;
  std::vector<std::string_view> read_;
};

// What read() makes of each object of a list.
template <typename Read>
auto read_each(const Field& list, const Read& read) {
  std::vector<std::invoke_result_t<Read, Fields&>> results;
  for (const Field& item : list.items()) {
    Fields fields(item.required());
    results.push_back(read(fields));
    fields.refuse_others();
  }
  return results;
}

}  // namespace chartplan::capi
