#include "core/release/frozen_chart.h"

#include <algorithm>
#include <map>

#include "core/base/encoding.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/chart/gzip.h"
#include "core/release/stored_json.h"
#include "core/release/tar.h"
#include "core/value/marks.h"
#include "core/value/print.h"

namespace chartplan::release {
namespace {

constexpr std::string_view memory_path = "chartplan/memory.json";

// Helm orders the documents of one kind by the names of their files.
std::string ordered_name(std::size_t index) {
  constexpr std::size_t width = 7;
  const std::string digits = std::to_string(index);
  return concat(std::string(width - std::min(width, digits.size()), '0'), digits, ".yaml");
}

// JSON allows these raw in a string. YAML rejects them, or takes them for a line break.
bool needs_escape_in_yaml(char32_t code) { return (code >= 0x7F && code <= 0x9F) || code == 0xFFFE || code == 0xFFFF; }

// YAML looks for a key's colon only within 1,024 characters, unless a question mark has announced the key.
std::string with_long_keys_announced(std::string_view json) {
  constexpr std::size_t longest_bare_key = 1000;
  std::string out;
  while (!json.empty()) {
    out += take_bytes(json, json.find('"'));
    std::size_t end = 1;
    while (end < json.size() && json[end] != '"') end += json[end] == '\\' ? 2 : 1;
    const std::string_view quoted = take_bytes(json, end + 1);
    append(out, quoted.size() > longest_bare_key && json.starts_with(':') ? "? " : "", quoted);
  }
  return out;
}

using SubchartPath = std::vector<std::string>;  // of names, from the root

// The template that a document came from.
struct Origin {
  SubchartPath subchart;
  std::string file;  // such as "templates/service.yaml"

  auto operator<=>(const Origin&) const = default;
};

// A post-renderer may give any source, or none.
std::optional<Origin> origin_of(std::string_view source, std::string_view root) {
  if (!take_prefix(source, root) || !take_prefix(source, "/")) return std::nullopt;
  Origin origin;
  while (take_prefix(source, "charts/")) {
    origin.subchart.emplace_back(take_bytes(source, source.find('/')));
    take_prefix(source, "/");
  }
  origin.file = source;
  return source.starts_with("templates/") ? std::optional(origin) : std::nullopt;
}

std::string guard_for(const ExpectedRevision& expected) {
  return concat("{{ if or (ne .Release.IsUpgrade ", expected.is_upgrade ? "true" : "false", ") (ne .Release.Revision ",
                expected.number, ") }}{{ fail ", go_quote(unexpected_revision), " }}{{ end }}");
}

class Freezer {
 public:
  Freezer(const Freezing& freezing, Layout layout) : freezing_(freezing), metadata_(freezing.metadata) {
    if (layout == Layout::flat) metadata_.dependencies.reset();
    for (const chart::Dependency& it : metadata_.dependencies.value_or(std::vector<chart::Dependency>()))
      folder_of({it.name});
    // Once dependencies are listed, Helm stores an entry for every subchart among the defaults. So none is added then.
    keeper_ = folders_.empty() ? SubchartPath{"chartplan-frozen"} : folders_.begin()->first;

    for (const auto* documents : {&freezing.contents.manifests, &freezing.contents.hooks}) {
      for (const Document& document : *documents) {
        const auto origin = layout == Layout::flat ? std::nullopt : origin_of(document.source, metadata_.name);
        if (origin) {
          documents_[*origin].push_back(document.text);
        } else {
          add_template({keeper_, "templates/" + ordered_name(count_++)}, printing(keeper_, with_source(document)));
        }
      }
    }
  }

  FrozenChart chart() && {
    add("Chart.yaml", values_file(chart::to_document(metadata_)));
    add("values.yaml", values_file(freezing_.defaults));
    add(std::string(memory_path), freezing_.memory);
    for (auto& [origin, texts] : documents_) {
      std::ranges::stable_partition(texts, [this](std::string_view text) { return outlasts_a_separator(text); });
      std::string actions;
      for (bool is_mid_line = false; const std::string_view text : texts) {
        append(actions, is_mid_line ? "\n" : "", "---\n", printing(origin.subchart, text));
        is_mid_line = !text.ends_with('\n');
      }
      add_template(origin, std::move(actions));
    }
    const Contents& contents = freezing_.contents;
    if (!contents.notes.empty()) add_template({{}, "templates/NOTES.txt"}, printing({}, contents.notes));
    if (freezing_.expected) add_template({keeper_, "templates/chartplan-guard"}, guard_for(*freezing_.expected));
    for (const Document& crd : contents.crds)
      add(concat(folder_of(keeper_), "crds/", ordered_name(count_++)), crd.text);
    return std::move(chart_);
  }

 private:
  // Whether Helm gives back this very text if another document follows it. One that it would not must end its file.
  bool outlasts_a_separator(std::string_view text) const {
    return freezing_.keeps_space_before_separators ? text.ends_with('\n') : text == trim_trailing_space(text);
  }

  void add(std::string name, std::string data) { chart_.files.push_back({std::move(name), std::move(data)}); }

  void add_template(const Origin& origin, std::string text) {
    add(folder_of(origin.subchart) + origin.file, std::move(text));
  }

  // It makes the subchart on first use. The folder has a number, since Helm skips those with some names.
  std::string folder_of(const SubchartPath& subchart) {
    if (subchart.empty()) return {};
    if (const auto found = folders_.find(subchart); found != folders_.end()) return found->second;
    const std::string parent = folder_of({subchart.begin(), subchart.end() - 1});
    const std::string folder = concat(parent, "charts/", folders_.size(), '/');
    add(folder + "Chart.yaml",
        values_file(Value::of_map({{"apiVersion", "v2"}, {"name", subchart.back()}, {"version", "1.0.0"}})));
    return folders_[subchart] = folder;
  }

  // An action with which a template of that chart prints the text. The root's own files would be stored.
  std::string printing(const SubchartPath& subchart, std::string_view text) {
    const std::string path = concat("documents/", count_++);
    add(folder_of(subchart.empty() ? keeper_ : subchart) + path, std::string(text));
    const std::string scope = subchart.empty() ? concat("(index .Subcharts ", go_quote(keeper_.front()), ')') : "";
    return concat("{{ ", scope, ".Files.Get ", go_quote(path), " }}");
  }

  const Freezing& freezing_;
  chart::Metadata metadata_;
  SubchartPath keeper_;  // of all that has no subchart of its own
  std::map<SubchartPath, std::string> folders_;
  std::map<Origin, std::vector<std::string_view>> documents_;
  std::size_t count_ = 0;
  FrozenChart chart_;
};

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
  return with_long_keys_announced(out) + '\n';
}

FrozenChart freeze(const Freezing& freezing, Layout layout) { return Freezer(freezing, layout).chart(); }

std::optional<std::string> frozen_memory(const StoredChart& chart) {
  const auto file = std::ranges::find(chart.files, memory_path, &StoredFile::name);
  return file == chart.files.end() ? std::nullopt : std::optional(file->data);
}

}  // namespace chartplan::release
