// Statements and expressions.
#include "core/usage/reader.h"

#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/functions/table.h"
#include "core/template/execution.h"
#include "core/template/parser.h"
#include "core/value/text.h"

namespace chartplan::usage {
namespace {

using tmpl::Node;
using tmpl::Operand;

void add_strings(const Value& value, std::vector<Value>& strings) {
  const Nesting nesting;
  if (value.is_string()) strings.push_back(value.revealed().value());
  if (value.kind() == Kind::marked) strings.emplace_back(reveal_text(value).bytes);
  for (const Value& item : value.revealed().items()) add_strings(item, strings);
  if (!value.is_map()) return;
  for (const auto& entry : value.revealed().map()) {
    strings.push_back(entry.key);
    add_strings(entry.value, strings);
  }
}

}  // namespace

Reader::Reader(const render::Inputs& inputs) : inputs_(inputs), parts_(*inputs.chart, *inputs.helm, root_) {}

void Reader::read_file(const Part& part, const tmpl::File& file) { enter(file.main, dot_of(part)); }

void Reader::read_texts() {
  if (dots_of_tpl_.empty()) return;
  std::vector<Value> texts;
  add_strings(inputs_.values, texts);
  for (const Part& part : parts_.all()) {
    add_strings(part.chart->defaults, texts);
    for (const chart::File& file : part.chart->files) {
      if (!file.path.starts_with("crds/") && !file.path.ends_with(".md")) texts.push_back(file.content);
    }
  }
  std::erase_if(texts, [](const Value& text) { return !contains(text.string(), "{{"); });
  // NOLINTNEXTLINE(modernize-loop-convert): a text may call `tpl` with yet another dot
  for (std::size_t i = 0; i < dots_of_tpl_.size(); ++i) {
    for (const Value& text : texts) read_text(text, dots_of_tpl_[i]);
  }
}

bool Reader::finish_pass() {
  shapes_.settle_writes();
  entered_.clear();
  return std::exchange(growth_before_pass_, shapes_.growth()) != shapes_.growth();
}

Shape Reader::dot_of(const Part& part) {
  const Nesting nesting;
  const auto text = [&](std::string_view it) { return shapes_.text(it); };
  std::vector<Shape> subcharts;
  for (const Part* subchart : part.subcharts)
    subcharts.insert(subcharts.end(), {text(subchart->name), dot_of(*subchart)});
  const Shape opaque = shapes_.opaque();
  return shapes_.dict(std::array{text("Values"), shapes_.place(*part.values),                             //
                                 text("Chart"), shapes_.dict(std::array{text("Name"), text(part.name)}),  //
                                 text("Template"),
                                 shapes_.dict(std::array{text("BasePath"), text(part.path + "/templates")}),  //
                                 text("Subcharts"), shapes_.dict(subcharts),                                  //
                                 text("Release"), opaque, text("Capabilities"), opaque, text("Files"), opaque});
}

void Reader::enter(const tmpl::Template& callee, Shape dot) {
  constexpr int deepest_recursion = 3;
  if (!entered_.emplace(&callee, dot).second) return;
  int& open = open_calls_[&callee];
  if (open == deepest_recursion) return shapes_.consume(dot);
  const tmpl::Override deeper(open, open + 1);
  const tmpl::Override frame(variables_, Variables(callee.slots));
  variables_.front() = dot;
  read(callee.body, dot);
}

void Reader::include(Shape name, Shape dot) {
  shapes_.consume(name);
  for (const Atom* atom : (name == Shape() ? shapes_.opaque() : name).atoms()) {
    if (atom->kind != Atom::Kind::text) {
      shapes_.consume(dot);
    } else if (const tmpl::Template* callee = parts_.find(atom->text)) {
      enter(*callee, dot);
    }
  }
}

void Reader::read_text(const Value& text, Shape dot) {
  auto found = texts_.find(text.string());
  if (found == texts_.end()) {
    found = texts_.emplace(text.string(), nullptr).first;
    try {
      std::shared_ptr<const tmpl::File> file =
          tmpl::parse("", Value(text.string()), functions::function_table(*inputs_.helm));
      found->second = &file->main;
      parts_.add_definitions(std::move(file));
    } catch (const Error& error) {
      if (error.is_fatal()) throw;
      // Mostly it is meant for another program. But a template may also be spread over several strings.
      if (contains(text.string(), ".Values")) root_.is_lost = true;
    }
  }
  if (found->second != nullptr) enter(*found->second, dot);
}

void Reader::read(Nodes nodes, Shape dot) {
  const Nesting nesting;
  spend_steps(nodes.size());
  for (const Node& node : nodes) {
    switch (node.kind) {
      case Node::Kind::action:
        if (const Shape value = evaluate(*node.pipeline, dot); node.pipeline->variables.empty()) shapes_.consume(value);
        break;
      case Node::Kind::if_:
      case Node::Kind::with: read_condition(node, dot); break;
      case Node::Kind::range: read_range(node, dot); break;
      case Node::Kind::template_:
        include(shapes_.text(node.text), node.pipeline != nullptr ? evaluate(*node.pipeline, dot) : Shape());
        break;
      case Node::Kind::text:
      case Node::Kind::break_:
      case Node::Kind::continue_: break;
    }
  }
}

void Reader::read_condition(const Node& node, Shape dot) {
  const Shape condition = evaluate(*node.pipeline, dot);
  Variables other = variables_;
  read(node.body, node.kind == Node::Kind::with ? condition : dot);
  std::swap(other, variables_);
  read(node.otherwise, dot);
  join(other);
}

void Reader::read_range(const Node& node, Shape dot) {
  const Shape collection = evaluate(*node.pipeline, dot);
  const auto round = [&](Shape key, Shape element) {
    const auto slots = node.pipeline->variables;
    if (slots.size() == 2) assign(slots.front(), key);
    if (!slots.empty()) assign(slots.back(), element);
    read(node.body, element);
  };
  // Round by round, which follows a walk along the keys of a path.
  if (collection.atoms().size() == 1 && !collection.atoms().front()->items.empty()) {
    const std::vector<Shape>& items = collection.atoms().front()->items;
    for (std::size_t i = 0; i < items.size(); ++i) round(shapes_.text(concat(i)), items[i]);
    return;
  }
  // A second round sees what the first assigned.
  for (int rounds = node.assigned.empty() ? 1 : 2; rounds > 0; --rounds) {
    const Variables before = variables_;
    round(shapes_.keys(collection), shapes_.elements(collection));
    join(before);
  }
  const Variables after = variables_;
  read(node.otherwise, dot);
  join(after);
}

void Reader::assign(tmpl::Slot slot, Shape value) {
  if (slot != tmpl::undefined_slot) variables_[slot] = value;
}

void Reader::join(const Variables& other) {
  std::ranges::transform(variables_, other, variables_.begin(), [&](Shape a, Shape b) { return shapes_.either(a, b); });
}

Shape Reader::evaluate(const tmpl::Pipeline& pipeline, Shape dot) {
  const Nesting nesting;
  std::optional<Shape> value;
  for (const tmpl::Command& command : pipeline.commands) value = evaluate(command, dot, value);
  for (const tmpl::Slot slot : pipeline.variables) assign(slot, value.value_or(Shape()));
  return value.value_or(Shape());
}

Shape Reader::evaluate(tmpl::Command command, Shape dot, std::optional<Shape> piped) {
  const Operand& head = command.front();
  std::vector<Shape> arguments;
  for (const Operand& operand : command.subspan(1)) arguments.push_back(evaluate({&operand, 1}, dot, {}));
  if (piped) arguments.push_back(*piped);
  if (head.kind == Operand::Kind::function && head.fields.empty()) return call(head, arguments);

  Shape holder = evaluate_term(head, dot);
  for (const std::string_view& name : head.fields) {
    if (name == "YAML" || (&name == &head.fields.back() && !arguments.empty())) {  // a method
      shapes_.consume(holder);
      return consumed(arguments);
    }
    if (name != "AsMap") holder = shapes_.entry(holder, name);
  }
  return holder;
}

Shape Reader::evaluate_term(const Operand& operand, Shape dot) {
  switch (operand.kind) {
    case Operand::Kind::dot: return dot;
    case Operand::Kind::variable: return operand.slot != tmpl::undefined_slot ? variables_[operand.slot] : Shape();
    case Operand::Kind::function: return call(operand, {});
    case Operand::Kind::pipeline: return evaluate(*operand.pipeline, dot);
    case Operand::Kind::nil: return {};
    case Operand::Kind::constant: break;
  }
  const tmpl::Constant& constant = *operand.constant;
  if (constant.value.is_string()) return shapes_.text(constant.value.string());
  return constant.as_int ? shapes_.text(concat(*constant.as_int)) : shapes_.opaque();
}

}  // namespace chartplan::usage
