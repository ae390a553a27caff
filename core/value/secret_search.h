// Finding secrets by their text, in values that carry no mark for them.
#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/string_finder.h"
#include "core/value/value.h"

namespace chartplan {

struct ByteRange {
  std::size_t at;
  std::size_t size;
};

// A string with a mask in place of each range of its shown bytes. Ranges that touch share one mask.
Value mark_ranges(const Value& string, const std::vector<ByteRange>& ranges);

class SecretSearch {
 public:
  // `texts` are as reveal_secret_texts() gives them. Each is also looked for as it reads inside quotes, and line by
  // line, since a template may indent it.
  explicit SecretSearch(const std::set<std::string>& texts);

  // Without the texts that anyone can read in `object`. Masking the word "postgres" in one field and not in the next
  // would hide nothing, and would tell that it is the password.
  SecretSearch except_public_in(const Value& object) const;

  std::vector<ByteRange> find(std::string_view text) const;
  bool finds_any(std::string_view text) const { return !find(text).empty(); }

 private:
  std::shared_ptr<const StringFinder> texts_;
  std::set<std::size_t> public_;  // the numbers of those that are left out
};

}  // namespace chartplan
