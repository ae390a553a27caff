// Follows $ref and its kin, within a document and to others.
#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/chart/schema/compiler.h"
#include "core/chart/schema/old_validator.h"
#include "core/chart/schema/uri.h"
#include "core/yaml/yaml.h"

namespace chartplan::chart::schema {
namespace {

// A server can answer every reference with a document that holds another.
constexpr std::size_t max_documents = 1000;

bool is_reference(Keyword keyword) {
  return keyword == Keyword::ref || keyword == Keyword::recursive_ref || keyword == Keyword::dynamic_ref;
}

const Value* child_named(const Value& parent, std::string_view token) {
  if (parent.is_map()) return parent.map().find(replace_all(replace_all(token, "~1", "/"), "~0", "~"));
  const auto index = parse_uint(token);
  return index && *index < parent.items().size() ? &parent.items()[*index] : nullptr;
}

}  // namespace

// As in Helm, a broken reference is no fault while it sits in a definition that nothing uses. The old validator
// follows those too.
void Compiler::link(Node& root) {
  to_link_.push_back(&root);
  while (!to_link_.empty()) {
    Node* node = to_link_.back();
    to_link_.pop_back();
    if (node == nullptr || std::exchange(node->is_linked, true)) continue;
    for (Rule& rule : node->rules) {
      if (is_reference(rule.keyword)) rule.schemas = {&follow(rule.argument->string(), *node->resource)};
      to_link_.insert(to_link_.end(), rule.schemas.begin(), rule.schemas.end());
    }
  }
}

Node& Compiler::follow(std::string_view reference, const Resource& from) {
  const auto [relative, escaped_fragment] = split_fragment(reference);
  const std::string uri = relative.empty() ? "" : resolve_uri(from.uri, relative);
  if (const auto draft = draft_at(uri); draft && escaped_fragment.empty() && !resource_by_uri_.contains(uri)) {
    Node& node = build(documents_.emplace_back(Value::of_map()), *from.root->resource, nullptr);
    node.metaschema = draft;
    return node;
  }

  const Resource& resource = uri.empty() ? from : resource_at(uri);
  const std::string fragment = percent_decode(escaped_fragment).value_or(std::string(escaped_fragment));
  if (fragment.empty()) return *resource.root;
  if (fragment.starts_with('/')) {
    if (Node* node = follow_pointer(fragment, resource)) return *node;
  } else if (const auto anchor = resource.anchors.find(fragment); anchor != resource.anchors.end()) {
    return *anchor->second;
  }
  throw Error(ErrorCode::schema, concat("the schema refers to ", show_text(reference), ", which is not there"));
}

// A pointer may lead where no keyword does. What it finds there is built now, within the nearest schema on the way.
Node* Compiler::follow_pointer(std::string_view pointer, const Resource& resource) {
  const Node* nearest = resource.root;
  const Value* value = nearest->source;
  std::deque<Step> steps;
  for (const std::string_view token : split(pointer.substr(1), "/")) {
    spend_steps();
    value = child_named(*value, token);
    if (value == nullptr) return nullptr;
    if (const auto found = nodes_.find(value); found != nodes_.end()) nearest = &found->second;
    steps.push_back({.before = steps.empty() ? nullptr : &steps.back(), .key = token});
  }
  return &build(*value, *nearest->resource, &steps.back());
}

const Resource& Compiler::resource_at(const std::string& uri) {
  const auto found = resource_by_uri_.find(uri);
  return found != resource_by_uri_.end() ? *found->second : *add_document(uri, load(uri), Draft::v2020).resource;
}

Value Compiler::load(const std::string& uri) {
  if (const auto found = loaded_.find(uri); found != loaded_.end()) return found->second;
  const auto refusal = [&uri](std::string_view reason) {
    return Error(ErrorCode::schema, concat("the schema refers to ", show_text(uri), ", ", reason));
  };
  if (loaded_.size() == max_documents)
    throw refusal(concat("after ", max_documents, " other documents, which is too many"));
  if (uri.starts_with("urn:") && options_.ignores_unknown_urns) {
    warnings_.push_back(
        {NoticeCode::unknown_schema,
         concat("the schema refers to ", show_text(uri), ", which is not known, so anything passes there"), uri});
    return loaded_[uri] = true;
  }
  if (!uri.starts_with("file:") && !uri.starts_with("http:") && !uri.starts_with("https:")) {
    throw refusal("which is not a file, http or https URL");
  }
  if (!uri.starts_with("file:") && !options_.follows_http) throw refusal("which this Helm does not download");
  if (!options_.fetch) {
    throw refusal("which is outside the chart; copy that schema into this one")
        .advising(uri.starts_with("file:") ? Remedy::none : Remedy::fetch_schemas);
  }
  return loaded_[uri] = parse(options_.fetch(uri), uri);
}

// A metaschema of the author's own counts as the draft that it is written in.
Draft Compiler::declared_draft(const Value& schema, Draft fallback) {
  if (options_.is_old_validator) return old_draft_of(schema).value_or(std::min(fallback, Draft::v7));
  if (!schema["$schema"].is_string()) return fallback;
  Value current = schema;
  for (std::size_t hops = 0; current["$schema"].is_string(); ++hops) {
    const std::string_view uri = current["$schema"].string();
    if (const auto draft = draft_at(uri)) return *draft;
    if (hops > loaded_.size())
      throw Error(ErrorCode::schema, concat("the $schema ", show_text(uri), " is not a known draft"));
    current = load(std::string(split_fragment(uri).uri));
  }
  return fallback;
}

Value Compiler::parse(std::string_view text, std::string_view uri) {
  try {
    return yaml::read_json(text, yaml::JsonNumbers::keep_integers);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::yaml) throw;
    // What a reference names may be any file, so nothing of it is repeated.
    if (uri != own_uri)
      throw Error(ErrorCode::schema, concat("the schema refers to ", show_text(uri), ", which is not JSON"));
    throw Error(ErrorCode::schema, concat("the schema is not JSON: ", error.message()), error.location());
  }
}

}  // namespace chartplan::chart::schema
