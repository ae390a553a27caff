// A Go struct whose fields have JSON tags.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/value/go_type.h"

namespace chartplan::render {

struct TaggedField {
  enum class IfEmpty : std::uint8_t { omit, keep };

  std::string_view name;  // both are literals
  std::string_view json_name;
  Value value;
  IfEmpty if_empty = IfEmpty::omit;
};

class TaggedStruct : public GoObject {
 public:
  TaggedStruct(const GoType& type, std::vector<TaggedField> fields);

  Value to_json() const override;

 private:
  std::vector<TaggedField> tagged_;
};

}  // namespace chartplan::render
