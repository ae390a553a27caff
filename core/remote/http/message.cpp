#include "core/remote/http/message.h"

namespace chartplan::remote::http {

std::string_view Response::header(std::string_view name) const {
  for (const auto& [key, value] : headers) {
    if (key == name) return value;
  }
  return {};
}

}  // namespace chartplan::remote::http
