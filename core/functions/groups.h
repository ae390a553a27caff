// The groups that make up the function table, one for each source file.
#pragma once

#include "core/template/function.h"

namespace chartplan::functions {

void define_arithmetic(tmpl::FunctionTable& table);
void define_case(tmpl::FunctionTable& table);
void define_comparisons(tmpl::FunctionTable& table);
void define_conversions(tmpl::FunctionTable& table);
void define_decimals(tmpl::FunctionTable& table);
void define_defaults(tmpl::FunctionTable& table);
void define_dicts(tmpl::FunctionTable& table);
void define_durations(tmpl::FunctionTable& table);
void define_encodings(tmpl::FunctionTable& table);
void define_generated(tmpl::FunctionTable& table);
void define_indexing(tmpl::FunctionTable& table);
void define_lists(tmpl::FunctionTable& table);
void define_merge(tmpl::FunctionTable& table);
void define_paths(tmpl::FunctionTable& table);
void define_printing(tmpl::FunctionTable& table);
void define_reflection(tmpl::FunctionTable& table);
void define_regex(tmpl::FunctionTable& table);
void define_semver(tmpl::FunctionTable& table);
void define_sequences(tmpl::FunctionTable& table);
void define_serializers(tmpl::FunctionTable& table);
void define_strings(tmpl::FunctionTable& table);
void define_time(tmpl::FunctionTable& table);
void define_toml(tmpl::FunctionTable& table);
void define_url(tmpl::FunctionTable& table);
void define_words(tmpl::FunctionTable& table);

// Comes last. Adds the functions that need the executor, and the rules for unknown and sensitive arguments.
void add_rules(tmpl::FunctionTable& table);

}  // namespace chartplan::functions
