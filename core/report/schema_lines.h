// A custom resource definition summed up: its versions, and the fields that each adds, removes or newly requires.
#pragma once

#include <span>
#include <vector>

#include "core/report/outline.h"

namespace chartplan::report {

bool is_crd(const plan::Identity& identity);

// Whether a changed field of a CRD is one that the summary stands for: a whole version, its schema or its columns.
bool is_about_schema(const plan::FieldChange& field);

// It goes by the changed fields alone, which are all that a plan has of a CRD in crds/. It gives no line for a version
// in which only descriptions and printer columns change.
std::vector<Line> lines_of_schema_changes(std::span<const plan::FieldChange* const> fields);

std::vector<Line> lines_of_new_crd(const Value& crd);

}  // namespace chartplan::report
