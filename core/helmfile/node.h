// A helmfile's own fields, decoded as strictly as helmfile decodes them, and merged by its rules.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/helmfile/passage.h"
#include "core/value/value.h"

namespace chartplan::helmfile {

// What a field may hold. types.h has those of a helmfile.
struct Type {
  enum class Form : std::uint8_t {
    text,
    flag,
    number,
    anything,  // kept as it was written
    list,
    table,  // a map with any keys
    record,
  };
  struct Field {
    std::string_view name;
    const Type* type;
  };

  Form form;
  bool is_pointer = false;             // in helmfile's source: see merge()
  const Type* item = nullptr;          // of a list or a table
  std::span<const Field> fields = {};  // of a record
  bool has_short_form = false;         // one item stands for a list, and a text for a record's first field
};

// A field, or an item, with its place. What is absent or null is a node that is not set.
class Node {
 public:
  using Fields = std::map<std::string, Node, std::less<>>;
  enum class Lists : std::uint8_t { replace, append };

  Node() = default;
  // Throws for an unknown field, and for a value of another type.
  Node(const Value& written, const Type& type, Place place);

  bool is_set() const { return type_ != nullptr; }
  const Place& place() const { return place_; }
  [[noreturn]] void refuse(std::string problem) const { place_.refuse(std::move(problem)); }

  const Node& operator[](std::string_view name) const;
  const Fields& fields() const { return fields_; }
  const std::vector<Node>& items() const { return items_; }

  // With its marks. That of a text which is not set is nil.
  const Value& value() const;
  // These throw unless it is known. A text, which plans and errors show, must be public too.
  std::string text() const;
  std::vector<std::string> texts() const;
  std::optional<bool> flag() const;
  std::optional<std::int64_t> number() const;
  bool is_on() const { return flag().value_or(false); }

  Node with_value(Value value) const;
  Node with_items(std::vector<Node> items) const;
  void set(std::string_view name, Node node);
  void erase(std::string_view name);

  // As helmfile's mergo does. What is empty or false never wins over what is set, and an entry of a table is replaced
  // whole. Copies of a node share the scalars that are pointers, so a merge into one copy shows in the others.
  void merge(const Node& later, Lists lists);
  // A copy whose own fields share nothing.
  Node detached() const;

 private:
  void decode_scalar(const Value& written);
  void decode_list(const Value& written);
  void decode_fields(const Value& written);
  const Value& known_value() const;

  const Type* type_ = nullptr;
  Place place_;
  std::shared_ptr<Value> value_;
  std::vector<Node> items_;
  Fields fields_;
};

}  // namespace chartplan::helmfile
