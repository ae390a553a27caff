// Helm's program, pointed at one cluster. Neither a credential nor a value is on its command line or on a disk,
// whenever and however either of us ends.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/helm_version.h"
#include "core/remote/cluster/connection.h"
#include "core/remote/process.h"
#include "core/remote/relay/relay.h"

namespace chartplan::apply {

class Helm {
 public:
  // Asks the program for its version. Throws `helm` if it cannot be run, or is not a Helm that we know.
  Helm(std::string program, const remote::Connection& connection);

  // The nearest row of the table, which says how its command is spelled and how it writes.
  const HelmVersion& version() const { return version_; }

  // How it reaches the cluster, credentials and all.
  const remote::Access& access() const { return access_; }

  // A path at which Helm can read these bytes.
  std::string hand_over(const char* name, std::string_view content);

  // Gives each line of its output as it comes, secrets and all, and returns its status. A cancellation is passed on,
  // and Helm is then waited for, so that it can record the failure.
  std::optional<int> run(const std::vector<std::string>& arguments,
                         const std::function<void(std::string_view line)>& take_line) const;

 private:
  std::unique_ptr<remote::Relay> relay_;  // null unless the host sends the requests
  remote::Access access_;
  const HelmVersion& version_;
  remote::Invocation invocation_;
  std::list<remote::MemoryFile> files_;
};

}  // namespace chartplan::apply
