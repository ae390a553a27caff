// Explores one template file.
//
// Every execution is sound by itself, as it joins the sides of each open branch. Where such a join has blurred the
// structure of the output, the file is executed again with that branch decided each way, and the parsed objects are
// joined instead. The worst blur goes first, and when the budget of executions is spent, the rest stays.
#pragma once

#include <string>
#include <vector>

#include "core/base/notice.h"
#include "core/explore/findings.h"
#include "core/render/engine.h"

namespace chartplan::explore {

struct FileOutcome {
  Findings findings;
  Value text;           // of one path, or for notes, of all
  tmpl::Writes writes;  // not applied yet
  std::vector<Assumption> assumptions;
  Notices warnings;
  bool is_abandoned = false;  // nothing is known of the file, not even what it writes
  bool is_unread = false;     // the text is plain, so it decides nothing, and read_findings() is left to the caller
};

// Throws the file's error if every path ends in one.
FileOutcome search_file(render::Engine& engine, const render::TemplateFile& file, const tmpl::Decisions& decisions,
                        const HelmVersion& helm);

}  // namespace chartplan::explore
