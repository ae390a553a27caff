#include "core/remote/shared_library.h"

#include <dlfcn.h>

#include "core/base/strings.h"

namespace chartplan::remote {

SharedLibrary::SharedLibrary(const char* file, ErrorCode fault, std::string_view need)
    : handle_(dlopen(file, RTLD_LAZY | RTLD_LOCAL)), fault_(fault), need_(need) {
  if (handle_ == nullptr) refuse(dlerror());  // NOLINT(concurrency-mt-unsafe): glibc keeps it per thread
}

SharedLibrary::Symbol SharedLibrary::find(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) refuse(concat("it has no ", name));
  return {address};
}

void SharedLibrary::refuse(std::string_view reason) const {
  throw Error(fault_, concat(need_, ", which did not load: ", reason));
}

}  // namespace chartplan::remote
