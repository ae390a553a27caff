#include "core/remote/http/message.h"

#include <algorithm>

namespace chartplan::remote::http {

Patience Patience::with_silence(std::chrono::milliseconds silence) {
  Patience patience{.silence = silence};
  patience.total = std::max(patience.total, 2 * silence);
  return patience;
}

std::string_view Response::header(std::string_view name) const {
  for (const auto& [key, value] : headers) {
    if (key == name) return value;
  }
  return {};
}

}  // namespace chartplan::remote::http
