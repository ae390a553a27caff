#include "core/template/library.h"

namespace chartplan::tmpl {

void Library::add(std::shared_ptr<const File> file) {
  for (const Template& defined : file->definitions) add(defined);
  add(file->main);
  files_.push_back(std::move(file));
}

void Library::add(const Template& added) {
  if (!added.is_blank() || find(added.name) == nullptr) by_name_.insert_or_assign(added.name, &added);
}

const Template* Library::find(std::string_view name) const {
  for (const Library* library = this; library != nullptr; library = library->parent_) {
    if (const auto found = library->by_name_.find(name); found != library->by_name_.end()) return found->second;
  }
  return nullptr;
}

}  // namespace chartplan::tmpl
