#include "core/chart/schema/compiler.h"

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/schema/old_validator.h"
#include "core/chart/schema/patterns.h"
#include "core/chart/schema/shapes.h"
#include "core/chart/schema/uri.h"

namespace chartplan::chart::schema {
namespace {

// Before 2019, a $ref hides what stands beside it.
bool is_bare_reference(const Value& schema, Draft draft) { return draft < Draft::v2019 && schema["$ref"].is_string(); }

UriWithFragment id_of(const Value& schema, Draft draft) {
  const std::string_view id = schema[draft == Draft::v4 ? "id" : "$id"].string_or();
  return id.empty() || is_bare_reference(schema, draft) ? UriWithFragment() : split_fragment(id);
}

}  // namespace

const Node& Compiler::compile(std::string_view text) {
  Value document = parse(text, own_uri);
  mixes_drafts_ = options_.is_old_validator && !old_draft_of(document);
  Node& root = add_document(std::string(own_uri), std::move(document), Draft::v2020);
  link(root);
  return root;
}

void Compiler::check(const Value& schema, Draft draft) { add_document(std::string(own_uri), schema, draft); }

Node& Compiler::add_document(const std::string& uri, Value document, Draft draft) {
  const Value& source = documents_.emplace_back(std::move(document));
  Resource& resource = resources_.emplace_back(Resource{.uri = uri, .draft = declared_draft(source, draft)});
  resource.root = &nodes_[&source];
  resource.has_old_formats = options_.is_old_validator;
  resource_by_uri_[uri] = &resource;
  return build(source, resource, nullptr);
}

Node& Compiler::build(const Value& source, Resource& around, const Step* place) {
  const Nesting nesting;
  Node& node = nodes_[&source];
  if (node.source != nullptr) return node;
  node.source = &source;
  node.resource = &around;
  if (source.is_bool() && around.draft != Draft::v4) return node;
  if (!source.is_map())
    refuse(around, place, around.draft == Draft::v4 ? "want an object" : "want an object or a boolean");

  node.resource = &resource_of(node, around, place);
  const Draft draft = node.resource->draft;
  for (const Value::Entry& entry : source.map()) {
    const Step step{.before = place, .key = entry.key.string()};
    if (const KeywordSpec* spec = keyword_in(source, entry, draft)) add_rule(node, *spec, entry.value, &step);
  }
  add_anchors(node, place);
  if (is_bare_reference(source, draft)) {
    // Helm's validator overlooks `const` when it hides the others.
    std::erase_if(node.rules,
                  [](const Rule& rule) { return rule.keyword != Keyword::ref && rule.keyword != Keyword::const_; });
  }
  std::ranges::sort(node.rules, {}, &Rule::keyword);
  return node;
}

const KeywordSpec* Compiler::keyword_in(const Value& source, const Value::Entry& entry, Draft draft) const {
  const std::string_view name = entry.key.string();
  if (options_.is_old_validator && old_validator_skips(source, name)) return nullptr;
  const bool is_flag_of_draft_4 = mixes_drafts_ && name.starts_with("exclusive") && entry.value.is_bool();
  return find_keyword(name, is_flag_of_draft_4 ? Draft::v4 : draft);
}

Resource& Compiler::resource_of(Node& node, Resource& around, const Step* place) {
  const Draft draft = declared_draft(*node.source, around.draft);
  const std::string_view id = id_of(*node.source, draft).uri;
  if (id.empty()) return around;
  const bool is_document = around.root == &node;
  Resource& resource = is_document ? around : resources_.emplace_back(Resource{.draft = draft, .root = &node});
  resource.uri = resolve_uri(around.uri, id);
  resource.has_old_formats = around.has_old_formats;
  const Resource* holder = resource_by_uri_.emplace(resource.uri, &resource).first->second;
  if (holder != &resource && !is_document && !options_.is_old_validator)
    refuse(around, place, concat("the id ", show_text(id), " is used twice"));
  return resource;
}

void Compiler::add_anchors(Node& node, const Step* place) {
  const Value& source = *node.source;
  Resource& resource = *node.resource;
  const auto add = [&](std::string_view name) {
    if (name.empty() || name.starts_with('/') || resource.anchors.emplace(name, &node).first->second == &node) return;
    if (!options_.is_old_validator) refuse(resource, place, concat("the anchor ", show_text(name), " is used twice"));
  };
  add(resource.draft < Draft::v2019 ? id_of(source, resource.draft).fragment : source["$anchor"].string_or());
  if (resource.draft == Draft::v2020 && source["$dynamicAnchor"].is_string()) {
    add(source["$dynamicAnchor"].string());
    to_link_.push_back(&node);  // a $dynamicRef can reach it without naming it
  }
}

void Compiler::add_rule(Node& node, const KeywordSpec& spec, const Value& argument, const Step* place) {
  Resource& resource = *node.resource;
  const std::string_view wanted = unmet_shape(spec.shape, argument, resource.draft);
  if (!wanted.empty()) refuse(resource, place, concat("want ", wanted));
  if (spec.name.starts_with("exclusive") && argument.is_bool()) {
    const std::string bound = ascii_lower(spec.name.substr(std::string_view("exclusive").size()));
    if (!node.source->map().contains(bound)) refuse(resource, place, concat("want ", show_text(bound), " beside it"));
  }
  if (spec.keyword == Keyword::pattern_properties) {
    for (const auto& [key, ignored] : argument.map()) {
      if (!is_valid_pattern(key.string()))
        refuse(resource, place, concat(show_text(key.string()), " is not a regular expression in Go's syntax"));
    }
  }
  std::vector<Node*> schemas = build_inside(argument, spec.shape, resource, place);
  if (options_.is_old_validator && spec.name == "definitions")
    to_link_.insert(to_link_.end(), schemas.begin(), schemas.end());
  if (spec.keyword != Keyword::none) node.rules.push_back({spec.keyword, spec.name, &argument, std::move(schemas)});
}

std::vector<Node*> Compiler::build_inside(const Value& argument, Shape shape, Resource& resource, const Step* place) {
  std::vector<Node*> schemas;
  if (shape < Shape::schema) return schemas;
  if (shape == Shape::schemas_by_name || shape == Shape::schemas_or_names_by_name) {
    schemas.reserve(argument.map().size());
    for (const auto& [key, child] : argument.map()) {
      const Step step{.before = place, .key = key.string()};
      const bool is_names = shape == Shape::schemas_or_names_by_name && child.is_list();
      schemas.push_back(is_names ? nullptr : &build(child, resource, &step));
    }
  } else if (argument.is_list() && (shape == Shape::schemas || shape == Shape::schema_or_schemas)) {
    for (const Value& item : argument.items()) {
      const Step step{.before = place, .index = schemas.size()};
      schemas.push_back(&build(item, resource, &step));
    }
  } else if (argument.is_bool() && shape == Shape::schema_or_boolean) {
    schemas.push_back(&(nodes_[&argument] = {.source = &argument, .resource = &resource}));
  } else {
    schemas.push_back(&build(argument, resource, place));
  }
  return schemas;
}

void Compiler::refuse(const Resource& resource, const Step* place, std::string_view problem) {
  const std::string name = resource.uri == own_uri ? "the schema" : concat("the schema ", show_text(resource.uri));
  throw Error(ErrorCode::schema,
              concat(name, " is not valid against its metaschema at ", show_path(place), ": ", problem));
}

}  // namespace chartplan::chart::schema
