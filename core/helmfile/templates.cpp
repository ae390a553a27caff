#include "core/helmfile/templates.h"

#include <algorithm>
#include <chrono>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/helmfile/files.h"
#include "core/helmfile/functions.h"
#include "core/template/call_rule.h"
#include "core/template/marked_source.h"
#include "core/template/parser.h"
#include "core/template/trace.h"
#include "core/value/print.h"
#include "core/value/tokens.h"

namespace chartplan::helmfile {
namespace {

constexpr int deepest_tpl = 200;

Value present_instant() {
  using namespace std::chrono;
  const auto since = system_clock::now().time_since_epoch();
  const auto whole = floor<seconds>(since);
  return tmpl::encode_instant({whole.count(), static_cast<std::int32_t>(nanoseconds(since - whole).count())});
}

}  // namespace

Templates::Templates(const Options& options, Outside& outside, Draws draws)
    : options_(options), outside_(outside), draws_(draws), now_(present_instant()) {}

Passage Templates::render(const Passage& source, const std::string& folder, const Value& dot) {
  if (!contains(source.text.string(), "{{")) return source;
  // The comment gives each line of a part the number that it has in its file.
  const std::string padding =
      source.lines_before > 0 ? concat("{{/*", std::string(source.lines_before, '\n'), "*/}}") : "";
  const auto file = parsed(source.file, concat(padding, source.text.string()));
  const auto trace = std::make_shared<std::optional<tmpl::Trace>>();  // made by a second run, if it is ever needed
  const auto line_that_wrote = [this, file, folder, dot, trace](const Location& place) {
    const SeparateSteps whatever_is_spent;
    try {
      if (!*trace) run(file, folder, dot, &trace->emplace());
    } catch (const Error& error) {
      if (error.code() == ErrorCode::cancelled) throw;  // otherwise the first run changed .Values, and no line is found
    }
    const std::vector<tmpl::Line> lines = (*trace)->writers_at(place.line, place.column);
    const auto own = std::ranges::find(lines, file->path, &tmpl::Line::file);
    return own != lines.end() ? own->number : 0;
  };
  return {source.file, run(file, folder, dot), source.lines_before, line_that_wrote};
}

Passage Templates::read(const std::string& path, const Value& dot) {
  Passage whole{path, options_.files->read_text(path)};
  return path.ends_with(".gotmpl") ? render(whole, folder_of(path), dot) : whole;
}

Value Templates::render_text(const Value& text, const std::string& folder, const Value& dot) {
  if (text.is_plain()) return contains(text.string(), "{{") ? run(parse_text(text), folder, dot) : text;
  Value string = print_marked(text);
  const Text real = reveal_text(string);
  const bool may_bring_actions =
      std::ranges::any_of(real.gaps, [](const Text::Gap& gap) { return gap.hole->taints().may_hold_actions; });
  if (!may_bring_actions && !contains(real.bytes, "{{")) return string;
  if (std::shared_ptr<const tmpl::File> file = may_bring_actions ? nullptr : tmpl::parse_marked(string, functions())) {
    return run(file, folder, dot);
  }
  if (real.has_hole()) {
    const std::array inputs{string, dot, Value::of_int(static_cast<std::int64_t>(++runs_))};
    return NewHole::derived("tpl", inputs, Kind::string).laid_out(Lines()).maybe_with_actions().value();
  }
  return tmpl::discreetly([&] { return render_text(real.bytes, folder, dot); }).with_sensitive();
}

Value Templates::render_field(const Value& text, const Place& place, const std::string& folder, const Value& dot) {
  const tmpl::Override file(file_, place.file());
  try {
    return render_text(text, folder, dot);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cancelled || !error.location().file.empty()) throw;
    throw error.at(place.location());
  }
}

Value Templates::run(const std::shared_ptr<const tmpl::File>& file, const std::string& folder, const Value& dot,
                     tmpl::Trace* trace) {
  if (depth_ == deepest_tpl) throw Error(ErrorCode::limit, "`tpl` calls itself without end");
  const tmpl::Override deeper(depth_, depth_ + 1);
  const tmpl::Override in_folder(folder_, std::string(folder));
  const tmpl::Override in_file(file_, std::string(file->path.empty() ? file_ : file->path));
  tmpl::Library library(&helpers_in(folder));
  library.add(file);
  ++runs_;
  try {
    return tmpl::Execution(library, *this, journal_, {}, trace).run(file->main.name, dot);
  } catch (const tmpl::NeedsDecision& open) {
    throw Error(ErrorCode::template_execution,
                concat("where a loop or a recursion ends ", not_known_yet(value_of(open.question))), {file->path});
  }
}

std::shared_ptr<const tmpl::File> Templates::parsed(const std::string& path, const std::string& source) {
  spend_steps(1 + source.size() / 32);
  auto& file = parsed_[{path, source}];
  if (!file) file = tmpl::parse(path, source, functions());
  return file;
}

const tmpl::Library& Templates::helpers_in(const std::string& folder) {
  if (const auto found = helpers_.find(folder); found != helpers_.end()) return found->second;
  tmpl::Library library;
  for (const std::string& path : options_.files->matching(folder, "_*.tpl"))
    library.add(parsed(path, options_.files->read_text(path)));
  return helpers_.emplace(folder, std::move(library)).first->second;
}

const HelmVersion& Templates::helm() const { return default_helm_version(); }

const tmpl::FunctionTable& Templates::functions() const { return function_table(); }

std::shared_ptr<const tmpl::File> Templates::parse_text(const Value& source) {
  spend_steps(1 + source.string().size() / 8);
  return tmpl::parse("", source, functions());
}

void Templates::note_program(std::string_view name) {
  programs_.insert(concat('`', name, "` in ", file_name_of(file_)));
}

// To the planner it is an input, since no memory will account for it.
Source Templates::note_draw(std::string_view function) {
  return {Source::Kind::input, *drawn_.insert(concat(function, " in ", file_name_of(file_))).first};
}

Value Templates::draw(const tmpl::Call& call) {
  constexpr std::size_t steps_per_draw = 200;
  spend_steps(steps_per_draw);
  const Source source = note_draw(call.function.name);
  const Value arguments = Value::of_list({call.arguments.begin(), call.arguments.end()});
  if (draws_ == Draws::generate && !has_holes(arguments)) {
    const Value plain = reveal(arguments);
    return tmpl::run_body(call, plain.items(), has_secrets(arguments)).with_sensitive();
  }
  const std::array inputs{arguments, make_unknown(source, UnknownType::any), Value::of_int(++draws_made_)};
  return NewHole::derived("draw", inputs, call.function.result).sensitive().within_scalar().detached().value();
}

Value Templates::clock() {
  const Source source = note_draw("now");
  return draws_ == Draws::generate ? now_ : make_unknown(source, UnknownType::string);
}

Value Templates::lookup(std::span<const Value> /*arguments*/) {
  throw Error(ErrorCode::internal, "a helmfile has no `lookup`");
}

void Templates::note_missing(std::string_view name) {
  tmpl::fail(concat("map has no entry for key ", go_quote(name), "; `get` and `hasKey` allow for that"));
}

}  // namespace chartplan::helmfile
