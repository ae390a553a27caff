#include "core/base/semver.h"

#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "tests/support/helm.h"

namespace chartplan::testing {
namespace {

using semver::Constraint;
using semver::parse_version;

TEST(Semver, FillsInAndNormalizesLooseVersions) {
  for (const auto& [text, normal] : std::map<std::string, std::string>{
           {"1", "1.0.0"}, {"v1.2", "1.2.0"}, {"01.02.03", "1.2.3"}, {"1-a.b-c+007", "1.0.0-a.b-c+007"}}) {
    EXPECT_EQ(parse_version(text).value().to_string(), normal);
    EXPECT_FALSE(semver::is_strict_version(text)) << text;
    EXPECT_TRUE(semver::is_strict_version(normal)) << normal;
  }
}

TEST(Semver, RejectsMalformedVersions) {
  for (const char* text : {"", "v", "1.", "1..2", "1.2.3.4", "1.x", "1-", "1-a..b", "1+", "1-01", "1 ", "-1", "1\n"}) {
    std::string problem;
    EXPECT_FALSE(parse_version(text, &problem)) << text;
    EXPECT_NE(problem, "");
  }
}

TEST(Semver, OrdersByPrecedence) {
  const auto ascending =
      split("0.9.9 1.0.0-2 1.0.0-10 1.0.0-A 1.0.0-a 1.0.0-a.1 1.0.0-a.b 1.0.0 1.0.9 1.0.10 1.1 2", " ");
  for (std::size_t i = 0; i < ascending.size(); ++i) {
    for (std::size_t j = 0; j < ascending.size(); ++j) {
      EXPECT_TRUE((parse_version(ascending[i]).value() <=> parse_version(ascending[j]).value()) == (i <=> j))
          << ascending[i] << " and " << ascending[j];
    }
  }
  EXPECT_TRUE(parse_version("1+a").value() == parse_version("1+b").value());
}

TEST(Semver, RejectsMalformedConstraints) {
  for (const char* text :
       {"", " ", ">", "1,", ",1", "1,,2", "1 ||", "1 | 2", ">=1<2", "==1", "1 -2", ">1 2 - 3", "1x"}) {
    EXPECT_FALSE(Constraint::parse(text)) << text;
  }
}

TEST(Semver, RefusesOversizedInput) {
  EXPECT_FALSE(parse_version("1-" + std::string(255, 'a')));
  EXPECT_FALSE(Constraint::parse("1" + std::string(512, ' ')));
  EXPECT_TRUE(Constraint::parse(join(std::vector<std::string>(32, "1"), "||")));
  EXPECT_FALSE(Constraint::parse(join(std::vector<std::string>(33, "1"), "||")));
}

std::vector<std::string> every_kind_of_constraint() {
  std::vector<std::string> constraints{"1 - 1.2",        "0.1-0 - 1.x || 2", ">0.1, 1.2 - 2", ">=1-0 <2",
                                       "<1 || >=1.2-rc", " >  1 ,  < 2 ",    "0 - 1 1.2 - 2"};
  for (const std::string_view op : split(" = != > < >= => <= =< ~ ~> ^", " ")) {
    for (const auto bound : split("* x.1 0 0.0 0.0.0 0.0.1 0.1 0.1.X v1 1.* 1.x.3 1.0 1.2 1.2.3", " ")) {
      for (const char* labels : {"", "-0", "-rc+b"}) constraints.push_back(concat(op, bound, labels));
    }
  }
  return constraints;
}

TEST(Semver, ConstraintsAllowWhatHelmAllows) {
  constexpr std::string_view versions =
      "0.0.0-0 0.0.0 0.0.1 0.0.2-rc 0.1.0-rc 0.1.0 0.1.5 0.2.0 1.0.0-rc 1.0.0 1.1.9 1.2.0-0 1.2.0 1.2.3-a 1.2.3-rc "
      "1.2.3+m 1.2.4-rc 1.2.4 1.3.0-rc 1.3.0 2.0.0-0 2.0.0 3.1.0";
  const std::vector<std::string> constraints = every_kind_of_constraint();
  const std::string text =
      concat("{{ range $c := splitList `;` `", join(constraints, ";"), "` }}#[{{ $c }}]", "{{ range splitList ` ` `",
             versions, "` }}", "{{ if semverCompare $c . }} {{ . }}{{ end }}{{ end }};\n{{ end }}kind: Table\n");
  for (const Helm which : every_helm()) {
    REQUIRE_HELM(which);
    const Outcome helm = helm_template(which, {{"templates/table.yaml", text}});
    ASSERT_EQ(helm.status, 0) << helm.err;
    for (const std::string& written : constraints) {
      const Constraint constraint = Constraint::parse(written).value();
      std::string row = concat("#[", written, ']');
      for (const std::string_view version : split(versions, " ")) {
        if (constraint.allows(parse_version(version).value(), which->shares_prereleases)) append(row, ' ', version);
      }
      EXPECT_TRUE(contains(helm.out, row + ';')) << "Helm " << which->version << " does not give " << row;
    }
  }
}

}  // namespace
}  // namespace chartplan::testing
