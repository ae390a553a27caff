#include "core/functions/table.h"

#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

tmpl::FunctionTable build_table(bool has_must_serializers) {
  tmpl::FunctionTable table;
  table.reserve(256);
  for (const auto define_group :
       {define_arithmetic,  define_case,      define_comparisons, define_conversions, define_decimals, define_defaults,
        define_dicts,       define_encodings, define_generated,   define_indexing,    define_lists,    define_merge,
        define_paths,       define_printing,  define_reflection,  define_regex,       define_semver,   define_sequences,
        define_serializers, define_strings,   define_time,        define_toml,        define_url,      define_words}) {
    define_group(table);
  }
  add_rules(table);
  if (!has_must_serializers) {
    table.erase("mustToYaml");
    table.erase("mustToToml");
  }
  return table;
}

template <bool has_must_serializers>
const tmpl::FunctionTable& shared_table() {
  static const tmpl::FunctionTable table = build_table(has_must_serializers);
  return table;
}

}  // namespace

const tmpl::FunctionTable& function_table(const HelmVersion& helm) {
  return helm.has_must_serializers ? shared_table<true>() : shared_table<false>();
}

}  // namespace chartplan::functions
