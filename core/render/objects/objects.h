// The built-in objects of a template, with the Go types, fields and methods that they have in Helm.
#pragma once

#include <span>

#include "core/chart/chart.h"
#include "core/render/inputs.h"
#include "core/value/value.h"

namespace chartplan::render {

Value make_chart_object(const chart::Metadata& metadata, bool is_root, const HelmVersion& helm);
Value make_files_object(std::span<const chart::File> files, const HelmVersion& helm);

// Throws `invalid_request` if Helm would not take the name.
Value make_release_object(const Release& release);

// Throws `invalid_request` if the Kubernetes version does not parse.
Value make_capabilities_object(const Capabilities& capabilities, const HelmVersion& helm);

// The same map, with the methods YAML, Table, PathValue and AsMap.
Value with_values_methods(const Value& map, const HelmVersion& helm);

}  // namespace chartplan::render
