// The writes that templates make to shared maps, so that one side of a branch can be taken back and joined with the
// other.
//
// Templates can also tie maps into cycles, which reference counts never free. The journal empties every map that was
// given a list or map when it is destroyed, so no value that a template could write to may outlive it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/value/join.h"
#include "core/value/value.h"

namespace chartplan::tmpl {

// The state of one entry of a map.
struct Write {
  Ref<Map> map;
  Value key;                   // nil for the map's unlisted keys
  std::optional<Value> value;  // none if the entry is absent
};
using Writes = std::vector<Write>;

class Journal {
 public:
  Journal() = default;
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  void apply(const Write& write);
  void apply(const Writes& writes);

  // Whether any execution has run both sides of a branch.
  bool has_forked() const { return has_forked_; }
  void note_fork() { has_forked_ = true; }

  // While one lives, writes to the maps that are older than it are provisional. Trials nest.
  class Trial {
   public:
    explicit Trial(Journal& journal);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();  // takes back what is left

    // Restores the maps, and gives the last state of each entry that was written.
    Writes take_back();

   private:
    Journal& journal_;
    std::size_t start_;
    std::uint64_t outer_bound_;
  };

 private:
  std::vector<Write> earlier_states_;
  std::uint64_t bound_ = 0;  // maps with a lesser serial are older than the innermost trial
  std::vector<Ref<Map>> may_be_cyclic_;
  bool has_forked_ = false;
};

// Writes that cover both sides. The maps must be in the state that both sides started from.
Writes join_writes(const Join& join, const Writes& if_true, const Writes& if_false);

}  // namespace chartplan::tmpl
