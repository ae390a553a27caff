#include "core/chart/schema/evaluator.h"

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/chart/schema/compiler.h"
#include "core/chart/schema/formats.h"
#include "core/chart/schema/uri.h"
#include "core/value/marks.h"
#include "core/value/text.h"
#include "core/yaml/yaml.h"

namespace chartplan::chart::schema {
namespace {

bool is_secret(const Value& value) {
  return value.is_sensitive() || (value.is_map() && value.map().has_secret_keys()) ||
         (value.kind() == Kind::marked && value.marked().shown());
}

// What a schema asks for, with the arguments that are short enough to read.
std::string demands_of(const Node& node) {
  std::vector<std::string> demands;
  for (const Rule& rule : node.rules) {
    const std::string argument = yaml::write_json(*rule.argument, {.escape_html = false});
    demands.push_back(concat(rule.name, " ", argument.size() <= 200 ? argument : "..."));
  }
  return demands.empty() ? "its schema" : join(demands, ", ");
}

bool is_circular(const Visit& visit, const Node& target) {
  for (const Visit* open = &visit; open != nullptr && &open->value == &visit.value; open = open->outer) {
    spend_steps();
    if (&open->node == &target) return true;
  }
  return false;
}

bool has_dynamic_anchor(const Node& node, std::string_view name) {
  return node.resource->draft == Draft::v2020 && !name.empty() && (*node.source)["$dynamicAnchor"].string_or() == name;
}

bool has_recursive_anchor(const Node& node) {
  return node.resource->draft == Draft::v2019 && identical((*node.source)["$recursiveAnchor"], true);
}

// A dynamic reference goes to the outermost resource on the way here that has the same anchor as its static target.
const Node& target_of(const Visit& visit, const Rule& rule) {
  const Node* target = rule.schemas[0];
  const std::string_view name = split_fragment(rule.argument->string()).fragment;
  const bool is_recursive = rule.keyword == Keyword::recursive_ref && has_recursive_anchor(*target);
  const bool is_dynamic = rule.keyword == Keyword::dynamic_ref && has_dynamic_anchor(*target, name);
  for (const Visit* open = &visit; open != nullptr && (is_recursive || is_dynamic); open = open->outer) {
    spend_steps();
    const Resource& resource = *open->node.resource;
    const auto anchor = resource.anchors.find(name);
    if (is_recursive && has_recursive_anchor(*resource.root)) target = &open->node;
    if (is_dynamic && anchor != resource.anchors.end() && has_dynamic_anchor(*anchor->second, name))
      target = anchor->second;
  }
  return *target;
}

}  // namespace

Verdict Evaluator::judge(const Node& schema, const Value& values) {
  Visit visit{.node = schema, .value = values, .is_quiet = true};
  return run(visit);
}

std::string Evaluator::explain(const Node& schema, const Value& values) {
  Visit visit{.node = schema, .value = values};
  run(visit);
  violations_.drop_lone_heading(0);
  return std::exchange(violations_, {}).text();
}

Verdict Evaluator::run(Visit& visit) {
  const Nesting nesting;
  if (visit.node.is_false()) return fail(visit, "false schema");
  if (!visit.is_quiet && is_secret(visit.value)) return run_on_secret(visit);
  if (visit.value.is_sensitive()) return run_revealed(visit);
  if (visit.node.metaschema) return metaschema(visit, *visit.node.metaschema);
  if (!visit.node.rules.empty() && visit.node.rules.back().keyword >= Keyword::unevaluated_properties) {
    visit.covered.resize(visit.value.is_map() ? visit.value.map().size() : visit.value.items().size());
  }
  const std::size_t mark = violations_.mark();
  const Verdict verdict = run_rules(visit);
  if (!visit.is_quiet) violations_.gather(visit.place, mark);
  return verdict;
}

Verdict Evaluator::run_rules(Visit& visit) {
  Verdict verdict = Verdict::yes;
  for (const Rule& rule : visit.node.rules) {
    verdict = std::min(verdict, apply(visit, rule));
    if (verdict == Verdict::no && (visit.is_quiet || rule.keyword <= Keyword::format)) break;
  }
  return verdict;
}

// Which keyword a secret breaks would tell something about it, so the message lists them all.
Verdict Evaluator::run_on_secret(Visit& visit) {
  visit.is_quiet = true;
  const Verdict verdict = run(visit);
  visit.is_quiet = false;
  return verdict == Verdict::no ? fail(visit, sensitive_label, " does not satisfy ", demands_of(visit.node)) : verdict;
}

// Only a quiet visit gets here, so nothing is told of the content but the verdict.
Verdict Evaluator::run_revealed(Visit& visit) {
  const Value content = visit.value.revealed().value();
  Visit inner{.node = visit.node, .value = content, .place = visit.place, .outer = visit.outer, .is_quiet = true};
  const Verdict verdict = run(inner);
  visit.covered = std::move(inner.covered);
  return verdict;
}

Verdict Evaluator::apply(Visit& visit, const Rule& rule) {
  if (const Kind subject = subject_of(rule.keyword); subject != Kind::unknown) {
    const Kind kind = json_kind(visit.value);
    if (kind == Kind::floating && rule.keyword == Keyword::format && visit.node.resource->has_old_formats &&
        find_old_format(rule.argument->string()) != nullptr) {
      return fail(visit, "a number is not valid ", rule.argument->string());
    }
    if (kind != subject && kind != Kind::unknown) return Verdict::yes;
    if (is_open(visit.value)) return Verdict::maybe;
    if (kind == Kind::map) return on_object(visit, rule);
    if (kind == Kind::list) return on_array(visit, rule);
    return kind == Kind::string ? on_string(visit, rule) : on_number(visit, rule);
  }
  switch (rule.keyword) {
    case Keyword::type: return type(visit, rule);
    case Keyword::const_:
    case Keyword::enum_: return one_of_constants(visit, rule);
    case Keyword::ref:
    case Keyword::recursive_ref:
    case Keyword::dynamic_ref: return reference(visit, rule);
    case Keyword::not_:
      return conclude(visit, opposite(quietly_here(visit, *rule.schemas[0], Verdict::no)), "'not' failed",
                      violations_.mark());
    case Keyword::all_of: return all_of(visit, rule);
    case Keyword::any_of: return any_of(visit, rule);
    case Keyword::one_of: return one_of(visit, rule);
    case Keyword::if_: return conditional(visit, rule);
    default: return Verdict::yes;  // `then` and `else` go with `if`
  }
}

Verdict Evaluator::here(Visit& visit, const Node& schema, Verdict applies) {
  if (applies == Verdict::no) return Verdict::yes;
  if (applies == Verdict::maybe) return std::max(applies, quietly_here(visit, schema, applies));
  Visit inner{schema, visit.value, visit.place, &visit, visit.is_quiet, std::vector<Verdict>(visit.covered.size())};
  const Verdict verdict = run(inner);
  spend_steps(visit.covered.size() / 8);
  for (std::size_t i = 0; i < visit.covered.size(); ++i) visit.cover(i, std::min(verdict, inner.covered[i]));
  return verdict;
}

Verdict Evaluator::quietly_here(Visit& visit, const Node& schema, Verdict counts) {
  Visit quiet{visit.node, visit.value, visit.place, visit.outer, true, std::vector<Verdict>(visit.covered.size())};
  const Verdict verdict = here(quiet, schema);
  for (std::size_t i = 0; i < visit.covered.size(); ++i) visit.cover(i, std::min(counts, quiet.covered[i]));
  return verdict;
}

Verdict Evaluator::below(const Visit& visit, const Node& schema, const Value& part, Step step, Verdict applies) {
  if (applies == Verdict::no) return Verdict::yes;
  step.before = visit.place;
  Visit inner{schema, part, &step, &visit, visit.is_quiet || applies == Verdict::maybe};
  return std::max(opposite(applies), run(inner));
}

Verdict Evaluator::reference(Visit& visit, const Rule& rule) {
  const Node& target = target_of(visit, rule);
  if (is_circular(visit, target)) {
    return fail(visit, "following ", show_text(rule.argument->string()), " causes a reference cycle");
  }
  const std::size_t mark = violations_.mark();
  const Verdict verdict = here(visit, target);
  violations_.keep_heading(mark);
  return verdict;
}

Verdict Evaluator::all_of(Visit& visit, const Rule& rule) {
  const std::size_t mark = violations_.mark();
  Verdict verdict = Verdict::yes;
  for (const Node* schema : rule.schemas) {
    verdict = std::min(verdict, here(visit, *schema));
    if (verdict == Verdict::no && visit.is_quiet) break;
  }
  return conclude(visit, verdict, "'allOf' failed", mark);
}

Verdict Evaluator::any_of(Visit& visit, const Rule& rule) {
  const std::size_t mark = violations_.mark();
  Verdict verdict = Verdict::no;
  for (const Node* schema : rule.schemas) {
    verdict = std::max(verdict, here(visit, *schema));
    if (verdict == Verdict::yes && visit.covered.empty()) break;
  }
  return conclude(visit, verdict, "'anyOf' failed", mark);
}

Verdict Evaluator::one_of(Visit& visit, const Rule& rule) {
  const std::size_t mark = violations_.mark();
  std::optional<std::size_t> matched;
  bool may_match_more = false;
  for (std::size_t i = 0; i < rule.schemas.size(); ++i) {
    const Verdict verdict = here(visit, *rule.schemas[i]);
    may_match_more |= verdict == Verdict::maybe;
    if (verdict != Verdict::yes) continue;
    if (matched) {
      violations_.drop_since(mark);
      return fail(visit, "'oneOf' failed, subschemas ", *matched, ", ", i, " matched");
    }
    matched = i;
  }
  return conclude(visit, may_match_more ? Verdict::maybe : verdict_of(matched.has_value()),
                  "'oneOf' failed, none matched", mark);
}

Verdict Evaluator::conditional(Visit& visit, const Rule& rule) {
  const Verdict holds = quietly_here(visit, *rule.schemas[0]);
  const auto branch = [&](Keyword keyword, Verdict applies) {
    const Rule* found = visit.node.find(keyword);
    return found != nullptr ? here(visit, *found->schemas[0], applies) : Verdict::yes;
  };
  const Verdict then = branch(Keyword::then, holds);
  return std::min(then, branch(Keyword::else_, opposite(holds)));
}

Verdict Evaluator::metaschema(const Visit& visit, Draft draft) {
  if (has_holes(visit.value)) return Verdict::maybe;
  const Options offline;
  try {
    Compiler(offline).check(reveal(visit.value), draft);
    return Verdict::yes;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::schema) throw;
    return fail(visit, has_secrets(visit.value) ? "not a valid schema" : error.message());
  }
}

Verdict Evaluator::conclude(const Visit& visit, Verdict verdict, std::string_view message, std::size_t causes) {
  if (verdict != Verdict::no) {
    violations_.drop_since(causes);
  } else if (!visit.is_quiet) {
    violations_.add(visit.place, message, causes);
  }
  return verdict;
}

}  // namespace chartplan::chart::schema
