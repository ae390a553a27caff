#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <numeric>

#include "core/base/budget.h"
#include "core/base/spare_core.h"
#include "core/chart/gzip.h"
#include "core/yaml/yaml.h"
#include "tests/chart/charts.h"
#include "tests/support/errors.h"

namespace chartplan::chart {
namespace {

using testing::chart_of;
using testing::chart_yaml;
using testing::ChartFiles;
using testing::error_of;
using testing::Scratch;

std::string tar_entry(std::string_view name, std::string_view content, char type = '0') {
  std::string block(512, '\0');
  const auto put_octal = [&](std::size_t at, int digits, std::size_t number) {
    for (; digits-- > 0; number /= 8) block[at + digits] = static_cast<char>('0' + number % 8);
  };
  block.replace(0, name.size(), name);
  put_octal(124, 11, content.size());
  block[156] = type;
  put_octal(148, 7, std::accumulate(block.begin(), block.end(), std::size_t{8} * ' '));
  return concat(block, content, std::string((512 - content.size() % 512) % 512, '\0'));
}

std::string packed(std::string_view entries, std::string_view name = "demo") {
  return gzip(concat(tar_entry("c/Chart.yaml", chart_yaml(name)), entries, std::string(1024, '\0')));
}

std::string paths_of(const std::vector<File>& files) {
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const File& file : files) paths.push_back(file.path);
  return join(paths, " ");
}

void expect_error(const Error& error, ErrorCode code, std::string_view part) {
  EXPECT_EQ(error.code(), code) << error.what();
  EXPECT_TRUE(contains(error.what(), part)) << error.what() << "\ndoes not hold: " << part;
}

void link_in(const std::string& folder, const std::string& name, const std::string& target) {
  ASSERT_EQ(::symlink(target.c_str(), concat(folder, '/', name).c_str()), 0);
}

TEST(Gzip, ReadsBackWhatItWroteAndJoinsMembers) {
  const std::string text(3'000'000, 'x');
  EXPECT_EQ(gunzip(gzip(text), text.size(), ErrorCode::release), text);
  EXPECT_EQ(gunzip(gzip("a") + gzip("") + gzip("b"), 2, ErrorCode::release), "ab");
  expect_error(error_of([&] { gunzip(gzip(text), text.size() - 1, ErrorCode::release); }), ErrorCode::limit,
               "more than");
  expect_error(error_of([&] { gunzip(gzip(text).substr(0, 99), text.size(), ErrorCode::release); }), ErrorCode::release,
               "cut short");
  expect_error(error_of([] { gunzip("plain", 9, ErrorCode::chart); }), ErrorCode::chart, "damaged");
}

TEST(Load, GivesEachFileItsPlace) {
  const auto chart = chart_of({{"values.yaml", "a: 1"},
                               {"values.schema.json", "{}"},
                               {"Chart.lock", "digest: x"},
                               {"templates/a.yaml", "\uFEFFtext"},
                               {"crds/c.yaml", ""},
                               {"charts/s/Chart.yaml", chart_yaml("sub")},
                               {"charts/t.tgz", packed("", "packed")},
                               {"charts/t.tgz.prov", ""},
                               {"charts/_skipped/x", ""},
                               {"charts/.keep", ""}});
  EXPECT_EQ(paths_of(chart->files), "charts/t.tgz.prov crds/c.yaml");
  EXPECT_EQ(chart->templates.at(0).content.string(), "text");
  EXPECT_EQ(yaml::write_json(chart->defaults), R"({"a":1})");
  EXPECT_EQ(chart->schema.string(), "{}");
  ASSERT_EQ(chart->subcharts.size(), 2U);
  EXPECT_EQ(chart->subcharts[1]->metadata.name, "packed");
}

TEST(Load, ReadsMetadataAsHelmDoes) {
  const auto chart =
      chart_of({{"Chart.yaml", "Name: a\nversion: 1.10\nappVersion: 20240101\ndescription: \"x\\ty\\0\"\n"},
                {"requirements.yaml", "dependencies: [{name: s, tags: [1, yes]}]"}});
  EXPECT_EQ(yaml::write_json(to_document(chart->metadata)),
            R"({"apiVersion":"v1","appVersion":"20240101","dependencies":[{"name":"s","tags":["1","true"]}],)"
            R"("description":"x y","name":"a","version":"1.1"})");
  EXPECT_EQ(paths_of(chart->files), "requirements.yaml");
}

TEST(Load, NamesTheFileAndTheFaultOfAMalformedChart) {
  const std::vector<std::pair<ChartFiles, std::string_view>> cases{
      {{{"Chart.yaml", ""}}, "Chart.yaml: `name` is required"},
      {{{"Chart.yaml", "- a"}}, "must be a map, not a list"},
      {{{"Chart.yaml", "name: a\n\tb"}}, "Chart.yaml:2"},
      {{{"Chart.yaml", "name: a"}}, "`version` is required"},
      {{{"Chart.yaml", "name: a\nversion: new"}}, "not a semantic version"},
      {{{"Chart.yaml", chart_yaml("..")}}, "is a path"},
      {{{"Chart.yaml", chart_yaml("a/b")}}, "is a path"},
      {{{"Chart.yaml", chart_yaml("a", "type: other")}}, "application or library"},
      {{{"Chart.yaml", chart_yaml("a", "keywords: k")}}, "`keywords` must be a list"},
      {{{"Chart.yaml", chart_yaml("a", "maintainers: [null]")}}, "`maintainers[0]` must be a map"},
      {{{"Chart.yaml", chart_yaml("a", "dependencies: [{name: s, alias: ../x}]")}}, "may hold only"},
      {{{"Chart.yaml", chart_yaml("a", "dependencies: [{name: s}, {name: t, alias: s}]")}}, "two dependencies"},
      {{{"Chart.lock", "dependencies: 1"}}, "Chart.lock: `dependencies` must be a list"},
      {{{"values.yaml", "a: 1\nb: c: d\n"}}, "values.yaml:2"},
      {{{"charts/s/values.yaml", ""}}, "charts/s/Chart.yaml: the file is missing"},
      {{{"charts/README.md", ""}}, "charts/README.md: charts/ may hold only"},
      {{{"charts/s.tgz", "text"}}, "charts/s.tgz: this is neither"},
      {{{"../x", ""}}, "does not stay inside"},
  };
  for (const auto& fault : cases)
    expect_error(error_of([&] { chart_of(fault.first); }), ErrorCode::chart, fault.second);
}

TEST(LoadFolder, FollowsHelmignore) {
  const Scratch scratch;
  ChartFiles files{{".helmignore", "\uFEFF*.bak\r\n# x\n/top\n  build/ \nd/*.md\n.helmignore\n"}};
  for (const auto* path : {"a.bak", "d/a.bak", "top", "d/top", "build/x", "d/build", "d/a.md", "d/e/a.md", "d-e",
                           "templates/.hidden", "templates/d/.kept"}) {
    files[path] = "";
  }
  const auto chart = load(write_chart(scratch, files));
  EXPECT_EQ(paths_of(chart->files), "d/build d/e/a.md d/top d-e");
  EXPECT_EQ(paths_of(chart->templates), "templates/d/.kept");
}

TEST(LoadFolder, ValuesThatASpareCoreReadsAheadCountOnlyAsTheChartsOwn) {
  const SpareCore core;
  const std::string comment = concat('#', std::string(100'000, '-'), '\n');
  const auto defaults_in = [](const ChartFiles& files) {
    const Scratch scratch;
    return yaml::write_json(load(write_chart(scratch, files))->defaults);
  };
  EXPECT_EQ(defaults_in({{"values.yaml", comment + "a: 1\n"}}), R"({"a":1})");
  EXPECT_EQ(defaults_in({{"values.yaml", "\uFEFF" + comment + "a: 1\n"}}), R"({"a":1})");
  EXPECT_EQ(defaults_in({{"values.yaml", comment + "a: ]\n"}, {".helmignore", "values.yaml"}}), "{}");
  expect_error(error_of([&] { defaults_in({{"values.yaml", comment + "a: ]\n"}}); }), ErrorCode::chart,
               "values.yaml:2");
}

TEST(LoadFolder, NamesTheLineOfABadRule) {
  for (const auto* rules : {"a\n**/b", "a\n[b"}) {
    const Scratch scratch;
    expect_error(error_of([&] { load(write_chart(scratch, {{".helmignore", rules}})); }), ErrorCode::chart,
                 ".helmignore:2");
  }
}

TEST(LoadFolder, FollowsALinkOutOfTheFolderOnlyIfAllowedAndSaysSo) {
  const Scratch scratch;
  const std::string folder = write_chart(scratch, {{"real", "inside"}});
  link_in(folder, "near", "real");
  EXPECT_EQ(paths_of(load(folder, Links::inside)->files), "near real");

  link_in(folder, "far", scratch.write("chart-sibling", "outside"));
  const auto chart = load(folder, Links::anywhere);
  EXPECT_EQ(chart->files.at(0).content.string(), "outside");
  EXPECT_EQ(chart->warnings.size(), 1U);
  expect_error(error_of([&] { load(folder, Links::inside); }), ErrorCode::chart, "far: the symbolic link leads out");
}

TEST(LoadFolder, RefusesLoopsPipesAndBrokenLinks) {
  const Scratch scratch;
  const std::string folder = write_chart(scratch, {{"d/x", ""}});
  link_in(folder, "d/up", "..");
  expect_error(error_of([&] { load(folder); }), ErrorCode::chart, "leads to a folder that holds it");
  ASSERT_EQ(::mkfifo((folder + "/c").c_str(), 0600), 0);
  expect_error(error_of([&] { load(folder); }), ErrorCode::chart, "c: this is not a regular file");
  link_in(folder, "b", "nowhere");
  expect_error(error_of([&] { load(folder); }), ErrorCode::file, "b: cannot be read");
  expect_error(error_of([&] { load(scratch.path()); }), ErrorCode::chart, "Chart.yaml: the file is missing");
  expect_error(error_of([&] { load(folder + "/none"); }), ErrorCode::file, "none: cannot be read");
}

TEST(LoadArchive, ReadsLongNamesAndOddEntries) {
  const std::string long_name(150, 'n');
  const auto chart = load_archive(
      packed(concat(tar_entry("global", "9 a=b c\n", 'g'), tar_entry("c/d/", "", '5'), tar_entry("c/d/../one", "1"),
                    tar_entry("c\\d\\two", "2"), tar_entry("c/link", "", '2'),
                    tar_entry("pax", "16 path=c/three\n", 'x'), tar_entry("c/short", "3"),
                    tar_entry("gnu", "c/" + long_name, 'L'), tar_entry("c/short", "4"))),
      "c.tgz");
  EXPECT_EQ(paths_of(chart->files), "one d/two link three " + long_name);
}

TEST(LoadArchive, RefusesPathsThatLeaveTheChart) {
  for (const auto* name : {"c/../../x", "c/..x", "c//x", "c/", "c/d/..", "c\\..\\x", "c/C:/x", "top", "Chart.yaml/x"}) {
    expect_error(error_of([&] { load_archive(packed(tar_entry(name, "")), "c.tgz"); }), ErrorCode::chart, "folder");
  }
}

TEST(LoadArchive, RefusesDamage) {
  const std::string entry = tar_entry("c/x", std::string(600, 'x'));
  const std::pair<std::string, std::string_view> cases[] = {
      {packed("").substr(0, 40), "cut short"},
      {gzip(entry.substr(0, 700)), "cut short"},
      {packed("d" + entry.substr(1)), "wrong checksum"},
      {packed(std::string(512, '\0') + entry), "goes on after"},
      {packed(tar_entry("pax", "0 path=x\n", 'x')), "bad record"},
      {packed(tar_entry("pax", "29 size=18446744073709551615\n", 'x') + entry), "cut short"},
  };
  for (const auto& damage : cases) {
    expect_error(error_of([&] { load_archive(damage.first, "c.tgz"); }), ErrorCode::chart, damage.second);
  }
}

TEST(LoadArchive, CountsNestedArchivesTogether) {
  const std::string inner = packed(tar_entry("c/big", std::string(400'000, 'x')));
  const std::string two = tar_entry("c/charts/a.tgz", inner) + tar_entry("c/charts/b.tgz", inner);
  const Budget budget({.archive_bytes = 1'000'000});
  EXPECT_EQ(load_archive(packed(two), "c.tgz")->subcharts.size(), 2U);
  expect_error(error_of([&] { load_archive(packed(two + tar_entry("c/charts/c.tgz", inner)), "c.tgz"); }),
               ErrorCode::limit, "c.tgz/charts/c.tgz: the chart, with the archives inside it");
}

TEST(Load, NotesAFileThatIsTooLargeForMostHelms) {
  std::string content(5U << 20U, 'x');
  EXPECT_EQ(chart_of({{"big", content}})->large_file, "");
  content += 'x';
  EXPECT_EQ(chart_of({{"big", content}})->large_file, "big");
}

const ChartFiles& digested_files() {
  static const ChartFiles files{{"Chart.yaml", "# A comment\n" + chart_yaml("demo")},
                                {"values.yaml", "a: 1\n"},
                                {"values.schema.json", "{} "},
                                {"templates/" + std::string(120, 't') + ".yaml", "a: 1"},
                                {"file", "x"},
                                {"charts/s/Chart.yaml", chart_yaml("s")},
                                {"charts/s/file", "x"}};
  return files;
}

TEST(Digest, ChangesWithEveryFile) {
  for (const auto& [path, content] : digested_files()) {
    ChartFiles changed = digested_files();
    changed[path] += "icon: x";
    EXPECT_NE(chart_of(changed)->digest(), chart_of(digested_files())->digest()) << path;
  }
}

TEST(Digest, IsTheSameOnceHelmHasPackedTheChart) {
  REQUIRE_HELM(4);
  const Scratch scratch;
  const std::string folder = write_chart(scratch, digested_files());
  ASSERT_EQ(testing::run_helm(4, {"package", folder, "-d", scratch.path()}).status, 0);
  EXPECT_EQ(load(scratch.path() + "/demo-1.0.0.tgz")->digest(), load(folder)->digest());
}

}  // namespace
}  // namespace chartplan::chart
