#include "core/check/record_size.h"

#include <algorithm>
#include <set>
#include <vector>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/chart/chart.h"
#include "core/chart/gzip.h"
#include "core/chart/gzip_size.h"
#include "core/check/notices.h"
#include "core/release/stored_json.h"
#include "core/render/settled.h"
#include "core/value/redacted.h"
#include "core/value/text.h"
#include "core/yaml/yaml.h"

namespace chartplan::check {
namespace {

constexpr double most_compressed_bytes = (1U << 20U) * 0.75;  // it is stored as base64

// Compressing takes longer than all the rest of a plan, so this first makes a guess that errs on the large side: words
// shrink to a third, and long text with few spaces not at all.
double guess_compressed_size(const Value& value) {
  if (value.kind() == Kind::marked || value.is_sensitive())
    return guess_compressed_size(reveal(value).is_plain() ? reveal(value) : Value());
  if (value.is_string()) {
    const std::string_view text = value.string();
    const auto has_space_near = [&](std::size_t at) { return text.substr(at, 64).find(' ') != std::string_view::npos; };
    const bool is_dense = text.size() >= 32 && !has_space_near(0) && !has_space_near(text.size() / 2);
    return static_cast<double>(text.size()) / (is_dense ? 1 : 3);
  }
  const Nesting nesting;
  double size = 1;
  for (const Value& item : value.items()) size += guess_compressed_size(item);
  if (!value.is_map()) return size;
  for (const auto& [key, child] : value.map())
    size += (static_cast<double>(key.string().size()) / 3) + guess_compressed_size(child);
  return size;
}

double guess_size_of_defaults(const chart::Chart& chart) {
  const Nesting nesting;
  double size = guess_compressed_size(chart.defaults);
  for (const auto& subchart : chart.subcharts) size += guess_size_of_defaults(*subchart);
  return size;
}

Value without_holes(const Value& value) { return marks_of(value).any() ? redact(reveal(value)).plain() : value; }

std::string manifests_text(const Run& run) {
  std::string text = release::join_documents(run.contents.manifests) + release::join_documents(run.contents.hooks);
  if (!text.empty()) return text;
  std::set<std::string_view> sources;
  for (const auto* role : {&run.desired.manifests, &run.desired.hooks}) {
    for (const manifest::Object& object : *role) {
      if (object.conditional) continue;
      if (const auto printed = run.texts.find(object.source); printed == run.texts.end()) {
        append(text, "---\n# Source: ", object.source, '\n', yaml::write(without_holes(object.written)));
      } else if (sources.insert(object.source).second) {
        text += printed->second.string();
      }
    }
  }
  return text;
}

// It is exact within the `doubtful` range. Above that range, it may leave parts of the record out.
chart::SizeRange compressed_size(const Run& run, chart::SizeRange doubtful) {
  chart::SizeRange size{0, 0};
  std::vector<std::string> parts;
  const auto is_decided_by = [&](const Value& part) {
    const chart::SizeRange more = chart::estimate_gzip_size(parts.emplace_back(release::write_stored(part)));
    size = {size.least + more.least, size.most + more.most};
    return size.least > doubtful.most;
  };
  if (is_decided_by(manifests_text(run)) || is_decided_by(without_holes(run.inputs.values)) ||
      is_decided_by(without_holes(render::outlined(run.inputs).defaults)) || size.most < doubtful.least)
    return size;
  std::ranges::reverse(parts);  // as Helm has them
  const std::string record = join(parts, ",");
  size = chart::estimate_gzip_size(record);  // which is narrower than the sum
  if (size.most >= doubtful.least && size.least <= doubtful.most)
    size.least = size.most = static_cast<double>(chart::gzip(record).size());
  return size;
}

}  // namespace

void note_record_size(const Run& run, plan::Draft& draft) {
  if (!run.inputs.chart) return;  // a rollback copies a record
  double guess = guess_size_of_defaults(*run.inputs.chart) + guess_compressed_size(run.inputs.values);
  for (const auto* role : {&run.desired.manifests, &run.desired.hooks}) {
    for (const manifest::Object& object : *role) guess += guess_compressed_size(object.written);
  }
  if (guess < most_compressed_bytes) return;

  // Helm's compressor is another, and only the contents are just the text that Helm stores.
  const double margin = run.contents.manifests.empty() ? 0.08 : 0.03;
  const double may_be_over = most_compressed_bytes * (1 - margin);
  const double is_over = most_compressed_bytes * (1 + margin);
  const chart::SizeRange size = compressed_size(run, {may_be_over, is_over});
  if (size.most < may_be_over) return;
  const bool is_certain = size.least > is_over;
  add_failure({NoticeCode::record_too_large,
               concat("Helm's record of this revision ", is_certain ? "is" : "may be",
                      " over the 1 MiB that Kubernetes stores in one object. It holds the values and the manifests, "
                      "compressed. Move large content out of the release, or split the release.")},
              is_certain, draft);
}

}  // namespace chartplan::check
