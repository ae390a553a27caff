// The helm on PATH, pointed at the cluster that the plan read. Neither a credential nor a value is on its command line
// or on a disk, whenever and however either of us ends.
#pragma once

#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "cli/apply/mask.h"
#include "cli/flags/cluster.h"
#include "cli/system/child.h"

namespace chartplan::cli {

// All in which the commands of the supported Helms differ.
struct HelmDialect {
  std::string_view major;
  bool applies_server_side;
  std::string_view rollback_flag;
  std::string_view replace_flag;
};

class Helm {
 public:
  // Asks it for its version. Throws if there is none on PATH, or it is not Helm 3 or 4.
  Helm();

  const HelmDialect& dialect() const { return *dialect_; }

  // A path at which Helm, and this process, can read these bytes.
  std::string hand_over(const std::string& name, std::string_view content);

  // Shows its output on standard error as it comes, and passes an interrupt on, so that Helm can record the failure.
  // Throws unless it succeeds.
  void run(const std::vector<std::string>& arguments, const ClusterFlags& cluster, const Mask& mask) const;

 private:
  const HelmDialect* dialect_;
  std::list<MemoryFile> files_;
};

}  // namespace chartplan::cli
