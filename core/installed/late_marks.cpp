#include "core/installed/late_marks.h"

#include <algorithm>

#include "core/chart/values/secret_marker.h"
#include "core/manifest/content.h"
#include "core/render/settled.h"
#include "core/value/pointer.h"
#include "core/value/secret_texts.h"

namespace chartplan::installed {
namespace {

Value reveal_value_at(const Value& root, const std::string& pointer) {
  const Value* found = reveal_at(root, pointer);
  return found != nullptr ? *found : Value();
}

bool is_unset(const Value& value) {
  const Value real = reveal(value);
  return real.is_nil() || (real.is_string() && real.string().empty());
}

bool marks_a_set_value(const chart::Secrecy& mark, const Value& values) {
  return std::ranges::any_of(marked_fields(chart::SecretMarker(mark).apply(values)),
                             [](const auto& field) { return field.marks.secrets && !is_unset(field.value); });
}

}  // namespace

Pointers marked_pointers(const render::Inputs& inputs, const Value& values, const Value& defaults) {
  Pointers pointers = pointers_to_secrets(mark_sensitive_at(values, pointers_to_secrets(inputs.values)));
  if (inputs.secrecy.empty()) return pointers;
  chart::SecretMarker marker(inputs.secrecy);
  for (const Value* layer : {&values, &defaults}) pointers.merge(pointers_to_secrets(marker.apply(*layer)));
  return pointers;
}

std::shared_ptr<const manifest::Suspects> suspects_in(const Revision& revision, const render::Inputs& inputs) {
  Pointers pointers = marked_pointers(inputs, revision.values, revision.chart.values);
  if (revision.memory) {
    for (const std::string& pointer : revision.memory->sensitive_values) pointers.erase(pointer);
  }
  if (pointers.empty()) return nullptr;

  const Value now = !inputs.chart ? Value() : reveal(render::effective_values(inputs));
  std::shared_ptr<manifest::Suspects> suspects;
  for (const std::string& pointer : pointers) {
    Value old = reveal_value_at(revision.values, pointer);
    if (old.is_nil()) old = reveal_value_at(revision.chart.values, pointer);
    if (is_unset(old)) continue;
    if (!suspects) suspects = std::make_shared<manifest::Suspects>();
    if (!manifest::same_content(old, reveal_value_at(now, pointer))) suspects->all = true;
    reveal_secret_texts(mark_sensitive(manifest::reveal_scalar(old).value_or("")), suspects->texts);
  }
  return suspects;
}

std::shared_ptr<const manifest::Suspects> suspects_in_manifests(const render::Inputs& inputs) {
  if (!inputs.chart || (inputs.secrecy.empty() && !has_secrets(inputs.values))) return nullptr;
  const Value marked = render::effective_values(inputs);
  const Value now = reveal(marked);
  const auto misses_path = [&](const std::string& path) { return !marks_a_set_value({.paths = {path}}, now); };
  const auto misses_key = [&](const std::string& key) { return !marks_a_set_value({.keys = {key}}, now); };
  const auto is_emptied = [](const auto& field) { return field.marks.secrets && is_unset(field.value); };

  const auto suspects = std::make_shared<manifest::Suspects>();
  suspects->all = std::ranges::any_of(inputs.secrecy.paths, misses_path) ||
                  std::ranges::any_of(inputs.secrecy.keys, misses_key) ||
                  std::ranges::any_of(marked_fields(inputs.values), is_emptied);
  reveal_secret_texts(marked, suspects->texts);
  return suspects;
}

std::vector<std::string> paths_found_in(const Revision& revision, const render::Inputs& inputs) {
  std::vector<std::string> paths = inputs.secrecy.paths;
  chart::SecretMarker marker({.paths = paths});
  for (const Value* layer : {&revision.values, &revision.chart.values}) marker.apply(*layer);
  for (const std::string& path : marker.unused_paths()) std::erase(paths, path);
  return paths;
}

}  // namespace chartplan::installed
