// Templates by name: the files of a chart and what they define.
#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/template/tree.h"

namespace chartplan::tmpl {

class Library {
 public:
  // With a parent, it overlays that one, as the definitions in a string given to `tpl` do.
  explicit Library(const Library* parent = nullptr) : parent_(parent) {}

  // A template replaces an earlier one of its name, unless it is blank.
  void add(std::shared_ptr<const File> file);

  const Template* find(std::string_view name) const;

 private:
  void add(const Template& added);

  const Library* parent_;
  std::vector<std::shared_ptr<const File>> files_;
  std::unordered_map<std::string_view, const Template*> by_name_;
};

}  // namespace chartplan::tmpl
