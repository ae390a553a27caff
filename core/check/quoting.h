// Makes what a server said about an object safe to show.
//
// A server quotes the values that it was sent and those that it had, in its own spelling, and a webhook says what it
// likes. So this takes out whole structures, and every word that may be or hold a part of one of the object's secrets.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "core/check/steps.h"

namespace chartplan::check {

// What the API server says of one field is in its own words, and quotes that field. A webhook may say anything.
enum class Topic : std::uint8_t { anything, public_field, secret_field };

class Quoter {
 public:
  explicit Quoter(const Step& step);

  // One line of limited length.
  std::string quote(std::string_view said, Topic topic = Topic::anything) const;

 private:
  void add_secrets(const Value& revealed);
  std::string without_secrets(std::string_view text) const;
  bool may_be_part_of_a_secret(std::string_view word) const;

  std::set<std::string> secrets_;  // in lower case, as is the next
  std::string public_text_;
};

}  // namespace chartplan::check
