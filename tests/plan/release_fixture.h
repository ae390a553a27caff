// A release named "web" in the namespace "apps", planned and applied against a cluster in memory.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>

#include "core/base/strings.h"
#include "core/chart/user_values.h"
#include "core/plan/json/plan_json.h"
#include "core/plan/plan.h"
#include "core/plan/resolve/resolve.h"
#include "tests/plan/memory_cluster.h"
#include "tests/support/errors.h"

namespace chartplan::testing {

// A template for a ConfigMap. `data` is one line of YAML, or several that are indented by two spaces.
std::string config_map(std::string_view name, std::string_view data);

// The operation, then a line for each change that matters, for each of its fields, and for each hook that runs.
std::string outline(const plan::Plan& plan);

std::string codes_of(const std::vector<plan::Notice>& notices);
std::string fates_of(const plan::Plan& plan);

// The JSON and every report.
std::string all_output(const plan::Plan& plan);

class ReleaseFixture {
 public:
  std::map<std::string, std::string> files;  // Chart.yaml defaults to that of "demo" 1.0.0
  chart::ValueSources values;
  MemoryCluster cluster;
  plan::Request options{.against = plan::LiveCluster{&cluster}, .old_values = plan::OldValues::reset};

  // Each replaces what was at the path.
  void set(const std::string& path, const Value& value);
  void set_secret(const std::string& path, std::string_view text) { set(path, Value(text).with_sensitive()); }
  void set_unknown(const std::string& path, UnknownType type = UnknownType::string);

  plan::Request request() const;

  // As read back from its JSON, so every test also shows that nothing is lost on the way.
  plan::Plan planned() const;

  // These install the frozen chart, if there is anything to do.
  plan::Resolution apply(const plan::Plan& plan, release::Status status = release::Status::deployed);
  plan::Resolution apply() { return apply(planned()); }
  void apply_with_plain_helm() { cluster.install(request().inputs); }

  std::string refusal_of(const plan::Plan& plan) const;

  // A field of a live object, such as live("ConfigMap/web", "/data/a").
  std::string live(const std::string& object, std::string_view pointer) const;
  void edit(const std::string& object, std::string_view parent, std::string_view key, const Value& value) const;
};

}  // namespace chartplan::testing

#define EXPECT_HAS(text, part) EXPECT_PRED2(::chartplan::contains, text, part)
#define EXPECT_LACKS(text, part) EXPECT_FALSE(::chartplan::contains(text, part)) << (text)
