// The library's errors name the fields of a request. The command's user needs its flags, and a way out.
#pragma once

#include <chartplan.h>

#include <string>

namespace chartplan::cli {

// The error's message in the command's words.
std::string message_with_advice(const chartplan_error& error);

// Turns advice that names the flags of `chartplan plan` into the fields and flags of a helmfile.
std::string in_helmfile_words(std::string message);

}  // namespace chartplan::cli
