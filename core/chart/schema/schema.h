// JSON Schema, drafts 4 to 2020-12, as Helm applies a chart's values.schema.json.
//
// A keyword whose verdict depends on a hole is put off, so values are refused only if no filling of their holes could
// pass. No message repeats a secret or says anything about it, other than that it breaks its schema.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/helm_version.h"
#include "core/base/notice.h"
#include "core/value/value.h"

namespace chartplan::chart::schema {

struct Options {
  // Gives the text at a file, http or https URL that a schema refers to. If unset, such a reference is an error.
  std::function<std::string(const std::string& url)> fetch;

  // Whether a reference to an unknown URN accepts anything, with a warning, instead of being an error.
  bool ignores_unknown_urns = true;
  bool follows_http = true;  // if not, only a file can be referred to

  // The validator that Helm had up to 3.18.4. It takes any draft but 4 and 6 for draft 7, has formats of its own, and
  // checks less of the schema itself.
  bool is_old_validator = false;
};

Options options_for(const HelmVersion& helm, std::function<std::string(const std::string& url)> fetch = {});

struct Report {
  // Empty if the values pass. Otherwise Helm's lines, "- at '/path': ...", each with its line break.
  std::string violations;
  bool is_deferred = false;  // the verdict waits for a hole
  Notices warnings;
};

// Throws `schema` if the text is not a valid schema, or refers to one that cannot be read.
Report validate(std::string_view schema_text, const Value& values, const Options& options = {});

}  // namespace chartplan::chart::schema
