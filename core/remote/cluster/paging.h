// Reading a whole collection, page by page.
#pragma once

#include "core/remote/cluster/api_client.h"
#include "core/value/value.h"

namespace chartplan::remote {

// The list object with the items of every page. Together, the pages count against the limit `reply_bytes`.
Value read_collection(ApiClient& api, const ApiRequest& request);

}  // namespace chartplan::remote
