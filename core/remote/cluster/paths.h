// The paths under which an API server serves things, with every part percent-encoded.
#pragma once

#include <string>
#include <string_view>

#include "core/release/cluster.h"

namespace chartplan::remote {

// "/api/v1" or "/apis/apps/v1"
std::string path_of_api(std::string_view api_version);

// Of the object, or of the collection if the address has no name.
std::string path_of(const release::Address& address, const release::Resource& resource);

// No object has any other name, and asking for one would lead to another path.
bool can_be_a_name(std::string_view name);

}  // namespace chartplan::remote
