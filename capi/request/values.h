// The fields of a request that give values.
#pragma once

#include "capi/request/fields.h"
#include "core/chart/user_values.h"

namespace chartplan::capi {

chart::ValuesDocument read_values_document(Fields& object);
chart::Placement read_setting(Fields& object);
chart::ValueSources read_value_sources(Fields& request);

}  // namespace chartplan::capi
