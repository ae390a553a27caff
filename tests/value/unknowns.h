// Short ways to write unknowns, and texts that hold them.
#pragma once

#include <initializer_list>
#include <string>

#include "core/value/text.h"

namespace chartplan::testing {

inline Value input(std::string name, UnknownType type = UnknownType::string) {
  return make_unknown({Source::Kind::input, std::move(name)}, type);
}

inline Value joined(std::initializer_list<Value> strings) {
  StringBuilder text;
  for (const Value& string : strings) text.append_string(string);
  return text.finish();
}

}  // namespace chartplan::testing
