// Runs a helmfile's templates: the engine of charts, with helmfile's functions and its strictness about missing keys.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "core/helmfile/outside.h"
#include "core/helmfile/passage.h"
#include "core/template/execution.h"

namespace chartplan::helmfile {

// What `now` and the functions that generate values give.
enum class Draws : std::uint8_t { generate, leave_holes };

class Templates final : public tmpl::Host {
 public:
  Templates(const Options& options, Outside& outside, Draws draws);

  // `folder` has the helpers, and the files that functions read. The source's text is plain.
  Passage render(const Passage& source, const std::string& folder, const Value& dot);
  // The file, rendered if its name ends in .gotmpl.
  Passage read(const std::string& path, const Value& dot);
  // As `tpl`, of a string of any kind. An error has no file yet.
  Value render_text(const Value& text, const std::string& folder, const Value& dot);
  // The same for a field, where an error is placed.
  Value render_field(const Value& text, const Place& place, const std::string& folder, const Value& dot);

  // The labels of the draws so far, such as "now in values.yaml.gotmpl".
  const std::set<std::string>& drawn() const { return drawn_; }
  // Those of `exec`, such as "`vault` in values.yaml.gotmpl", without the arguments, which may be secret.
  const std::set<std::string>& programs() const { return programs_; }

  // For functions.
  void note_program(std::string_view name);
  const Options& options() const { return options_; }
  Outside& outside() const { return outside_; }
  const std::string& folder() const { return folder_; }

 private:
  const HelmVersion& helm() const override;
  const tmpl::FunctionTable& functions() const override;
  std::shared_ptr<const tmpl::File> parse_text(const Value& source) override;
  Lineage hole_seed() const override { return runs_; }
  Value draw(const tmpl::Call& call) override;
  Value clock() override;
  Value lookup(std::span<const Value> arguments) override;
  void note_missing(std::string_view name) override;

  std::shared_ptr<const tmpl::File> parsed(const std::string& path, const std::string& source);
  const tmpl::Library& helpers_in(const std::string& folder);
  Value run(const std::shared_ptr<const tmpl::File>& file, const std::string& folder, const Value& dot,
            tmpl::Trace* trace = nullptr);
  Source note_draw(std::string_view function);

  const Options& options_;
  Outside& outside_;
  Draws draws_;
  Value now_;

  tmpl::Journal journal_;  // one for all, since the files of a helmfile's releases share its .Values
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const tmpl::File>> parsed_;
  std::map<std::string, tmpl::Library> helpers_;
  std::set<std::string> drawn_;
  std::set<std::string> programs_;
  Lineage runs_ = 0;
  std::int64_t draws_made_ = 0;

  // Of the innermost run.
  std::string folder_;
  std::string file_;
  int depth_ = 0;
};

}  // namespace chartplan::helmfile
