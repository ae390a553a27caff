// Turns schema documents into nodes. compiler.cpp checks and builds them, and references.cpp links them.
// Every fault is thrown as `schema`.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/notice.h"
#include "core/chart/schema/node.h"
#include "core/chart/schema/schema.h"
#include "core/chart/schema/violations.h"

namespace chartplan::chart::schema {

class Compiler {
 public:
  explicit Compiler(const Options& options) : options_(options) {}

  // The chart's own schema, linked to all that it needs.
  const Node& compile(std::string_view text);

  // Checks a plain value as a schema of that draft, and follows no reference.
  void check(const Value& schema, Draft draft);

  const Notices& warnings() const { return warnings_; }

 private:
  Node& add_document(const std::string& uri, Value document, Draft draft);
  Node& build(const Value& source, Resource& around, const Step* place);
  const KeywordSpec* keyword_in(const Value& source, const Value::Entry& entry, Draft draft) const;
  Resource& resource_of(Node& node, Resource& around, const Step* place);
  void add_anchors(Node& node, const Step* place);
  void add_rule(Node& node, const KeywordSpec& spec, const Value& argument, const Step* place);
  std::vector<Node*> build_inside(const Value& argument, Shape shape, Resource& resource, const Step* place);
  [[noreturn]] static void refuse(const Resource& resource, const Step* place, std::string_view problem);

  void link(Node& root);
  Node& follow(std::string_view reference, const Resource& from);
  Node* follow_pointer(std::string_view pointer, const Resource& resource);
  const Resource& resource_at(const std::string& uri);
  Value load(const std::string& uri);
  Draft declared_draft(const Value& schema, Draft fallback);
  static Value parse(std::string_view text, std::string_view uri);

  const Options& options_;
  bool mixes_drafts_ = false;  // the old validator, for a schema that names none of its drafts
  std::deque<Value> documents_;
  std::deque<Resource> resources_;
  std::map<std::string, Resource*> resource_by_uri_;
  std::unordered_map<const Value*, Node> nodes_;  // by their source
  std::vector<Node*> to_link_;
  std::map<std::string, Value> loaded_;
  Notices warnings_;
};

// Where Helm says that a chart's schema is. A relative reference therefore names a file in the root folder.
constexpr std::string_view own_uri = "file:///values.schema.json";

}  // namespace chartplan::chart::schema
