// Makes what a server said about an object safe to show.
//
// A server quotes the values that it was sent and those that it had, in its own spelling, and a webhook says what it
// likes. So this takes out whole structures, and every word that may be or hold a part of one of the object's secrets.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/check/steps.h"

namespace chartplan::check {

class Quoter {
 public:
  explicit Quoter(const Step& step);

  // One line of limited length. With `is_about_a_secret`, the value that it calls invalid goes whatever it looks like.
  std::string quote(std::string_view said, bool is_about_a_secret = false) const;

 private:
  void add_secrets(const Value& revealed);
  std::vector<bool> suspect_bytes(std::string_view text) const;
  bool is_suspect(std::string_view word) const;

  std::set<std::string> secrets_;  // in lower case, as is the next
  std::string public_text_;
};

}  // namespace chartplan::check
