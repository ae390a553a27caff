// The aftermaths of the releases before one, laid over each other.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/release/address.h"
#include "core/set/aftermath.h"

namespace chartplan::set {

class Outlook {
 public:
  using Traces = std::map<manifest::ObjectKey, const Trace*>;
  using Test = std::function<bool(const manifest::ObjectKey& key, const Trace& trace)>;

  // After those that it has.
  void add(std::shared_ptr<const Aftermath> aftermath) { aftermaths_.push_back(std::move(aftermath)); }

  // Of each object, the trace that counts is the last. find() gives null if there is none.
  const Trace* find(const manifest::ObjectKey& key) const;
  Traces select(const Test& test) const;

  std::set<std::string> nameless_kinds() const;
  bool may_define_kinds() const;

  // What `lookup` found at an address, with the secrets of these releases marked.
  Value with_secrets_marked(const release::Address& address, const Value& found) const;

 private:
  std::vector<std::shared_ptr<const Aftermath>> aftermaths_;
};

// What `lookup` found, with change(key, object) in place of each object.
Value rewrite_found(const release::Address& address, const Value& found,
                    const std::function<Value(const manifest::ObjectKey& key, const Value& object)>& change);

}  // namespace chartplan::set
