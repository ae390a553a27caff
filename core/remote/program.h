// Runs a program for what it prints, such as credentials. Its standard error is ours, so that its prompts and
// complaints reach the user.
#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.h"

namespace chartplan::remote {

struct Program {
  std::vector<std::string> arguments;                            // the first is a path, or a name on PATH
  std::vector<std::pair<std::string, std::string>> environment;  // laid over ours
  bool reads_terminal = false;                                   // if not, its standard input is `input`
  std::chrono::seconds timeout = std::chrono::minutes(5);        // a person may be logging in
  std::string input;
  std::string harmless_complaint;     // a program that fails after printing just this has not failed
  std::string gives = "credentials";  // for saying what is awaited
  std::string folder = {};            // in which it runs; empty for ours
  std::size_t most_output = 1U << 20U;
  bool is_quiet = false;  // its standard error goes nowhere
};

struct Ending {
  int status = 0;
  std::string output;
};

// As run_program(), but any exit status is an answer.
Ending try_program(const Program& program, ErrorCode fault);

// What it printed. Throws `fault` if it cannot start, fails or runs too long, and kills it on cancellation.
// An error names the program, but none of its arguments and nothing that it printed.
std::string run_program(const Program& program, ErrorCode fault);

}  // namespace chartplan::remote
