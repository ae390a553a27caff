// The targets of flags that only go into a request, by the names of their fields. Such a flag is then one line.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/library.h"

namespace chartplan::cli {

// A reference lasts as long as this does.
class RequestFields {
 public:
  bool& boolean(const std::string& field) { return booleans_[field]; }
  std::string& string(const std::string& field) { return strings_[field]; }
  std::vector<std::string>& strings(const std::string& field) { return lists_[field]; }

  // It leaves out a string that is empty, so that the library's default holds.
  void write_into(Json& request) const;

 private:
  std::map<std::string, bool> booleans_;
  std::map<std::string, std::string> strings_;
  std::map<std::string, std::vector<std::string>> lists_;
};

}  // namespace chartplan::cli
