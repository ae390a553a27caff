#include "core/template/marked_source.h"

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/template/parser.h"
#include "core/value/tokens.h"

namespace chartplan::tmpl {
namespace {

void collect_texts(std::span<Node> nodes, std::vector<Node*>& texts) {
  const Nesting nesting;
  for (Node& node : nodes) {
    texts.push_back(node.kind == Node::Kind::text ? &node : nullptr);
    collect_texts(node.body, texts);
    collect_texts(node.otherwise, texts);
  }
}

// One view of the source, parsed with tokens in it.
struct Reading {
  Reading(const Value& source, View view, const FunctionTable& functions) : tokens({&source, 1}, view) {
    const Value text = tokens.substitute(source);
    actions = split(text.string(), "{{").size();
    file = parse("", text, functions);
    collect_texts(file->main.body, nodes);
    for (const Template& defined : file->definitions) collect_texts(defined.body, nodes);
    unplaced = tokens.restore(text.string()).gaps.size();
  }

  Text take_text(std::size_t index) {
    Text text = tokens.restore(nodes[index]->text);
    unplaced -= text.gaps.size();
    return text;
  }

  Tokens tokens;
  std::unique_ptr<File> file;
  std::vector<Node*> nodes;  // all of them in one order, with null for those that are not text
  std::size_t actions = 0;
  std::size_t unplaced = 0;  // tokens not yet found in a text node
};

std::unique_ptr<File> combine(Reading real, Reading shown) {
  if (real.actions != shown.actions || real.nodes.size() != shown.nodes.size()) return nullptr;
  for (std::size_t i = 0; i < shown.nodes.size(); ++i) {
    if ((real.nodes[i] == nullptr) != (shown.nodes[i] == nullptr)) return nullptr;
    if (shown.nodes[i] == nullptr) continue;
    const Value text = make_string(real.take_text(i), shown.take_text(i));
    shown.nodes[i]->marked = &shown.file->constants.emplace_front(Constant{text}).value;
  }
  // The shown tree is the one to run, since errors quote it.
  return real.unplaced == 0 && shown.unplaced == 0 ? std::move(shown.file) : nullptr;
}

}  // namespace

std::unique_ptr<File> parse_marked(const Value& source, const FunctionTable& functions) {
  try {
    return combine({source, View::real, functions}, {source, View::shown, functions});
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return nullptr;
  }
}

}  // namespace chartplan::tmpl
