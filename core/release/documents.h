// What a release installs, as text. Secrets are in it, unmarked.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/manifest/object.h"
#include "core/release/record.h"

namespace chartplan::release {

struct Document {
  std::string source;  // the file of the chart that it came from, if that is known
  std::string text;    // without its separator and its "# Source:" line

  bool operator==(const Document&) const = default;
};

struct Contents {
  std::vector<Document> manifests;
  std::vector<Document> hooks;
  std::vector<Document> crds;  // whole files
  std::string notes;
};

// The text after a "# Source:" line.
std::string with_source(const Document& document);

// As Helm stores a manifest.
std::string join_documents(const std::vector<Document>& documents);

// Undoes join_documents(), and splits any other YAML stream where Helm would. Of several "# Source:" lines the last
// counts, so a document that went through a frozen chart keeps its first origin.
std::vector<Document> split_documents(std::string_view stream);

// An error has the code `fault`, and repeats none of the text.
std::vector<manifest::Object> parse_objects(const std::vector<Document>& documents, ErrorCode fault);
std::vector<manifest::Object> parse_objects(const Contents& contents, ErrorCode fault);  // manifests, then hooks

// A record holds no CRDs.
Contents contents_of(const Record& record);

}  // namespace chartplan::release
