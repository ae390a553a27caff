#include "core/functions/table.h"

#include <mutex>
#include <vector>

#include "core/functions/groups.h"

namespace chartplan::functions {
namespace {

tmpl::FunctionTable build_table(const HelmVersion& helm) {
  tmpl::FunctionTable table;
  table.reserve(256);
  for (const auto define_group :
       {define_arithmetic,  define_case,      define_comparisons, define_conversions, define_decimals, define_defaults,
        define_dicts,       define_encodings, define_generated,   define_indexing,    define_lists,    define_merge,
        define_paths,       define_printing,  define_reflection,  define_regex,       define_semver,   define_sequences,
        define_serializers, define_strings,   define_time,        define_toml,        define_url,      define_words}) {
    define_group(table);
  }
  if (helm.has_duration_functions) define_durations(table);
  add_rules(table);
  if (!helm.has_must_to_yaml) table.erase("mustToYaml");
  if (!helm.has_must_to_toml) table.erase("mustToToml");
  return table;
}

struct LazyTable {
  std::once_flag once;
  tmpl::FunctionTable table;
};

}  // namespace

const tmpl::FunctionTable& function_table(const HelmVersion& helm) {
  static std::vector<LazyTable> tables(helm_versions().size());
  LazyTable& lazy = tables.at(static_cast<std::size_t>(&helm - helm_versions().data()));
  std::call_once(lazy.once, [&] { lazy.table = build_table(helm); });
  return lazy.table;
}

}  // namespace chartplan::functions
