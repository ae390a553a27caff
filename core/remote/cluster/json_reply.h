// JSON that another program sent, with whole numbers as int64, as Kubernetes' clients read it.
#pragma once

#include <string_view>

#include "core/base/error.h"
#include "core/value/value.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote {

// Nil if it is not JSON. The parser's message is dropped, since it quotes text that may be secret.
inline Value read_json_or_nil(std::string_view text) {
  try {
    return yaml::read_json(text, yaml::JsonNumbers::keep_integers);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return {};
  }
}

}  // namespace chartplan::remote
