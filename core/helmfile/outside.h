// What a helmfile takes from outside its files: environment variables, and what programs print. A chart has none of it.
//
// A program is run once for the same arguments, however often a file is rendered.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/chart/glob.h"
#include "core/helmfile/options.h"
#include "core/remote/program.h"

namespace chartplan::helmfile {

class Outside {
 public:
  explicit Outside(const Options& options);

  // A string with its marks; nothing if the variable is not set.
  std::optional<Value> variable(std::string_view name) const;
  // For a variable that steers helmfile itself. Throws if it is unknown.
  std::string setting(std::string_view name) const;
  // Those of the options that are known, revealed: what a program gets on top of the process's own.
  std::vector<std::pair<std::string, std::string>> added_variables() const;

  // For `exec`. The result is unknown if a variable is, and sensitive if it holds a sensitive variable.
  Value output_of(remote::Program program);

  // What sops makes of the file. Nothing if it has no key for that, or is missing, and the options allow it.
  const std::optional<std::string>& decrypted(const std::string& path);

  // What compute() gave when it was first called with these arguments, for a function that is slow on purpose.
  Value remembered(std::vector<std::string> arguments, const std::function<Value()>& compute);

 private:
  bool holds_secret_variable(std::string_view text) const;
  std::optional<std::string> decrypt(const std::string& path) const;

  const Options& options_;
  std::vector<chart::Glob> sensitive_names_;
  std::map<std::vector<std::string>, Value> outputs_;
  std::map<std::vector<std::string>, Value> results_;
  std::map<std::string, std::optional<std::string>> plain_texts_;
};

}  // namespace chartplan::helmfile
