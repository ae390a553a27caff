// The flags that give values and mark them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/flags/flags.h"
#include "cli/library.h"

namespace chartplan::cli {

class ValueFlags {
 public:
  void add_to(Flags& flags);
  // Only a plan can take these.
  void add_unknowns_to(Flags& flags);

  // Reads the files, and leaves those at a URL to the library.
  void write_into(Json& request, std::optional<int> download_seconds = {}) const;

 private:
  struct Document {
    std::string path;
    bool is_sensitive = false;
    bool is_unknown = false;
  };

  struct Setting {
    enum class Form { secret, secret_file, unknown };

    Form form;
    std::string path;
    std::string operand;  // the value, the file's path or the type
  };

  Flags::Take take_document(Document marks);
  Flags::Take take_setting(Setting::Form form);

  std::vector<Document> documents_;
  std::vector<std::string> set_, set_string_, set_json_, set_file_, set_literal_;
  std::vector<Setting> settings_;
  std::vector<std::string> sensitive_paths_, sensitive_keys_;
  bool guess_secrets_ = true;
};

}  // namespace chartplan::cli
