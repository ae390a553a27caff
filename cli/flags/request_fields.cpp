#include "cli/flags/request_fields.h"

#include <nlohmann/json.hpp>

namespace chartplan::cli {

void RequestFields::write_into(Json& request) const {
  for (const auto& [field, value] : booleans_) request[field] = value;
  for (const auto& [field, value] : lists_) request[field] = value;
  for (const auto& [field, value] : strings_) {
    if (!value.empty()) request[field] = value;
  }
}

}  // namespace chartplan::cli
