// A value that is safe to show and to store, by its type.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/value/marks.h"
#include "core/value/value.h"

namespace chartplan {

// A run of a string that is hidden in part.
struct Piece {
  enum class Kind : std::uint8_t { text, unknown, sensitive };

  Kind kind = Kind::text;
  std::string text = {};  // empty unless that is its kind
};

// All that may be told of a marked field.
struct HiddenField {
  Marks marks;
  std::vector<Source> waits_for;
  std::vector<Piece> pieces;  // none if it is hidden as a whole
};
using HiddenFields = std::map<std::string, HiddenField>;  // by pointer

// It keeps its marks, so display() and sources_of() work on it. But nothing is left from which a secret could be
// learnt, not even by reveal(), so never compare two of them to learn whether something changed.
//
// Every way to make one redacts. It can be passed wherever a Value is wanted, and no Value can be assigned to it.
class Redacted : public Value {
 public:
  Redacted() = default;  // nil
  explicit Redacted(const Value& value);

  // As data with no marks, from which the second constructor makes it again. In plain(), a field that is hidden as a
  // whole is null, and a string that is hidden in part is as display() gives it.
  Redacted(const Value& plain, const HiddenFields& hidden);
  Value plain() const;
  HiddenFields hidden_fields() const;
};

inline Redacted redact(const Value& value) { return Redacted(value); }

// Each name once, without what tells the draws of one name apart. They must be sorted.
std::vector<Source> redact(std::vector<Source> sources);

}  // namespace chartplan
