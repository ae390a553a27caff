// The commands. Each takes the arguments after its name, returns the exit status, and throws to fail.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace chartplan::cli {

using Arguments = std::span<const std::string>;

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(Arguments);
};

constexpr int exit_success = 0;
constexpr int exit_failure = 1;
constexpr int exit_changes = 2;
constexpr int exit_gated = 3;  // --fail-on

// Its message is printed, so it must hold no secret, and hence no argument that could be one.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The library refused for --fail-on.
class Gated : public Failure {
 public:
  using Failure::Failure;
};

int run_template(Arguments arguments);
int run_plan(Arguments arguments);
int run_apply(Arguments arguments);
int run_resolve(Arguments arguments);
int run_compare(Arguments arguments);
int run_helmfile(Arguments arguments);
int run_explain(Arguments arguments);
int run_show(Arguments arguments);
int run_diff(Arguments arguments);
int run_diff_revisions(Arguments arguments);
int run_canonicalize(Arguments arguments);
int run_helm_diff(Arguments arguments);
int run_completion(Arguments arguments);
int run_version(Arguments arguments);

}  // namespace chartplan::cli
