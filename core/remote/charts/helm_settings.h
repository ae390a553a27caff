// The files in which Helm and Docker keep repositories and logins. They are only read, and no error quotes them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/remote/charts/source.h"
#include "core/value/value.h"

namespace chartplan::remote::charts {

// The items of repositories.yaml.
std::vector<Value> stored_repositories(const Settings& settings);

// `given`, with what it leaves open taken from one of those items.
Access with_stored_access(Access given, const Value& repository);

struct LoginFile {
  std::string path;
  Value content;
};

// Helm's, and then Docker's.
std::vector<LoginFile> login_files(const Settings& settings);

// Throws `file`, and does not repeat a key that was given where its path belongs. `role` is "client key", say.
std::string read_settings_file(const std::string& path, std::string_view role);

}  // namespace chartplan::remote::charts
