#include "core/helmfile/visit.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/base/text_file.h"
#include "core/helmfile/files.h"
#include "core/helmfile/state_values.h"

namespace chartplan::helmfile {
namespace {

// One file may name itself with other values, to come to an end later.
constexpr std::size_t deepest_helmfiles = 64;
constexpr std::size_t most_helmfiles = 5'000;

std::string entry_of(const Options& options) {
  if (options.content)
    return path_from(options.directory, options.file.empty() ? "helmfile.yaml.gotmpl" : options.file);
  if (is_remote(options.file))
    throw Error(ErrorCode::invalid_request, "remote files are not supported; download it, and give its path",
                {.field = "file"});
  if (contains(options.file, "\n"))
    throw Error(ErrorCode::invalid_request, "must be a path, and has several lines", {.field = "file"});
  if (!options.file.empty()) return path_from(options.directory, options.file);
  std::vector<std::string> found;
  for (const std::string_view name : {"helmfile.yaml", "helmfile.yaml.gotmpl", "helmfile.d"}) {
    if (std::string path = path_from(options.directory, name);
        options.files->is_file(path) || options.files->is_directory(path))
      found.push_back(std::move(path));
  }
  if (found.size() == 1) return found[0];
  throw Error(ErrorCode::file,
              found.empty() ? concat("there is no helmfile.yaml, helmfile.yaml.gotmpl or helmfile.d in ",
                                     path_from(options.directory, ""))
                            : concat("there are both ", found[0], " and ", found[1], ", and only one can be read"))
      .advising(Remedy::choose_helmfile);
}

std::vector<std::string> helmfiles_at(const Options& options, const std::string& path) {
  if (!options.files->is_directory(path)) return {path};
  std::vector<std::string> files = options.files->matching(path, "*.y*ml");
  for (std::string& file : options.files->matching(path, "*.y*ml.gotmpl")) files.push_back(std::move(file));
  std::ranges::sort(files);
  return files;
}

class Visitor {
 public:
  explicit Visitor(Reading& reading) : reading_(reading), options_(reading.options) {
    for (const std::string& text : options_.selectors) callers_selectors_.emplace_back(text, Place());
    const std::string experimental = reading.outside.setting("HELMFILE_EXPERIMENTAL");
    inherits_selectors_ = experimental != "true" && !contains(experimental, "explicit-selector-inheritance");
  }

  Visit run() && {
    visit_.entry = entry_of(options_);
    const std::vector<std::string> files =
        options_.content ? std::vector{visit_.entry} : helmfiles_at(options_, visit_.entry);
    // helmfile changes into the folder of a file that is alone.
    const std::string folder = files.size() == 1 ? folder_of(files[0]) : options_.directory;
    const auto overrides = has_overrides(options_) ? std::optional(load_overrides(reading_, folder)) : std::nullopt;
    for (const std::string& file : files) {
      enter({file, options_.content ? decode_text(*options_.content, ErrorCode::yaml, file)
                                    : options_.files->read_text(file)},
            overrides, callers_selectors_);
    }
    return std::move(visit_);
  }

 private:
  struct Open {
    std::string file;
    Value values;
  };

  void enter(const Passage& whole, const std::optional<Environment>& overrides,
             const std::vector<Selector>& selectors) {
    std::optional<State> state;
    try {
      const SeparateSteps for_each_state;
      state = load_state(reading_, whole, overrides);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::limit || error.location().line > 0) throw;
      throw error.at({error.location().file.empty() ? whole.file : error.location().file, 1});
    }
    if (!state) return;
    open_.push_back({whole.file, overrides ? overrides->values : Value()});
    for (const Node& child : state->fields["helmfiles"].items()) enter_children(*state, child, selectors);
    open_.pop_back();
    visit_.states.push_back({*std::move(state), selectors});
  }

  void enter_children(const State& parent, const Node& entry, const std::vector<Selector>& inherited) {
    std::vector<Selector> own;
    for (const Node& text : entry["selectors"].items()) own.emplace_back(text.text(), text.place());
    const bool says_to_inherit = entry["selectorsInherited"].is_on();
    if (says_to_inherit && !own.empty()) entry.refuse("`selectors` and `selectorsInherited` do not go together");
    if (is_ruled_out(own)) {
      visit_.is_whole = false;
      return;
    }
    const bool inherits = says_to_inherit || (inherits_selectors_ && !entry["selectors"].is_set());

    std::optional<Environment> overrides;
    if (!entry["values"].items().empty()) {
      overrides = Environment{options_.environment};
      overrides->values = load_values(reading_, entry["values"], parent.folder, *overrides);
    }
    for (const std::string& path : options_.files->matching(parent.folder, entry["path"].text())) {
      for (const std::string& file : helmfiles_at(options_, path)) {
        refuse_runaway(entry, {file, overrides ? overrides->values : Value()});
        enter({file, options_.files->read_text(file)}, overrides, inherits ? inherited : own);
      }
    }
  }

  bool is_ruled_out(const std::vector<Selector>& own) const {
    return !own.empty() && !callers_selectors_.empty() && std::ranges::all_of(own, [&](const Selector& selector) {
      return std::ranges::all_of(callers_selectors_,
                                 [&](const Selector& other) { return selector.contradicts(other); });
    });
  }

  void refuse_runaway(const Node& entry, const Open& next) {
    const auto again = std::ranges::find_if(
        open_, [&](const Open& open) { return open.file == next.file && identical(open.values, next.values); });
    if (again != open_.end()) {
      std::string cycle;
      for (const Open& open : std::span(again, open_.end())) append(cycle, open.file, " -> ");
      entry.refuse(concat("helmfiles name each other in a cycle: ", cycle, next.file));
    }
    if (open_.size() == deepest_helmfiles)
      entry.place().refuse(concat("helmfiles are nested more than ", deepest_helmfiles, " deep"), ErrorCode::limit);
    if (++children_ > most_helmfiles)
      entry.place().refuse(concat("more than ", most_helmfiles, " helmfiles are named"), ErrorCode::limit);
  }

  Reading& reading_;
  const Options& options_;
  std::vector<Selector> callers_selectors_;
  bool inherits_selectors_;
  std::vector<Open> open_;
  std::size_t children_ = 0;
  Visit visit_;
};

}  // namespace

Visit visit(Reading& reading) { return Visitor(reading).run(); }

}  // namespace chartplan::helmfile
