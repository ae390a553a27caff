// An index goes to disk and is read in blocks. Other charts are skipped by indentation, or in JSON by brackets, and
// only the wanted chart's entries are parsed. A YAML index in flow style, or with aliases between entries, is parsed
// whole.
#include <gtest/gtest.h>

#include "core/base/budget.h"
#include "core/remote/charts/index/index.h"
#include "core/remote/charts/versions.h"
#include "core/yaml/yaml.h"
#include "tests/remote/expect_error.h"
#include "tests/support/scratch.h"

namespace chartplan::remote::charts {
namespace {

// "1.0.0@url 2.0.0@url", for the chart `web`.
std::string listed_in(std::string_view text) {
  const testing::Scratch scratch;
  const std::vector<std::string> names = {"web"};
  Index index = read_index(*CacheFile::open(scratch.write("index.yaml", text)), 0, names, "index.yaml");
  std::vector<std::string> shown;
  for (const Listing& listing : index["web"]) shown.push_back(concat(listing.version, '@', listing.url));
  return join(shown, " ");
}

TEST(ChartIndex, ReadsEveryWayToWriteOne) {
  for (const std::string_view text : {
           "apiVersion: v1\nentries:\n  web:\n  - version: 1.0.0\n    urls:\n    - a\n  - version: 2.0.0\n    urls: "
           "[b]",
           "\uFEFF# c\n---\nentries:\r\n    \"w\\x65b\": # c\r\n      -\r\n        version: '1.0.0'\r\n# c\r\n\r\n"
           "        urls: [a, z]\r\n      - {version: 2.0.0,\r\n         urls: [b]}\r\napiVersion: v1\r\n",
           "apiVersion: v1\nentries:\n  db:\n  - description: |\n      web:\n      - version: 9.0.0\n  empty: []\n"
           "  web:\n  - dependencies:\n    - version: 8.0.0\n    version: 1.0.0\n    urls: [a]\n  - null\n"
           "  - version: latest\n  - version: 2.0.0\n    urls: [b]\npublicKeys:\n- k\nserverInfo:\n  web:\n"
           "  - version: 7.0.0\n",
           "apiVersion: v1\nentries:\n  db:\n  - urls: &u [a]\n  web:\n  - {version: 1.0.0, urls: *u}\n"
           "  - {version: 2.0.0, urls: [b]}\n",
           "apiVersion: v1\nentries:\n  web: [\n  {version: 1.0.0, urls: [a]}, {version: 2.0.0, urls: [b]}]\n",
           "  apiVersion: v1\n  entries:\n    web:\n    - {version: 1.0.0, urls: [a]}\n    - {version: 2.0.0, urls: "
           "[b]}\n",
           "{apiVersion: v1, entries: {web: [{version: 1.0.0, urls: [a]}, {version: 2.0.0, urls: [b]}]}}",
           R"( {"entries": {"db": [{"d": "\"web\":[}\\"}], "w\u0065b" : [ {"version": "1.0.0", "urls": ["a"]}, null,
              {"version":"2.0.0","urls":["b"]} ], "x": null}, "apiVersion": "v1"} )",
       }) {
    EXPECT_EQ(listed_in(text), "1.0.0@a 2.0.0@b") << text;
  }
}

TEST(ChartIndex, RefusesWhatIsNotOne) {
  for (const std::string_view text :
       {"", "<html>\n<p>Sign in: hunter2</p>\n</html>", "entries: {}", "- a", "\x1f\x8b\x08",
        R"({"apiVersion": "v1", "entries": {"web": [{"version": "1.0.0"}], "x": [)",
        "apiVersion: v1\nentries:\n  web:\n  - version: \"1.0"}) {
    testing::expect_error(ErrorCode::bad_reply, "not the index of a Helm repository", [&] { listed_in(text); });
  }
}

TEST(ChartIndex, NeverHoldsMoreThanOneEntry) {
  std::string entries;
  std::vector<std::string> expected;
  for (int patch = 0; patch < 2000; ++patch) {
    append(entries, "  - version: 1.0.", patch, "\n    urls: [u]\n    text: '", std::string(patch % 97, '\\'),
           "\"]}'\n");
    expected.push_back(concat("1.0.", patch, "@u"));
  }
  const std::string block_style = concat("apiVersion: v1\nentries:\n  db:\n", entries, "  web:\n", entries);
  const std::string json = yaml::write_json(yaml::read(block_style));
  const Budget budget({.string_bytes = 1000, .memory_bytes = 100'000});
  EXPECT_EQ(listed_in(block_style), join(expected, " "));
  EXPECT_EQ(listed_in(json), join(expected, " "));
  EXPECT_EQ(testing::error_of([] { listed_in(std::string(200'000, 'a')); }).code(), ErrorCode::limit);
}

TEST(ChartVersions, ListsTheNearestToOneThatIsMissing) {
  std::vector<std::string> versions;
  for (int major = 1; major <= 12; ++major) versions.push_back(concat(major, ".0.0"));
  for (const auto& [range, nearest] : {std::pair{"6.5.0", "are 8.0.0, 7.0.0, 6.0.0, 5.0.0, 4.0.0"},
                                       {">= 20.x", "are 12.0.0, 11.0.0, 10.0.0, 9.0.0, 8.0.0"},
                                       {"^0.1", "are 5.0.0, 4.0.0, 3.0.0, 2.0.0, 1.0.0"}}) {
    const Wanted wanted{.version = range};
    testing::expect_error(ErrorCode::not_found, nearest, [&] { choose_version(versions, wanted, "web"); });
  }
  testing::expect_error(ErrorCode::invalid_request, "neither a version nor a range",
                        [&] { choose_version(versions, {.version = "newest"}, "web"); });
  versions = {"1.0.0-rc.1"};
  testing::expect_error(ErrorCode::not_found, "only prereleases: 1.0.0-rc.1",
                        [&] { choose_version(versions, {}, "web"); });
}

}  // namespace
}  // namespace chartplan::remote::charts
