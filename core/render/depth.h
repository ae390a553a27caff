#pragma once

namespace chartplan::render {

// How much of each document a render parses into its `object`. To print the documents in order, the heads are enough.
enum class Depth : bool { whole, head };

}  // namespace chartplan::render
