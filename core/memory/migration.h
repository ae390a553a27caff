// Brings the memory that an earlier version wrote up to today's format. No value is changed or dropped.
#pragma once

#include "core/manifest/stored_object.h"
#include "core/memory/memory.h"

namespace chartplan::memory {

// `objects` are those of the same revision.
void migrate(Memory& memory, const manifest::StoredObjects& objects);

}  // namespace chartplan::memory
