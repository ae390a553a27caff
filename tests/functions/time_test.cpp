// Zones and layouts, beyond what cases/time.txt has.
#include <gtest/gtest.h>

#include "core/base/file.h"
#include "core/base/strings.h"
#include "core/functions/time/zone.h"
#include "core/value/print.h"
#include "tests/functions/judge.h"
#include "tests/support/dice.h"
#include "tests/support/helm.h"

namespace chartplan::testing {
namespace {

void expect_lines_as_in_helm(const std::string& text) {
  const Verdict ours = our_verdict(text, helm_version(4));
  const Verdict helms = helm_verdicts({text}, helm_version(4))[0];
  ASSERT_FALSE(ours.failed || helms.failed) << ours.text;
  const auto our_lines = split(ours.text, "\n");
  const auto helm_lines = split(helms.text, "\n");
  ASSERT_EQ(our_lines.size(), helm_lines.size());
  for (std::size_t i = 0; i < our_lines.size(); ++i) EXPECT_EQ(our_lines[i], helm_lines[i]);
}

TEST(Zones, EveryOneInTheDatabaseShowsWhatItShowsInHelm) {
  REQUIRE_HELM(4);
  std::string text;
  const std::string table = read_file("/usr/share/zoneinfo/zone.tab");
  for (const std::string_view line : split(table, "\n")) {
    if (line.empty() || line.starts_with('#')) continue;
    append(text, "{{ range list -3000000000 500000000 1700000000 4102444800 4109878800 4118083200 4128627600 }}",
           "{{ dateInZone `2006-01-02 15:04:05 MST` . `", split(line, "\t").at(2), "` }}\n{{ end }}");
  }
  expect_lines_as_in_helm(text);
}

TEST(Zones, ANameCannotReachAnotherFile) {
  const Scratch scratch;
  const std::string copy = scratch.write("Tokyo", read_file("/usr/share/zoneinfo/Asia/Tokyo"));
  EXPECT_EQ(functions::zone_at("Asia/Tokyo", 0).name, "JST");
  for (const std::string& name : {copy, "../../.." + copy, concat("Asia/Tokyo", '\0', "x"), concat("localtime")}) {
    EXPECT_EQ(functions::zone_at(name, 0).name, "UTC") << name;
  }
}

TEST(Zones, ATruncatedFileIsNotRead) {
  const std::string file = read_file("/usr/share/zoneinfo/Europe/Berlin");
  const std::size_t rule_start = file.rfind("\nCET");
  EXPECT_EQ(functions::zone_in_tzif(file, 0).value().name, "CET");
  for (std::size_t size = 0; size <= rule_start; ++size) EXPECT_FALSE(functions::zone_in_tzif(file.substr(0, size), 0));
}

TEST(Zones, RulesCountDaysWithAndWithoutTheLeapDay) {
  constexpr std::int64_t leap_day = 1'709'208'000;  // 2024-02-29, noon
  EXPECT_EQ(functions::zone_by_rule("AAA0BBB,59,300", leap_day).value().name, "BBB");
  EXPECT_EQ(functions::zone_by_rule("AAA0BBB,J60,J300", leap_day).value().name, "AAA");
  for (const char* rule : {"", "AAA", "<AAA0", "AAA0BBB", "AAA0BBB,M3.5,M10.5.0", "AAA0BBB,1,2x"}) {
    EXPECT_FALSE(functions::zone_by_rule(rule, 0)) << rule;
  }
}

// Each text is written by a random layout, and read back whole and with one byte missing.
TEST(Layouts, RandomOnesWriteAndReadAsInHelm) {
  REQUIRE_HELM(4);
  const auto pieces = split(
      "2006|06|1|01|Jan|January|2|_2|02|002|__2|Mon|Monday|15|3|03|PM|pm|4|04|5|05|.000|,99|MST|"
      "-07|-0700|-07:00:00|Z07:00|Z070000| | | |  |-|:|T|_|x|0",
      "|");
  const std::array zones{"UTC", "Europe/Berlin", "America/St_Johns", "Asia/Kathmandu", "America/Sao_Paulo"};
  Dice dice;
  std::string text = R"({{ define "try" }}{{ $layout := index . 0 }}{{ $elapsed := index . 1 }}
    {{- $text := dateInZone $layout (toDate "2006" "1950" | dateModify (print $elapsed "ns")) (index . 2) }}
    {{- $cut := mod $elapsed (max 1 (len $text)) | int }}
    {{- $layout }}|{{ $text }}|{{ toDate $layout $text }}|
    {{- toDate $layout (print (trunc $cut $text) (trimPrefix (trunc (add1 $cut | int) $text) $text)) }}{{ end }})";
  for (int round = 0; round < 1500; ++round) {
    std::string layout;
    for (auto count = dice.below(6) + 1; count > 0; --count) layout += dice.pick(pieces);
    const std::uint64_t elapsed = dice.bits() >> 2U;
    append(text, "{{ template `try` list ", go_quote(layout), ' ', elapsed, " `", dice.pick(zones), "` }}\n");
  }
  expect_lines_as_in_helm(text);
}

}  // namespace
}  // namespace chartplan::testing
