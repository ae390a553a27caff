// Reading an object of a plan, any part of which may be absent or hidden.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/manifest/path.h"
#include "core/value/trail.h"
#include "core/value/value.h"

namespace chartplan::risk {

// Whatever is asked of a hidden field is that field again, so its path is always that of the outermost hidden one.
class Field {
 public:
  Field() = default;  // absent
  explicit Field(Value value, const manifest::Path& path = {});

  Field operator[](std::string_view key) const;
  std::vector<Field> items() const;
  Field or_else(const Field& other) const { return is_absent() ? other : *this; }

  bool is_hidden() const { return !value_.is_plain(); }  // unknown or sensitive, in whole or in part
  bool is_absent() const { return !is_hidden() && value_.is_nil(); }

  // As it may be shown, and "" if it is absent. Numbers and booleans have their usual spelling.
  std::string text() const;
  bool is(std::string_view wanted) const { return !is_hidden() && may_be(wanted); }
  bool may_be(std::string_view wanted) const {
    return is_hidden() || (value_.is_string() ? value_.string() == wanted : text() == wanted);
  }
  // Unset if it is hidden or no number.
  std::optional<double> number_or(double if_absent) const;

  const Value& value() const { return value_; }
  manifest::Path path() const;

 private:
  // A manifest::Step that is cheap to make and move.
  struct Step {
    Value key;
    std::optional<std::size_t> index;
    Value label = "";
  };

  Field child(Value value, Step step) const;

  Value value_;
  Trail<Step> trail_;
};

}  // namespace chartplan::risk
