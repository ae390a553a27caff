#include "core/chart/chart.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/digest.h"
#include "core/base/spare_core.h"
#include "core/base/strings.h"
#include "core/chart/values/document.h"
#include "core/yaml/yaml.h"

namespace chartplan::chart {
namespace {

void add_files(Sha256& hash, std::vector<File> files) {
  std::ranges::stable_sort(files, {}, &File::path);
  hash.add_field(concat(files.size()));
  for (const File& file : files) {
    SpareCore::give_way();
    hash.add_field(file.path);
    hash.add_field(file.content.string());
  }
}

std::string digest_of(const Chart& chart) {
  const Nesting nesting;
  Sha256 hash;
  hash.add_field(yaml::write_json(to_document(chart.metadata)));  // `helm package` rewrites the text of Chart.yaml
  hash.add_field(chart.values_file.string_or());
  hash.add_field(chart.schema.string_or());
  add_files(hash, chart.templates);
  add_files(hash, chart.files);
  std::vector<std::string> digests;
  digests.reserve(chart.subcharts.size());
  for (const auto& subchart : chart.subcharts) digests.push_back(subchart->digest());
  std::ranges::sort(digests);
  hash.add_field(join(digests, ","));
  return hash.finish_hex();
}

}  // namespace

const std::string& Chart::digest() const {
  return derived.get("digest", [this] { return digest_of(*this); });
}

Value defaults_of(const Chart& chart, const HelmVersion& helm) {
  const std::string_view text = chart.values_file.string_or("\n");
  if (helm.reads_values_by_line || (text.ends_with('\n') && !chart.has_several_default_documents)) {
    return chart.defaults;
  }
  const std::vector<Value> documents = read_values(text, "values.yaml", helm);
  return documents.empty() ? Value::of_map() : documents.front();
}

}  // namespace chartplan::chart
