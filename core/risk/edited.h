// An object to which edits are made one by one. However many they are, each list and map is copied once.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/plan/plan.h"

namespace chartplan::risk {

class Edited {
 public:
  explicit Edited(Value value) : value_(std::move(value)) {}

  // A field that is removed becomes nil. An item leaves a gap in its list, so that later indexes still hold.
  void make(const plan::FieldChange& edit) { put(edit.path, edit.after, edit.edit == manifest::Edit::add); }
  void undo(const plan::FieldChange& edit) { put(edit.path, edit.before, edit.edit == manifest::Edit::remove); }

  Value value() const;

 private:
  using Labels = std::set<std::pair<std::string, std::size_t>>;  // each with the index of its item

  void put(std::span<const manifest::Step> path, const Value& part, bool is_another_item);
  void put_in_item(std::span<const manifest::Step> path, const Value& part, bool is_another_item);
  Edited& entry(const std::string& key);
  std::size_t index_of(const manifest::Step& step);
  std::optional<std::string> label(const std::string& key) const;

  Value value_;
  std::map<std::string, Edited> entries_;  // those that edits have reached
  std::vector<Edited> items_;              // all, once an edit has reached one
  std::map<std::string, Labels> labels_;   // by the field that names the items
};

}  // namespace chartplan::risk
