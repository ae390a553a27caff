// A schema once it has been checked, and its references linked. Everything here belongs to a Compiler.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/chart/schema/keywords.h"

namespace chartplan::chart::schema {

struct Node;

// A document, or a part of one with an $id of its own.
struct Resource {
  std::string uri;
  Draft draft = Draft::v2020;
  Node* root = nullptr;
  bool has_old_formats = false;
  std::map<std::string, Node*, std::less<>> anchors;
};

struct Rule {
  Keyword keyword;
  std::string_view name;
  const Value* argument;

  // One for each item or entry of the argument (null where that is a list of names), or just one: the argument itself,
  // or what it refers to.
  std::vector<Node*> schemas;
};

struct Node {
  const Value* source = nullptr;  // a boolean or a map
  Resource* resource = nullptr;
  std::vector<Rule> rules;          // in the order of Keyword
  std::optional<Draft> metaschema;  // set if it stands for a draft's metaschema, which accepts that draft's schemas
  bool is_linked = false;

  bool is_false() const { return source->is_bool() && !source->boolean(); }

  const Rule* find(Keyword keyword) const {
    const auto found = std::ranges::find(rules, keyword, &Rule::keyword);
    return found != rules.end() ? &*found : nullptr;
  }
};

}  // namespace chartplan::chart::schema
