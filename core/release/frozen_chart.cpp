#include "core/release/frozen_chart.h"

#include <algorithm>

#include "core/base/encoding.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/chart/gzip.h"
#include "core/release/stored_json.h"
#include "core/release/tar.h"
#include "core/value/marks.h"

namespace chartplan::release {
namespace {

constexpr std::string_view memory_path = "chartplan/memory.json";
constexpr std::string_view notes_path = "chartplan/notes.txt";
constexpr std::string_view subchart = "charts/chartplan-frozen/";
constexpr std::string_view subchart_metadata = "apiVersion: v2\nname: chartplan-frozen\nversion: 1.0.0\n";

// Helm orders the documents of one kind by the names of their files.
std::string ordered_name(std::size_t index) {
  constexpr std::size_t width = 7;
  const std::string digits = std::to_string(index);
  return concat(std::string(width - std::min(width, digits.size()), '0'), digits, ".yaml");
}

std::string template_printing(std::string_view path) { return concat("{{ .Files.Get \"", path, "\" }}"); }

// JSON allows these raw in a string. YAML rejects them, or takes them for a line break.
bool needs_escape_in_yaml(char32_t code) { return (code >= 0x7F && code <= 0x9F) || code == 0xFFFE || code == 0xFFFF; }

std::optional<std::string> stored_file(const StoredChart& chart, std::string_view path) {
  const auto file = std::ranges::find(chart.files, path, &StoredFile::name);
  return file == chart.files.end() ? std::nullopt : std::optional(file->data);
}

}  // namespace

std::string FrozenChart::archive() const { return chart::gzip(write_tar("frozen", files)); }

std::string values_file(const Value& values) {
  const std::string json = write_stored(reveal(values));
  std::string out;
  for (std::string_view rest = json; !rest.empty();) {
    const utf8::Rune rune = utf8::first(rest);
    const std::string_view bytes = take_bytes(rest, rune.size);
    if (needs_escape_in_yaml(rune.code)) {
      append(out, "\\u", to_hex(std::string{static_cast<char>(rune.code >> 8U), static_cast<char>(rune.code)}));
    } else {
      out += bytes;
    }
  }
  return out + '\n';
}

FrozenChart freeze(const Value& metadata, const Value& defaults, const Contents& contents, std::string_view memory) {
  const Value own_metadata = deep_copy(metadata);
  own_metadata.map().erase("dependencies");
  FrozenChart chart;
  const auto add = [&](std::string name, std::string data) {
    chart.files.push_back({std::move(name), std::move(data)});
  };
  add("Chart.yaml", values_file(own_metadata));
  add("values.yaml", values_file(defaults));
  add(std::string(memory_path), std::string(memory));
  if (!contents.notes.empty()) {
    add(std::string(notes_path), contents.notes);
    add("templates/NOTES.txt", template_printing(notes_path));
  }

  add(concat(subchart, "Chart.yaml"), std::string(subchart_metadata));
  // A file for each document, since Helm 4 keeps the white space at the end only of a file's last one.
  std::size_t count = 0;
  for (const auto* documents : {&contents.manifests, &contents.hooks}) {
    for (const Document& document : *documents) {
      const std::string name = ordered_name(count++);
      add(concat(subchart, "documents/", name), with_source(document));
      add(concat(subchart, "templates/", name), template_printing(concat("documents/", name)));
    }
  }
  for (const Document& crd : contents.crds) add(concat(subchart, "crds/", ordered_name(count++)), crd.text);
  return chart;
}

std::optional<std::string> frozen_memory(const StoredChart& chart) { return stored_file(chart, memory_path); }

std::string frozen_notes(const StoredChart& chart) { return stored_file(chart, notes_path).value_or(""); }

}  // namespace chartplan::release
