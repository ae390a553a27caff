// One revision of an installed release, whether a cluster, a previous state or plain manifests told of it.
#pragma once

#include <optional>

#include "core/manifest/stored_object.h"
#include "core/memory/memory.h"
#include "core/release/documents.h"
#include "core/release/record.h"

namespace chartplan::installed {

struct Revision {
  int number = 0;  // only a cluster says
  release::Contents contents;
  manifest::StoredObjects objects;
  std::optional<memory::Memory> memory;
  Value values = Value::of_map();  // the user's, unmarked
  release::StoredChart chart;
  release::ApplyMethod apply_method = release::ApplyMethod::client_side;
};

}  // namespace chartplan::installed
