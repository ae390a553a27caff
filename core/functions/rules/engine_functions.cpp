// The functions that need the executor or the cluster.
#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/functions/rules/rule.h"
#include "core/template/marked_source.h"
#include "core/value/tokens.h"
#include "core/value/truth.h"

namespace chartplan::functions {
namespace {

Value include(const Call& call, std::string_view name, const Value& dot) { return call.execution.include(name, dot); }

Value tpl(const Call& call, std::string_view text, const Value& dot) {
  const Value& source = call.arguments[0];
  spend_steps(text.size() / 32);
  if (!contains(text, "{{")) return tmpl::erase_no_value(source);
  return tmpl::erase_no_value(call.execution.run_text(call.execution.host().parse_text(source), dot));
}

Value lookup(const Call& call, std::string_view /*api_version*/, std::string_view /*kind*/,
             std::string_view /*namespace*/, std::string_view /*name*/) {
  return call.execution.host().lookup(call.arguments);
}

// The first argument says which template to run, and it is marked.
Value run_marked_template(const Call& call) {
  const Value& which = call.arguments[0];
  if (has_holes(which)) {
    // It could reach every map, so without this nothing after it would be known.
    call.execution.assume({concat("the unknown template that `", call.function.name, "` runs in ",
                                  call.execution.innermost_file(), " changes no value, as `set` or `merge` would"),
                           sources_of(which)});
    NewHole output = call.execution.fresh_hole({&which, 1}, Kind::string);
    return output.laid_out(Lines()).maybe_with_actions().caused_by(truth_hole(which)->cause()).value();
  }
  return run_body(call, std::array{reveal(which), call.arguments[1]}, /*may_be_secret=*/true).with_sensitive();
}

Ruling include_rule(const Call& call) {
  if (call.arguments[0].is_plain()) return std::nullopt;
  return run_marked_template(call);
}

Ruling tpl_rule(const Call& call) {
  const Value& source = call.arguments[0];
  if (source.is_plain()) return std::nullopt;
  const Text text = reveal_text(print_marked(source));
  spend_steps(text.bytes.size() / 32 + text.gaps.size());
  if (holes_may_hold_actions(call, text)) return run_marked_template(call);
  if (!contains(text.bytes, "{{")) return tmpl::erase_no_value(print_marked(source));
  auto file = tmpl::parse_marked(source, call.execution.host().functions());
  if (!file) return run_marked_template(call);
  return tmpl::erase_no_value(call.execution.run_text(std::move(file), call.arguments[1]));
}

}  // namespace

bool holes_may_hold_actions(const Call& call, const Text& text) {
  if (std::ranges::any_of(text.gaps, [](const auto& gap) { return gap.hole->taints().may_hold_actions; })) return true;
  // Each unknown input has this assumption from the start.
  for (const auto& gap : text.gaps) {
    for (const Source& source : gap.hole->sources()) {
      if (source.kind != Source::Kind::cluster) continue;
      call.execution.assume({"what is read from the cluster holds no `{{`", {source}});
    }
  }
  return false;
}

void define_engine_functions(FunctionTable& table) {
  define<include>(table, "include");
  define<tpl>(table, "tpl");
  define<lookup>(table, "lookup");
  table.at("lookup").result = Kind::map;
  refine(table, {"include"}, Reads::nothing, include_rule);
  refine(table, {"tpl"}, Reads::nothing, tpl_rule);

  // These have no body: the executor evaluates their operands one by one.
  static constexpr std::array operands{Param::any, Param::any};
  for (const std::string_view name : {"and", "or"})
    table[name] = {.name = name, .params = operands, .is_variadic = true};
}

}  // namespace chartplan::functions
