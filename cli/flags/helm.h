// The flags that say how Helm installs, and not what. Each is taken in Helm 3's and in Helm 4's spelling.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "cli/flags/flags.h"
#include "cli/flags/request_fields.h"

namespace chartplan::cli {

class HelmFlags {
 public:
  void add_to(Flags& flags);

  // Throws if a flag was given that does not go with the operation.
  void check(bool is_uninstall) const;

  void write_into(Json& request) const;

  bool hides_notes() const { return hides_notes_; }

 private:
  enum class Use : std::uint8_t { install, uninstall };

  // Notes that the flag was given.
  Flags::Take used(const std::string& names, Use use, Flags::Take take);
  void take_wait(const std::string& value);

  RequestFields fields_;
  std::map<std::string, std::uint64_t> numbers_;  // by field
  std::map<std::string, std::string> labels_;
  std::map<Use, std::string> given_;  // a flag of each use, in Helm 4's spelling
  bool hides_notes_ = false;
};

}  // namespace chartplan::cli
