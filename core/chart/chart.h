// A loaded chart. Nothing changes one, so threads and renders can share it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/helm_version.h"
#include "core/base/memo.h"
#include "core/base/notice.h"
#include "core/chart/metadata.h"
#include "core/value/value.h"

namespace chartplan::chart {

struct File {
  std::string path;  // from the chart's root
  Value content;     // content.string() gives the bytes, without a byte order mark
};

struct Chart {
  Metadata metadata;
  std::size_t metadata_bytes = 0;  // about what a copy of it costs, which each alias makes
  std::vector<File> templates;     // strings
  std::vector<File> files;         // bytes: what templates see as .Files, crds/ included
  Value values_file;               // the text of values.yaml, or nil
  Value schema;                    // the text of values.schema.json, or nil
  std::vector<std::shared_ptr<const Chart>> subcharts;

  // values.yaml parsed, with its documents merged. Never write to it.
  Value defaults = Value::of_map();
  bool has_several_default_documents = false;

  Notices warnings;        // from loading
  std::string large_file;  // the first of over 5 MiB that was loaded with it, which most Helms refuse

  Memo derived;  // what later parts make of its files, such as their parsed templates

  // SHA-256 in hex of all that a render can see. Packing a folder does not change it.
  const std::string& digest() const;
};

// The defaults as that Helm version reads them. Never write to them.
Value defaults_of(const Chart& chart, const HelmVersion& helm);

}  // namespace chartplan::chart
