#include "core/render/listing.h"

#include <map>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/glob.h"
#include "core/render/documents.h"
#include "core/value/marks.h"

namespace chartplan::render {
namespace {

constexpr std::string_view source_heading = "# Source: ";

struct Selected {
  std::vector<const Document*> manifests;  // CRDs first
  std::vector<const Document*> hooks;
};

Selected select_listed(const Output& output, const ListingOptions& options) {
  Selected selected;
  for (const Document& crd : output.crds) {
    if (options.include_crds) selected.manifests.push_back(&crd);
  }
  for (const Document& manifest : output.manifests) selected.manifests.push_back(&manifest);
  for (const Document& hook : output.hooks) {
    if (options.no_hooks || (options.skip_tests && role_of(hook.object) == Role::test_hook)) continue;
    selected.hooks.push_back(&hook);
  }
  return selected;
}

void list_manifest(std::string& out, const Document& manifest) {
  if (has_holes(manifest.text)) {
    throw Error(ErrorCode::invalid_request, "the text depends on an unknown; plan it instead", {manifest.source});
  }
  append(out, "---\n", source_heading, manifest.source, '\n', reveal(manifest.text).string(), '\n');
}

std::size_t size_of(const std::vector<const Document*>& documents) {
  constexpr std::size_t around_each = source_heading.size() + 6;
  std::size_t bytes = 0;
  for (const Document* it : documents)
    bytes += around_each + it->source.size() + it->text.revealed().string_or().size();
  return bytes;
}

// The path in a document's first "# Source:" line, without the root chart's name.
std::string_view source_within_chart(std::string_view document) {
  take_bytes(document, document.find(source_heading));
  take_bytes(document, document.find('/'));
  take_prefix(document, "/");
  return document.substr(0, document.find('\n'));
}

// Helm filters the printed text, so of a CRD file with several documents only the first is shown.
std::string show_only(std::string_view text, const std::vector<std::string>& patterns, const HelmVersion& helm) {
  const std::vector<std::string_view> documents = split_documents(text, helm);
  std::string out;
  for (const std::string& pattern : patterns) {
    const auto glob = chart::Glob::parse(pattern, chart::Glob::Syntax::path);
    const std::size_t size_before = out.size();
    for (const std::string_view document : documents) {
      const std::string_view source = source_within_chart(document);
      if (glob && !source.empty() && glob->matches(source)) append(out, "---\n", document, '\n');
    }
    if (out.size() == size_before) {
      throw Error(ErrorCode::invalid_request, concat(pattern, " matches no template that printed anything"),
                  {.field = "show_only"});
    }
    if (out.size() > Budget::limits().output_bytes) {
      throw Error(ErrorCode::limit, "the chosen templates print more than the limit `output_bytes`");
    }
  }
  return out;
}

}  // namespace

std::string listing(const Output& output, const ListingOptions& options, const HelmVersion& helm) {
  const Selected selected = select_listed(output, options);
  std::string out;
  out.reserve(size_of(selected.manifests) + size_of(selected.hooks) + 1);
  for (const Document* manifest : selected.manifests) list_manifest(out, *manifest);
  out.resize(trim_trailing_space(out).size());
  out += '\n';
  for (const Document* hook : selected.hooks) list_manifest(out, *hook);
  if (!options.show_only.empty()) return show_only(out, options.show_only, helm);
  return out;
}

std::vector<ListedFile> listing_files(const Output& output, const ListingOptions& options) {
  if (!options.show_only.empty()) {
    throw Error(ErrorCode::invalid_request, "does not go with making a file of each template", {.field = "show_only"});
  }
  Selected selected = select_listed(output, options);
  selected.manifests.insert(selected.manifests.end(), selected.hooks.begin(), selected.hooks.end());
  std::vector<ListedFile> files;
  std::map<std::string_view, std::size_t> places;
  for (const Document* manifest : selected.manifests) {
    const auto [place, is_new] = places.try_emplace(manifest->source, files.size());
    if (is_new) files.push_back({manifest->source, ""});
    list_manifest(files[place->second].text, *manifest);
  }
  return files;
}

}  // namespace chartplan::render
