// Writing and reading YAML and JSON. An unknown that makes the round trip comes back as itself.
#include "core/functions/rules/rule.h"
#include "core/value/tokens.h"
#include "core/yaml/marked.h"
#include "core/yaml/yaml.h"

namespace chartplan::functions {
namespace {

template <bool is_block_style>
Ruling write_rule(const Call& call) {
  const Value& document = call.arguments[0];
  const bool is_whole = document.is_unknown() || (document.is_map() && !document.revealed().map().unlisted().is_nil());
  const auto carry = [&](const Hole& hole) {
    NewHole text = NewHole::text_of(call.function.name, hole).serializing(value_of(&hole));
    text.non_empty(hole.is_non_empty() || is_whole).within_scalar();  // the writer keeps it inside its node
    const bool is_list = hole.kind() == Kind::list;
    if (is_block_style && is_whole && (is_list || hole.kind() == Kind::map || hole.kind() == Kind::unknown)) {
      text.laid_out({.depth = line_depth(0, is_list), .last_indent = Lines::none, .starts_item = is_list});
    }
    return text.finish();
  };
  const bool may_be_secret = has_secrets(document);
  return compute_with_tokens(
      call.arguments, [&](auto plain) { return run_body(call, plain, may_be_secret); }, carry, OpenEntries::keep);
}

Value read_json_document(std::string_view text) { return yaml::read_json(text); }

// What is not a document of the wanted kind is left to the default rule, which gives the function's own account of it.
template <yaml::Reader read>
Ruling read_rule(const Call& call) {
  Value document;
  try {
    document = yaml::read_marked(call.arguments[0], read);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return std::nullopt;
  }
  const Kind wanted = call.function.result;
  if (document.is_nil() || (wanted != Kind::unknown && eventual_kind(document) != wanted)) return std::nullopt;
  return document;
}

}  // namespace

void add_serializing_rules(FunctionTable& table) {
  refine(table, {"toYaml", "mustToYaml", "toYamlPretty"}, Reads::everything, write_rule<true>);
  refine(table, {"toJson", "mustToJson", "toRawJson", "mustToRawJson", "toPrettyJson", "mustToPrettyJson"},
         Reads::everything, write_rule<false>);
  refine(table, {"fromYaml", "fromYamlArray"}, Reads::everything, read_rule<yaml::read>);
  refine(table, {"fromJson", "mustFromJson", "fromJsonArray"}, Reads::everything, read_rule<read_json_document>);
}

}  // namespace chartplan::functions
