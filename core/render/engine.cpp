#include "core/render/engine.h"

#include <chrono>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/table.h"
#include "core/render/cluster_use.h"
#include "core/render/drawing.h"
#include "core/template/parser.h"

namespace chartplan::render {
namespace {

constexpr std::size_t max_cached_text_bytes = 4U << 20U;

Value read_stopped_clock() { return tmpl::encode_instant({}); }

Value read_system_clock() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const auto seconds = std::chrono::floor<std::chrono::seconds>(now);
  const auto nanoseconds = std::chrono::nanoseconds(now - seconds).count();
  return tmpl::encode_instant({seconds.count(), static_cast<std::int32_t>(nanoseconds)});
}

}  // namespace

std::shared_ptr<const tmpl::File> parse_template(const chart::Chart& chart, const std::string& path, const Value& text,
                                                 const HelmVersion& helm) {
  // A tree holds its path, which an alias changes, and the functions of one Helm version.
  return chart.derived.get(concat(helm.version, ' ', path), [&] {
    return std::shared_ptr<const tmpl::File>(tmpl::parse(path, text, functions::function_table(helm)));
  });
}

Engine::Engine(const Inputs& inputs, const Stage& stage, Draws& draws)
    : inputs_(inputs), draws_(draws), functions_(functions::function_table(*inputs.helm)) {
  for (const TemplateFile& file : stage.files)
    library_.add(parse_template(*file.chart, file.path, file.text, *inputs.helm));
}

Value Engine::run(const TemplateFile& file) {
  std::vector<Assumption> assumptions;
  Value text = run(file, {}, assumptions);
  count_output(file, text);
  return text;
}

void Engine::count_output(const TemplateFile& file, const Value& text) {
  output_bytes_ += text.is_string() ? text.revealed().string().size() : reveal_text(text).bytes.size();
  if (const std::size_t limit = Budget::limits().output_bytes; output_bytes_ > limit) {
    throw Error(ErrorCode::limit, concat("the chart prints too much (the limit `output_bytes` is ", limit, ")"),
                {file.path});
  }
}

Value Engine::run(const TemplateFile& file, tmpl::Decisions decisions, std::vector<Assumption>& assumptions) {
  file_ = &file;
  draw_counts_ = make<Map>();
  enter(file);
  tmpl::Execution execution(library_, *this, journal_, std::move(decisions), trace_);
  const Value text = execution.run(file.path, file.dot);
  assumptions = execution.assumptions();
  return tmpl::erase_no_value(text);
}

std::shared_ptr<const tmpl::File> Engine::parse_text(const Value& source) {
  if (const auto found = parsed_texts_.find(source.string()); found != parsed_texts_.end()) return found->second;
  std::shared_ptr<const tmpl::File> file = tmpl::parse("", source, functions_);
  parsed_bytes_ += source.string().size() + sizeof(tmpl::File);
  if (parsed_bytes_ <= max_cached_text_bytes) parsed_texts_.emplace(file->source.string(), file);
  return file;
}

Value Engine::draw(const tmpl::Call& call) { return draw_value(call, file_->path, *draw_counts_, draws_); }

// One reading serves the whole render.
Value Engine::clock() {
  const DrawId id{.function = "now"};
  const Value time = recall_or_generate(id, {Value::of_list()}, draws_,
                                        inputs_.has_stopped_clock ? read_stopped_clock : read_system_clock);
  return time.is_nil() ? make_unknown(id.source(), UnknownType::any) : time;
}

Value Engine::lookup(std::span<const Value> arguments) {
  constexpr std::size_t steps_per_lookup = 200;  // a plan remembers each
  spend_steps(steps_per_lookup);
  if (inputs_.cluster_use != nullptr) inputs_.cluster_use->lookup.insert(file_->path);
  if (inputs_.lookup == nullptr) return Value::of_map();
  return inputs_.lookup->find(arguments[0].string(), arguments[1].string(), arguments[2].string(),
                              arguments[3].string());
}

// Names are enough, since a file that is noted in vain only costs a trial.
void Engine::note_fields(std::span<const std::string_view> names) {
  ClusterUse* use = inputs_.cluster_use;
  if (use == nullptr) return;
  for (const std::string_view name : names) {
    if (name == "Values") return;
    if (name == "Capabilities") use->capabilities.insert(file_->path);
    if (name == "Revision") use->revision.insert(file_->path);
    if (name == "IsUpgrade" || name == "IsInstall") use->is_upgrade.insert(file_->path);
  }
  if (names.back() == "Release") use->revision.insert(file_->path);  // passed on whole
}

}  // namespace chartplan::render
