// Text, actions, if, with, range and template.

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/template/execution.h"
#include "core/template/trace.h"
#include "core/value/print.h"
#include "core/value/tokens.h"
#include "core/value/truth.h"

namespace chartplan::tmpl {
namespace {

Value element_of(const Value& collection, const Value& element) {
  if (collection.is_sensitive()) return element.with_sensitive();
  return element.is_nil() && element.is_plain() ? Value::of_held_nil() : element;
}

}  // namespace

Execution::Flow Execution::execute(std::span<const Node> nodes, const Value& dot) {
  const Nesting nesting;
  spend_steps(nodes.size());
  for (const Node& node : nodes) {
    Flow flow = Flow::next;
    const std::size_t start = trace_ != nullptr ? out_->size() : 0;
    switch (node.kind) {
      case Node::Kind::text:
        if (node.marked != nullptr) {
          out_->append_string(*node.marked);
        } else {
          out_->append(node.text);
        }
        break;
      case Node::Kind::action:
        if (const Value value = evaluate(*node.pipeline, dot); node.pipeline->variables.empty()) print(value);
        break;
      case Node::Kind::if_:
      case Node::Kind::with: flow = execute_condition(node, dot); break;
      case Node::Kind::range: flow = execute_range(node, dot); break;
      case Node::Kind::template_: execute_template(node, dot); break;
      case Node::Kind::break_: flow = Flow::break_; break;
      case Node::Kind::continue_: flow = Flow::continue_; break;
    }
    if (trace_ != nullptr) trace_->wrote(*out_, start, node, *frame_.file);
    check_string_size(out_->size());
    if (flow != Flow::next) return flow;
  }
  return Flow::next;
}

Execution::Flow Execution::execute_condition(const Node& node, const Value& dot) {
  const Value condition = evaluate(*node.pipeline, dot);
  const auto side = [&](bool truth) {
    return truth ? execute(node.body, node.kind == Node::Kind::with ? condition : dot) : execute(node.otherwise, dot);
  };
  const auto truth = decisions_.truth_of(condition);
  return truth ? side(*truth) : fork_output(condition, node.live_slots, side);
}

Execution::Flow Execution::execute_range(const Node& node, const Value& dot) {
  const Value collection = evaluate(*node.pipeline, dot);
  const std::string_view place = node.pipeline->commands.back().front().spelling;
  const auto round = [&](const Value& key, const Value& element) {
    return execute_round(node, key, element_of(collection, element));
  };
  const auto count = [&](std::int64_t size, const auto& element_at) {
    for (std::int64_t index = 0; index < size && round(Value::of_int(index), element_at(index));) ++index;
    return size > 0;
  };

  const Override exact(is_in_unknown_range_, false);      // rounds of this loop are real ones
  const Value::Revealed content = collection.revealed();  // each element gets the mark back
  bool has_run = false;
  const Kind kind = eventual_kind(collection);
  if (kind == Kind::boolean || kind == Kind::string || kind == Kind::object || collection.is_float()) {
    reject(place, concat("range can't iterate over ", display(collection)));
  } else if (collection.is_unknown() || (collection.is_map() && has_unknown_keys(content.map()))) {
    return execute_unknown_range(node, collection, dot);
  } else if (kind == Kind::list) {
    has_run = count(std::ssize(content.list()), [&](std::int64_t index) { return content.list()[index]; });
  } else if (kind == Kind::bytes) {
    has_run = count(std::ssize(content.string()), [&](std::int64_t index) {
      return Value::of_int(static_cast<unsigned char>(content.string()[index]), IntType::uint8);
    });
  } else if (kind == Kind::integer) {
    if (node.pipeline->variables.size() > 1) reject(place, "can't use a number to iterate over more than one variable");
    has_run = count(content.integer(), [&](std::int64_t index) { return Value::of_int(index, collection.int_type()); });
  } else if (kind == Kind::map) {
    const std::vector entries(content.map().begin(), content.map().end());  // the body may write to the map
    const bool hides_keys = collection.is_sensitive() || content.map().has_secret_keys();
    for (const auto& [key, element] : entries) {
      if (!round(key.sensitive_if(hides_keys), element)) break;
    }
    has_run = !entries.empty();
  }
  // In Go, a `break` in the else part ends this range, not the one around it.
  return has_run || execute(node.otherwise, dot) != Flow::continue_ ? Flow::next : Flow::continue_;
}

// Gives whether the loop goes on.
bool Execution::execute_round(const Node& node, const Value& key, const Value& element) {
  const auto slots = node.pipeline->variables;
  if (slots.size() == 2) assign(variables_[frame_.base + slots.front()], key);
  if (!slots.empty()) assign(variables_[frame_.base + slots.back()], element);
  const Round round{key, element, round_};
  const Override<const Round*> innermost(round_, &round);
  return execute(node.body, element) != Flow::break_;
}

void Execution::execute_template(const Node& node, const Value& dot) {
  const Template* callee = library_->find(node.text);
  if (callee == nullptr) reject(node.place, concat("no template ", go_quote(node.text), " is defined"));
  enter(*callee, node.pipeline != nullptr ? evaluate(*node.pipeline, dot) : Value());
}

void Execution::print(const Value& value) {
  if (value.is_string() || value.kind() == Kind::marked) {
    out_->append_string(value);
  } else if (value.is_nil()) {
    out_->append_string(Value("<no value>").sensitive_if(value.is_sensitive()));
  } else if (marks_of(value).any()) {
    out_->append_string(print_marked(value));
  } else if (const Method* string = find_method(value, "String")) {
    print(string->body(value, {}));  // an action finds it on a pointer receiver too, which fmt does not
  } else {
    out_->append(print_value(value));
  }
}

}  // namespace chartplan::tmpl
