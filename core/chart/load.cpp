#include "core/chart/load.h"

#include <algorithm>
#include <map>

#include "core/base/assistant.h"
#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/chart/loading/archive.h"
#include "core/chart/loading/folder.h"
#include "core/chart/values/document.h"
#include "core/chart/values/merge.h"
#include "core/yaml/yaml.h"

namespace chartplan::chart {
namespace {

std::vector<Value> parse_defaults(std::string_view text) {
  return read_values(text, "values.yaml", default_helm_version());
}

// Has a spare core parse a folder's values.yaml, while this one still lists and reads the rest.
class EarlyDefaults {
 public:
  explicit EarlyDefaults(const std::string& folder)
      : path_(folder + "/values.yaml"),
        size_(Assistant::is_available() ? size_if_regular(path_) : 0),
        assistant_(1, size_ <= most_bytes ? passes * size_ : 0, [this](std::size_t) {
          std::string text(size_, '\0');
          if (read_exactly(path_, text)) parsed(text);
        }) {}

  // The file may have changed meanwhile, so its text is the key.
  std::vector<Value> parsed(std::string_view text) const {
    if (text.size() > most_bytes) return parse_defaults(text);
    return by_text_.get(std::string(text), [&] { return parse_defaults(text); });
  }

 private:
  static constexpr std::size_t most_bytes = 1U << 20U;
  static constexpr std::size_t passes = 2;  // to read it, and to parse it

  std::string path_;
  std::size_t size_;
  Memo by_text_;
  Assistant assistant_;
};

// Gives each file of one chart its place. `root` is what errors put before a path.
class Assembly {
 public:
  Assembly(std::string root, Allowance& allowance, const EarlyDefaults* early = nullptr)
      : root_(std::move(root)), allowance_(allowance), early_(early) {
    if (!root_.empty() && !root_.ends_with('/')) root_ += '/';
  }

  std::shared_ptr<Chart> assemble(std::vector<File> files) {
    const Nesting nesting;
    // The apiVersion decides what becomes of requirements.yaml, so Chart.yaml comes first.
    const auto others =
        std::ranges::stable_partition(files, [](const File& file) { return file.path == "Chart.yaml"; });
    if (others.size() == files.size()) {
      throw Error(ErrorCode::chart, "the file is missing, so this is not a chart", {.file = root_ + "Chart.yaml"});
    }
    for (File& file : files) place(std::move(file));
    naming("Chart.yaml", [&] { check_metadata(chart_->metadata); });
    chart_->metadata_bytes = yaml::write_json(to_document(chart_->metadata)).size();
    for (auto& [name, members] : under_charts_) add_subchart(name, std::move(members));
    chart_->large_file = allowance_.large_file();
    return chart_;
  }

 private:
  void naming(std::string_view path, const auto& action) const {
    try {
      action();
    } catch (const Error& error) {
      if (error.is_fatal()) throw;
      throw Error(ErrorCode::chart, error.gist(), {concat(root_, path), error.location().line});
    }
  }

  void read_into(Metadata& metadata, const File& file) const {
    naming(file.path, [&] { read_metadata(yaml::read(file.content.string()), metadata); });
  }

  // A lock has no effect on a render, but Helm refuses one that it cannot read.
  void check_lock(const File& file) const {
    Metadata locked;
    read_into(locked, file);
  }

  void read_defaults(const File& file) {
    chart_->values_file = file.content.bytes_as_string();
    std::vector<Value> documents;
    const std::string_view text = file.content.string();
    naming(file.path, [&] { documents = early_ != nullptr ? early_->parsed(text) : parse_defaults(text); });
    chart_->has_several_default_documents = documents.size() > 1;
    chart_->defaults = Value::of_map();
    for (const Value& document : documents) override_values(chart_->defaults.map(), document.map());
  }

  void place(File file) {
    Metadata& metadata = chart_->metadata;
    std::string_view path = file.path;
    spend_steps(1 + path.size() / 32);  // a path is copied once for each chart on it
    if (path == "Chart.yaml") {
      read_into(metadata, file);
      if (metadata.api_version.empty()) metadata.api_version = "v1";
    } else if (path == "Chart.lock") {
      check_lock(file);
    } else if (path == "requirements.yaml" || path == "requirements.lock") {
      path.ends_with(".lock") ? check_lock(file) : read_into(metadata, file);
      if (metadata.api_version == "v1") chart_->files.push_back(std::move(file));
    } else if (path == "values.yaml") {
      read_defaults(file);
    } else if (path == "values.schema.json") {
      chart_->schema = file.content.bytes_as_string();
    } else if (path.starts_with("templates/")) {
      chart_->templates.push_back({std::move(file.path), file.content.bytes_as_string()});
    } else if (!path.ends_with(".prov") && take_prefix(path, "charts/")) {
      const std::string name(take_bytes(path, path.find('/')));
      take_prefix(path, "/");
      under_charts_[name].push_back({std::string(path), std::move(file.content)});
    } else {
      chart_->files.push_back(std::move(file));
    }
  }

  // A member with no path is the entry itself: a file directly in charts/.
  void add_subchart(const std::string& name, std::vector<File> members) {
    if (name.starts_with('_') || name.starts_with('.')) return;
    const std::string place = concat(root_, "charts/", name);
    if (name.ends_with(".tgz") && members.front().path.empty()) {
      members = unpack(members.front().content.string(), place, allowance_);
    } else if (name.ends_with(".tgz") || members.front().path.empty()) {
      throw Error(ErrorCode::chart, "charts/ may hold only folders of charts and .tgz files", {.file = place});
    }
    chart_->subcharts.push_back(Assembly(place, allowance_).assemble(std::move(members)));
  }

  std::string root_;
  Allowance& allowance_;
  const EarlyDefaults* early_;
  std::shared_ptr<Chart> chart_ = std::make_shared<Chart>();
  std::map<std::string, std::vector<File>> under_charts_;
};

}  // namespace

std::shared_ptr<const Chart> load(const std::string& path, Links links) {
  if (!is_folder(path)) return load_archive(read_file(path), path);
  Allowance allowance;
  Notices warnings;
  const EarlyDefaults early(path);
  const auto chart = Assembly(path, allowance, &early).assemble(read_folder(path, links, allowance, warnings));
  chart->warnings = std::move(warnings);
  return chart;
}

std::shared_ptr<const Chart> load_archive(std::string_view bytes, const std::string& name) {
  Allowance allowance;
  return Assembly(name, allowance).assemble(unpack(bytes, name, allowance));
}

std::shared_ptr<const Chart> load_files(const std::vector<MemoryFile>& files) {
  Allowance allowance;
  std::vector<File> copies;
  copies.reserve(files.size());
  for (const auto& [path, content] : files) {
    allowance.note_file_size(content.size(), path);
    allowance.spend(content.size(), path);
    copies.push_back(make_file(confined_path(path, ""), content));
  }
  return Assembly("", allowance).assemble(std::move(copies));
}

}  // namespace chartplan::chart
