// Settings of glibc's allocator that suit a short process. The library leaves its host's allocator alone.
#pragma once

namespace chartplan::cli {

// Call it first, while there is one thread. Each setting is a hint, and one that is refused costs only time.
void tune_heap(bool uses_all_cores);

}  // namespace chartplan::cli
