// The words of whoever prints a message: flags for the command, keyword arguments for Python, fields for Go. Advice is
// added to a message and nothing in one is replaced, so text from a chart or a user stays as it is.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/notice.h"

namespace chartplan::report {

// In the order of the choices of a request's `interface`.
enum class Interface : std::uint8_t { c, command, helm_diff, python, go, terraform, other };

struct Wording {
  Interface interface = Interface::command;
  bool is_of_set = false;  // a helmfile's releases take some options from the helmfile

  // "To take it over, pass --take-ownership." Empty if the interface has no such option.
  std::string sentence_of(const Advice& advice) const;

  // The message, and then that sentence for its remedy.
  std::string message_of(const Notice& notice) const;
  Notices advised(Notices notices) const;

  // The location and the message.
  std::string fault_of(const Error& error) const;
  // That of the error and of its others, and then a sentence for each piece of advice.
  std::string message_of(const Error& error) const;

  // The option that gives a field of a request. The Go package finds its own, from the structs of the call.
  std::string option_for_field(const std::string& field) const;

  // What gives values as that flag of the command does.
  std::string_view option_for_values(std::string_view flag) const;

  std::string_view heading_of_conflicts() const;
};

}  // namespace chartplan::report
