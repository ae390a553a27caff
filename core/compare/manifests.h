// Plain YAML manifests, with no chart behind them. Nothing says what is secret in them, other than being in a Secret.
#pragma once

#include <string>
#include <vector>

#include "core/manifest/ignore.h"
#include "core/plan/plan.h"

namespace chartplan::compare {

struct ManifestText {
  std::string name;  // for errors
  std::string yaml;
};

// In the order of the text, hooks included. Their secrets are real, and marked.
std::vector<Value> canonical_objects(const ManifestText& text, const std::string& default_namespace);

// A plan with no release and no chart, in which hooks and CRDs are objects like any other.
plan::Plan compare_manifests(const ManifestText& before, const ManifestText& after,
                             const std::string& default_namespace, const manifest::IgnoreRules& ignore);

}  // namespace chartplan::compare
