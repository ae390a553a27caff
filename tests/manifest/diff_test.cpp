// List items are matched by their merge key, then by equal content, then by position, and never by a secret.
// - In any order: containers, volumes, imagePullSecrets and validating webhooks by name; volumeMounts by mountPath,
//   volumeDevices by devicePath and hostAliases by ip; ports by number and protocol; topologySpreadConstraints by
//   topologyKey and whenUnsatisfiable; finalizers by the item.
// - In order, by name where items have one: initContainers, mutating webhooks, and any other list, as all those of
//   custom resources are. So is env, if a value holds `$(` or is unknown or sensitive.
//
// 1Gi and 1073741824 each keep their notation, and are equal. A kind's scope comes from discovery, the chart's CRDs or
// the table of built-in kinds. The lines of a secret are not counted.
#include "core/manifest/diff.h"

#include <gtest/gtest.h>

#include <array>
#include <numeric>
#include <random>

#include "core/manifest/alignment.h"
#include "core/manifest/ignore.h"
#include "core/manifest/line_diff.h"
#include "core/manifest/old_secrets.h"
#include "tests/manifest/marked_yaml.h"
#include "tests/support/errors.h"

namespace chartplan::testing {
namespace {

struct DiffCase {
  std::string_view type;
  std::string before;
  std::string after;
  std::string_view summary;
};

DiffCase of_container(std::string_view before, std::string_view after, std::string_view summary) {
  return {deployment, in_container(before), in_container(after), summary};
}

using Mask = Value (*)(const Value& before, const Value& after);

void expect_diffs(const std::vector<DiffCase>& cases, Mask mask = nullptr) {
  for (const DiffCase& c : cases) {
    const Value before = object_of(c.type, c.before);
    const Value after = object_of(c.type, c.after);
    EXPECT_EQ(summary_of(manifest::diff(mask != nullptr ? mask(before, after) : before, after)), c.summary)
        << c.before << "\n"
        << c.after;
  }
}

TEST(Diff, FindsNothingBetweenSpellingsOfOneObject) {
  expect_diffs({
      {config_map_type, "data: {a: b, c: d}", "data: {c: d, a: b}", ""},
      {config_map_type, "", "data: {}, metadata: {namespace: apps, labels: {}, annotations: null}", ""},
      {secret, "data: {a: Yg==}", "stringData: {a: b}", ""},
      {secret, R"(data: {a: "Ym\nJi"})", "data: {a: YmJi}", ""},
      of_container("resources: {limits: {cpu: 1000m, memory: 1Gi}}",
                   "resources: {limits: {cpu: 1, memory: 1073741824}}", ""),
      of_container("env: [{name: A}, {name: B}]", "env: [{name: B}, {name: A}]", ""),
      of_container("ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]",
                   "ports: [{containerPort: 53, protocol: UDP}, {containerPort: 53}], args: []", ""),
      {config_map_type, "metadata: {finalizers: [a, b]}", "metadata: {finalizers: [b, a]}", ""},
  });
  EXPECT_TRUE(manifest::diff(yaml::read("a: |\r\n  b\r\n  c\r\n"), yaml::read("a: |\n  b\n  c\n")).empty());
}

TEST(Diff, NamesEachChangedField) {
  expect_diffs({
      {config_map_type, "data: {a: 1000m, b: x}", "data: {a: '1', c.d: x}",
       R"(~data.a 1000m -> 1; -data.b x; +data["c.d"] x)"},
      {widget_type, "spec: {a: 1, b: []}", "spec: {a: '1', c: null}", "~spec.a 1 -> 1; -spec.b []; +spec.c <nil>"},
      {deployment, in_pod("volumes: [{name: v}]"), in_pod("volumes: [{name: v, emptyDir: {}}]"),
       "+volumes[name=v].emptyDir map[]"},
      {secret, "stringData: {a: b, c: d}", "stringData: {a: b, c: e}", "~data.c (sensitive) -> (sensitive)"},
      of_container("image: 'web:1'", "image: 'web:%%tag%%'", "~image web:1 -> web:(known after apply)"),
      of_container("image: '%%i%%'", "image: '%%i%%'", "~image (known after apply) -> (known after apply)"),
  });
}

TEST(Diff, MatchesListItemsByKeyThenByContentThenByPosition) {
  expect_diffs({
      of_container("env: [{name: A, value: a}, {name: B}]", "env: [{name: C}, {name: A, value: b}]",
                   "-env[name=B] map[name:B]; +env[name=C] map[name:C]; ~env[name=A].value a -> b"),
      of_container("env: [{name: A, value: a}, {name: A, value: b}]", "env: [{name: A, value: b}, {name: A, value: a}]",
                   "~env[name=A].value a -> b; ~env[name=A].value b -> a"),
      of_container("env: [{name: A}, {name: B}]", "env: [{name: '%%n%%'}, {name: B}]",
                   "~env[0].name A -> (known after apply)"),
      of_container("args: [a, b, c]", "args: [x, a, b, d]", "+args[0] x; ~args[3] c -> d"),
      of_container("args: [a, b]", "args: [b, a]", "-args[0] a; +args[1] a"),
      {widget_type, "spec: [{name: a, v: 1}]", "spec: [{name: b}, {name: a, v: 2}]",
       "+spec[name=b] map[name:b]; ~spec[name=a].v 1 -> 2"},
  });
}

TEST(Diff, CountsOrderWhereKubernetesDoes) {
  expect_diffs({
      of_container("env: [{name: A}, {name: B, value: $(A)}]", "env: [{name: B, value: $(A)}, {name: A}]",
                   "-env[name=A] map[name:A]; +env[name=A] map[name:A]"),
      of_container("env: [{name: A}, {name: B, value: '<<s>>'}]", "env: [{name: B, value: '<<s>>'}, {name: A}]",
                   "-env[name=A] map[name:A]; +env[name=A] map[name:A]"),
      {deployment, in_pod("initContainers: [{name: a}, {name: b}]"), in_pod("initContainers: [{name: b}, {name: a}]"),
       "-initContainers[name=a] map[name:a]; +initContainers[name=a] map[name:a]"},
  });
}

TEST(Diff, DoesNotTellWhichSecretEqualsWhich) {
  constexpr std::string_view both = "~args[0] (sensitive) -> (sensitive); ~args[1] (sensitive) -> (sensitive)";
  constexpr std::string_view name = "-env[1] map[name:(sensitive)]; ~env[0].name (sensitive) -> (sensitive)";
  expect_diffs({
      of_container("args: ['<<a>>', '<<b>>']", "args: ['<<b>>', '<<a>>']", both),
      of_container("args: ['<<a>>', '<<b>>']", "args: ['<<c>>', '<<d>>']", both),
      of_container("env: [{name: '<<a>>'}, {name: '<<b>>'}]", "env: [{name: '<<b>>'}]", name),
      of_container("env: [{name: '<<a>>'}, {name: '<<b>>'}]", "env: [{name: '<<c>>'}]", name),
  });
}

TEST(Diff, ShowsACollectionThatIsSensitiveAsAWholeAsOneField) {
  const auto hidden = [](std::string_view data) {
    return manifest::with_entry(object_of(config_map_type, ""), "data", yaml::read(data).with_sensitive());
  };
  EXPECT_EQ(summary_of(manifest::diff(hidden("{a: b}"), hidden("{a: b}"))), "");
  EXPECT_EQ(summary_of(manifest::diff(hidden("{a: b}"), hidden("{c: d, e: f}"))), "~data (sensitive) -> (sensitive)");
}

TEST(Mask, WithNoRecordHidesAllThatTheNewSideDoesNotShowToBePublic) {
  expect_diffs(
      {
          {config_map_type, "data: {a: old, b: pw, c: pw}", "data: {a: new, b: 'x<<pw2>>'}",
           "~data.a old -> new; ~data.b (sensitive) -> x(sensitive); -data.c (sensitive)"},
          {config_map_type, "data: {a: xpw}", "data: {a: 'x<<pw>>'}", ""},
          {widget_type, "spec: {a: {password: pw}}", "spec: {a: none}", "~spec.a map[password:(sensitive)] -> none"},
          of_container("env: [{name: A, value: pw}, {name: B, value: b}]", "env: [{name: B, value: c}]",
                       "-env[name=A] map[name:A value:(sensitive)]; ~env[name=B].value b -> c"),
          of_container("args: [--level=1, x, --password=pw]", "args: [--level=2, x, --debug]",
                       "~args[0] --level=1 -> --level=2; ~args[2] (sensitive) -> --debug"),
          of_container("args: [pw, x]", "args: [y2, '<<pw>>']",
                       "~args[0] (sensitive) -> y2; ~args[1] (sensitive) -> (sensitive)"),
      },
      [](const Value& before, const Value& after) { return manifest::mark_unrecorded(before, after); });
}

TEST(Mask, WithNoRecordLeavesOnlyTheIdentityOfARemovedObject) {
  EXPECT_EQ(display(manifest::mark_unrecorded(object_of(config_map_type, "data: {a: pw}"), {})),
            "map[apiVersion:v1 data:map[a:(sensitive)] kind:ConfigMap metadata:map[name:x namespace:apps]]");
}

TEST(Mask, WithARecordHidesWhatWasSensitiveToTheSpanAndWhatIsNow) {
  expect_diffs(
      {
          {config_map_type, "data: {a: 'u=<<pw>> v=1', b: gone, c: '<<pw>>'}", "data: {a: 'u=<<pw>> v=2', c: open}",
           "~data.a u=(sensitive) v=1 -> u=(sensitive) v=2; -data.b gone; ~data.c (sensitive) -> open"},
          {config_map_type, "data: {a: pw}", "data: {a: '<<pw2>>'}", "~data.a (sensitive) -> (sensitive)"},
          of_container("args: [pw, x]", "args: [y2, '<<pw>>']",
                       "~args[0] (sensitive) -> y2; ~args[1] (sensitive) -> (sensitive)"),
      },
      [](const Value& before, const Value& after) {
        const std::string stored = yaml::write_json(manifest::record_secrets(before));
        EXPECT_FALSE(contains(stored, "pw")) << stored;
        return manifest::mark_recorded(reveal(before), yaml::read_json(stored), after);
      });
}

TEST(Mask, DistrustsARecordThatDoesNotFitTheObject) {
  const Value masked =
      manifest::mark_recorded(object_of(config_map_type, "data: {a: pw}"), yaml::read("/data/b: null"), {});
  EXPECT_EQ(display(masked["data"]), "map[a:(sensitive)]");
}

TEST(IgnoreRules, RemoveWhatTheyCover) {
  const Value before = object_of(deployment, in_container("image: a"));
  const Value after = object_of(
      deployment, "metadata: {annotations: {ci/run: r}}, " + in_container("image: b, env: [{name: A}, {name: B}]"));
  constexpr std::string_view annotation = "+metadata.annotations map[ci/run:r]";
  constexpr std::string_view env = "+env [map[name:A] map[name:B]]";
  constexpr std::string_view image = "~image a -> b";
  const std::vector<std::pair<manifest::IgnoreRule, std::vector<std::string_view>>> cases = {
      {{.kind = "Deploy*"}, {}},
      {{.kind = "Service", .path = "/spec"}, {annotation, env, image}},
      {{.namespace_ = "a??s", .name = "x", .path = "/spec"}, {annotation}},
      {{.name = "y*", .path = "/spec"}, {annotation, env, image}},
      {{.path = "/spe"}, {annotation, env, image}},
      {{.path = "/metadata/annotations/ci~1*"}, {env, image}},
      {{.path = "/**/image"}, {annotation, env}},
      {{.path = "/spec/template/spec/containers/0/image"}, {annotation, env}},
      {{.path = "/**/containers/name=c"}, {annotation}},
      {{.path = "/**/containers/name=d"}, {annotation, env, image}},
      {{.path = "/**/**/env/name=A"}, {annotation, "+env [map[name:B]]", image}},
  };
  for (const auto& [rule, left] : cases) {
    auto changes = manifest::diff(before, after);
    manifest::IgnoreRules(std::vector{rule}).filter(manifest::identity_of(after), changes);
    EXPECT_EQ(summary_of(changes), join(left, "; ")) << rule.path;
  }
}

TEST(IgnoreRules, CoverAWholeObjectOnlyWithNoPathAndCannotProbeASecretName) {
  const auto identity = manifest::identity_of(object_of(secret, "metadata: {name: 'a-<<pw>>'}"));
  const auto ignores = [&](const manifest::IgnoreRule& rule) {
    return manifest::IgnoreRules(std::vector{rule}).ignores_object(identity);
  };
  EXPECT_TRUE(ignores({.name = "a-*"}));
  EXPECT_FALSE(ignores({.name = "a-p*"}));
  EXPECT_FALSE(ignores({.kind = "Secret", .path = "/data"}));
}

TEST(IgnoreRules, RefuseAnEmptyRuleAndAPathThatIsNoPointer) {
  for (const manifest::IgnoreRule& rule : {manifest::IgnoreRule{}, manifest::IgnoreRule{.path = "spec.replicas"}}) {
    EXPECT_EQ(error_of([&] { manifest::IgnoreRules(std::vector{rule}); }).code(), ErrorCode::invalid_request);
  }
}

std::string line_summary(std::string_view before, std::string_view after) {
  std::vector<std::string> parts;
  for (const manifest::DiffLine& line : manifest::diff_lines(before, after, 1)) {
    constexpr std::array<std::string_view, 4> signs = {"", "-", "+", "@"};
    parts.push_back(concat(signs.at(static_cast<std::size_t>(line.kind)),
                           line.skipped > 0 ? concat(line.skipped) : std::string(line.text)));
  }
  return join(parts, " ");
}

TEST(LineDiff, KeepsContextAndCountsTheRest) {
  EXPECT_EQ(line_summary("a\nb\nc\nd\ne\nf\ng\n", "a\nb\nc\nX\ne\nf\ng\n"), "@2 c -d +X e @2");
  EXPECT_EQ(line_summary("a\nb\nc\n", "b\nc\nd\n"), "-a b c +d");
  EXPECT_EQ(line_summary("a\nb", "a\nb\n"), "@2");
}

std::size_t longest_common_length(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b) {
  std::vector<std::size_t> row(b.size() + 1);
  for (const std::uint64_t token : a) {
    const std::vector<std::size_t> above = row;
    for (std::size_t y = 0; y < b.size(); ++y)
      row[y + 1] = token == b[y] ? above[y] + 1 : std::max(row[y], above[y + 1]);
  }
  return row.back();
}

// Checks that the alignment covers both sides in order, and gives the number of its matches.
std::size_t checked_matches(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b) {
  manifest::Pair next{0, 0};
  std::size_t matches = 0;
  bool is_sound = true;
  for (const manifest::Pair& pair : manifest::align(a, b)) {
    if (pair.before != manifest::Pair::none) is_sound &= pair.before == next.before++;
    if (pair.after != manifest::Pair::none) is_sound &= pair.after == next.after++;
    if (!pair.is_match()) continue;
    is_sound &= a.at(pair.before) == b.at(pair.after);
    ++matches;
  }
  EXPECT_TRUE(is_sound && next == (manifest::Pair{a.size(), b.size()}));
  return matches;
}

TEST(Alignment, PairsAsManyAsCanBePaired) {
  std::mt19937 random(1);
  const auto sequence = [&] {
    std::vector<std::uint64_t> tokens(random() % 14);
    for (auto& token : tokens) token = random() % 4;
    return tokens;
  };
  for (int round = 0; round < 2'000; ++round) {
    const auto a = sequence();
    const auto b = sequence();
    ASSERT_EQ(checked_matches(a, b), longest_common_length(a, b)) << "round " << round;
  }
}

TEST(Alignment, SettlesForTheCommonEndsOfLongUnrelatedSequences) {
  std::vector<std::uint64_t> a(20'000);
  std::iota(a.begin(), a.end(), 0);
  std::vector<std::uint64_t> b = a;
  std::reverse(b.begin() + 10, b.end() - 10);
  EXPECT_EQ(checked_matches(a, b), 20);
}

}  // namespace
}  // namespace chartplan::testing
