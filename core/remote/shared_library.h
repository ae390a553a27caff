// A library that is loaded when it is first needed, so that other work never pays for it. It is never unloaded, because
// the host may be using it too.
#pragma once

#include <string_view>

#include "core/base/error.h"

namespace chartplan::remote {

class SharedLibrary {
 public:
  // Converts to whichever function pointer it initializes.
  struct Symbol {
    void* address;

    template <typename Function>
    operator Function*() const {
      return reinterpret_cast<Function*>(address);
    }
  };

  // Every failure is a `fault` that starts with `need`, a literal such as "the network needs libcurl".
  SharedLibrary(const char* file, ErrorCode fault, std::string_view need);

  Symbol find(const char* name) const;
  [[noreturn]] void refuse(std::string_view reason) const;

 private:
  void* handle_;
  ErrorCode fault_;
  std::string_view need_;
};

}  // namespace chartplan::remote
