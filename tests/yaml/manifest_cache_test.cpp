#include "core/yaml/manifest_cache.h"

#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "core/yaml/yaml.h"

namespace chartplan::testing {
namespace {

TEST(ManifestCache, EqualTextsGiveOneSealedValueOnlyWhileItLives) {
  const std::string text = concat("kind: ConfigMap\ndata:\n  a: ", std::string(100, 'x'), '\n');
  Value first;
  {
    const yaml::ManifestCache cache;
    first = yaml::read_manifest(text);
    EXPECT_TRUE(first["data"].map().is_sealed());
    EXPECT_EQ(&yaml::read_manifests(concat(text, "---\nkind: Other\n")).at(0).map(), &first.map());
    EXPECT_EQ(yaml::read_manifest(text + "  b: c\n")["data"].map().size(), 2U);
    EXPECT_FALSE(yaml::read(text).map().is_sealed());  // a template may write to this
  }
  EXPECT_NE(&yaml::read_manifest(text).map(), &first.map());
}

}  // namespace
}  // namespace chartplan::testing
