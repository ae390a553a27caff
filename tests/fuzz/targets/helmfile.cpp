// A helmfile and the files beside it, each after a line such as `#file values.yaml`. It sees unknown and secret state
// values and variables, and no file on disk.
#include <map>

#include "core/chart/glob.h"
#include "core/helmfile/read.h"
#include "tests/fuzz/marked_values.h"

namespace chartplan::fuzz {
namespace {

class FilesOfInput final : public helmfile::Files {
 public:
  explicit FilesOfInput(std::string_view input) {
    for (const std::string_view piece : split(input, "\n#file ")) {
      const std::size_t end = files_.empty() ? 0 : std::min(piece.find('\n'), piece.size());
      files_.try_emplace(files_.empty() ? "helmfile.yaml.gotmpl" : std::string(piece.substr(0, end)),
                         piece.substr(end));
    }
  }

  bool is_directory(const std::string& path) const override {
    const auto next = files_.lower_bound(path + '/');
    return path == "." || (next != files_.end() && next->first.starts_with(path + '/'));
  }

  bool is_file(const std::string& path) const override { return files_.contains(path); }

  std::vector<std::string> matching(const std::string& folder, std::string_view pattern) const override {
    const std::string whole = helmfile::path_from(folder, pattern);
    if (is_directory(whole)) return {whole};
    const auto glob = chart::Glob::parse(whole, chart::Glob::Syntax::path);
    std::vector<std::string> paths;
    for (const auto& [path, content] : files_) {
      if (glob && glob->matches(path)) paths.push_back(path);
    }
    return paths;
  }

  std::string read(const std::string& path) const override {
    if (!is_file(path)) throw Error(ErrorCode::file, "cannot be read", {path});
    return std::string(files_.at(path));
  }

 private:
  std::map<std::string, std::string_view> files_;
};

// All that a plan or a report takes from the set.
std::string shown_of(const set::ReleaseSet& set) {
  std::string shown;
  for (const Notice& warning : set.warnings) append(shown, warning.message, warning.subject);
  for (const set::Release& release : set.releases) {
    append(shown, release.id, release.chart_name, release.version_name, release.chart.reference,
           release.flags.options.description, release.refusal ? release.refusal->what() : "");
    for (const auto& [key, label] : release.labels) append(shown, key, label);
    for (const set::Hook& hook : release.hooks) append(shown, hook.name, display(Value::of_list(hook.command)));
    std::string values;
    shown += attempt([&] { values = display(chart::merge_user_values(release.values, default_helm_version())); });
    shown += values;
  }
  return shown;
}

}  // namespace

void try_input(std::string_view input) {
  const FilesOfInput files(input);
  const Value values = marked_values();
  const helmfile::Options options{.file = "helmfile.yaml.gotmpl",
                                  .values = {{.name = "values", .parsed = values}},
                                  .variables = {{"P", values.child("p")}, {"S", values.child("s")}, {"T", "text"}},
                                  .unknown_secrets = true,
                                  .sops = "",  // which starts nothing
                                  .files = &files};
  std::string shown;
  require_discretion(input, attempt([&] { shown = shown_of(helmfile::read(options)); }));
  require_discretion(input, shown);
}

}  // namespace chartplan::fuzz
