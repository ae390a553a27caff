#include "core/release/documents.h"

#include <algorithm>
#include <iterator>

#include "core/base/scan.h"
#include "core/base/search.h"
#include "core/base/strings.h"
#include "core/base/vectors.h"

namespace chartplan::release {
namespace {

constexpr std::string_view source_comment = "# Source: ";

// Drops a separator at the start, with its line if that holds nothing else.
std::string_view without_separator(std::string_view text) {
  if (!take_prefix(text, "---")) return text;
  take_while(text, [](char c) { return c == ' ' || c == '\t' || c == '\r'; });
  take_prefix(text, "\n");
  return text;
}

Document take_source(std::string_view text, std::string source) {
  while (take_prefix(text, source_comment)) {
    source = trim_space(take_bytes(text, text.find('\n')));
    take_prefix(text, "\n");
  }
  return {std::move(source), std::string(text)};
}

}  // namespace

std::string with_source(const Document& document) {
  // Helm leaves the second of two separators in a row in the text, where it would part the comment from the object.
  return concat(source_comment, replace_all(replace_all(document.source, "\n", " "), "\r", " "), '\n',
                without_separator(document.text));
}

std::string join_documents(const std::vector<Document>& documents) {
  std::string stream;
  for (const Document& document : documents) append(stream, "---\n", with_source(document), '\n');
  return stream;
}

std::vector<Document> split_documents(std::string_view stream) {
  std::vector<Document> documents;
  std::string unused_source;
  if (stream.ends_with('\n')) stream.remove_suffix(1);
  while (!stream.empty()) {
    Document document = take_source(without_separator(take_bytes(stream, find_rare(stream, "\n---"))), unused_source);
    take_prefix(stream, "\n");
    const bool is_empty = trim_space(document.text).empty();
    unused_source = is_empty ? document.source : "";
    if (!is_empty) documents.push_back(std::move(document));
  }
  return documents;
}

std::vector<manifest::Object> parse_objects(const std::vector<Document>& documents, ErrorCode fault) {
  std::vector<manifest::Object> objects;
  objects.reserve(documents.size());
  std::size_t number = 0;
  for (const auto& [source, text] : documents)
    move_to_end(objects, manifest::parse_objects(source, text, ++number, fault));
  return objects;
}

std::vector<manifest::Object> parse_objects(const Contents& contents, ErrorCode fault) {
  std::vector<manifest::Object> objects = parse_objects(contents.manifests, fault);
  for (manifest::Object& hook : parse_objects(contents.hooks, fault))
    objects.emplace_back(std::move(hook)).is_hook = true;
  return objects;
}

Contents contents_of(const Record& record) {
  Contents contents{.manifests = split_documents(record.manifest), .notes = record.notes};
  for (const StoredHook& hook : record.hooks) contents.hooks.push_back(take_source(hook.manifest, hook.path));
  return contents;
}

}  // namespace chartplan::release
