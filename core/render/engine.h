// Parses the templates of a stage and executes them, answering what they ask of the render.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/render/draws.h"
#include "core/render/inputs.h"
#include "core/render/stage.h"
#include "core/template/execution.h"

namespace chartplan::render {

// A file of a chart's templates/, which is parsed once for each loaded chart. `path` is the template's name.
std::shared_ptr<const tmpl::File> parse_template(const chart::Chart& chart, const std::string& path, const Value& text,
                                                 const HelmVersion& helm);

// When it is destroyed it empties the maps of the stage that templates wrote to: see Journal.
class Engine final : private tmpl::Host {
 public:
  // Throws `template_syntax` if any file does not parse.
  Engine(const Inputs& inputs, const Stage& stage, Draws& draws);

  // The file's text: a string of any kind.
  Value run(const TemplateFile& file);

  // For a planner, which runs a file once for each set of decisions, inside a trial of the journal.
  Value run(const TemplateFile& file, tmpl::Decisions decisions, std::vector<Assumption>& assumptions);
  void count_output(const TemplateFile& file, const Value& text);  // against the limit; once for each file
  tmpl::Journal& journal() { return journal_; }

  void trace_into(tmpl::Trace& trace) { trace_ = &trace; }  // from the next run on

 private:
  const HelmVersion& helm() const override { return *inputs_.helm; }
  const tmpl::FunctionTable& functions() const override { return functions_; }
  std::shared_ptr<const tmpl::File> parse_text(const Value& source) override;
  Lineage hole_seed() const override { return inputs_.hole_seed; }
  Value draw(const tmpl::Call& call) override;
  Value clock() override;
  Value lookup(std::span<const Value> arguments) override;
  void note_fields(std::span<const std::string_view> names) override;

  const Inputs& inputs_;
  Draws& draws_;
  const tmpl::FunctionTable& functions_;
  tmpl::Library library_;
  tmpl::Journal journal_;
  std::unordered_map<std::string_view, std::shared_ptr<const tmpl::File>> parsed_texts_;
  std::size_t parsed_bytes_ = 0;
  std::size_t output_bytes_ = 0;
  tmpl::Trace* trace_ = nullptr;

  const TemplateFile* file_ = nullptr;
  Ref<Map> draw_counts_;  // of this run. It is a map so that the journal takes it back with a branch.
};

}  // namespace chartplan::render
