// What a reviewer must still see of a new object that is only listed: the images that it runs, the access that it has
// or gives, and what is not known yet.
#pragma once

#include <vector>

#include "core/plan/plan.h"

namespace chartplan::report {

// Each as a field that is added, in the order of the fields.
std::vector<plan::FieldChange> notable_fields(const Value& object);

// Whether it is one of the labels by which Helm and its charts say whose an object is, and of which version.
bool is_bookkeeping_label(std::string_view key);

}  // namespace chartplan::report
