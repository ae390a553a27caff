#include "core/value/rewrite.h"

namespace chartplan {

bool is_same_handle(const Value& a, const Value& b) {
  if (a.kind() != b.kind() || a.is_sensitive() != b.is_sensitive()) return false;
  if (a.is_sensitive()) return is_same_handle(a.revealed().value(), b.revealed().value());
  switch (a.kind()) {
    case Kind::list: return &a.list() == &b.list();
    case Kind::map: return &a.map() == &b.map();
    case Kind::unknown: return &a.hole() == &b.hole();
    case Kind::marked: return &a.marked() == &b.marked();
    default: return identical(a, b);
  }
}

}  // namespace chartplan
