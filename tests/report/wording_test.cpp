#include "core/report/wording.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/remedy.h"
#include "core/plan/json.h"
#include "core/report/report.h"

namespace chartplan::report {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

Notice expiring(const std::string& label) {
  return {
      .code = NoticeCode::certificate_expiring, .message = "It expires.", .subject = label, .remedy = Remedy::rotate};
}

TEST(Wording, AStoredPlanSpeaksTheWordsOfWhoeverPrintsIt) {
  const std::string json = plan::write_plan({.warnings = {expiring("ca")}});
  EXPECT_THAT(json, Not(HasSubstr("--")));
  const auto report_by = [&](Interface interface) {
    return text_report(plan::read_plan(json), {.interface = interface});
  };
  EXPECT_THAT(report_by(Interface::command), HasSubstr("It expires. To renew it, pass --rotate 'ca'.\n"));
  EXPECT_THAT(report_by(Interface::python), HasSubstr("It expires. To renew it, pass rotate=[\"ca\"].\n"));
  EXPECT_THAT(report_by(Interface::go), HasSubstr("It expires. To renew it, add \"ca\" to Rotate.\n"));
  EXPECT_THAT(report_by(Interface::helm_diff), HasSubstr("It expires.\n"));
  EXPECT_THAT(report_by(Interface::other), HasSubstr("It expires.\n"));
}

TEST(Wording, ASubjectIsEscapedForItsQuotes) {
  const Notice notice = expiring(R"(it's "{}")");
  EXPECT_THAT(Wording{Interface::command}.message_of(notice), HasSubstr(R"(--rotate 'it'\''s "{}"'.)"));
  EXPECT_THAT(Wording{Interface::python}.message_of(notice), HasSubstr(R"(rotate=["it's \"{}\""].)"));
}

TEST(Wording, EachPlanOfAReportKnowsWhetherItIsAHelmfiles) {
  const plan::Plan plan{
      .warnings = {{.code = NoticeCode::namespace_missing, .message = "No.", .remedy = Remedy::create_namespace}}};
  const std::vector<TitledPlan> plans{{.plan = plan}, {.plan = plan, .is_of_set = true}};
  const std::string report = text_report(plans);
  EXPECT_THAT(report, HasSubstr("pass --create-namespace."));
  EXPECT_THAT(report, HasSubstr("set createNamespace: true in the helmfile."));
}

TEST(Wording, AnErrorKeepsItsAdviceAndItsOwnText) {
  const Error error = Error(ErrorCode::chart, "first")
                          .advising(Remedy::devel)
                          .advising(Remedy::devel)
                          .with_message("pass --devel")
                          .at({.file = "a.yaml"});
  EXPECT_EQ(Wording{Interface::go}.message_of(error), "a.yaml: pass --devel. To take the newest of them, set Devel.");
}

TEST(Wording, OnlyAFieldOfTheRequestBecomesAFlag) {
  const Wording command{Interface::command};
  const Error error(ErrorCode::invalid_request, "is wrong", {.field = "history_max"});
  EXPECT_EQ(command.message_of(error), "--history-max: is wrong");
  EXPECT_EQ(Wording{Interface::python}.message_of(error), "history_max: is wrong");
  EXPECT_EQ(command.message_of(error.at({.file = "helmfile.yaml", .field = "timeout"})),
            "helmfile.yaml: timeout: is wrong");
}

TEST(Wording, AFieldIsCalledAsItsInterfaceCallsIt) {
  const Error missing(ErrorCode::values, "no file matches a", {.field = "state_values_files"});
  EXPECT_EQ(Wording{Interface::command}.message_of(missing), "--state-values-file: no file matches a");
  EXPECT_EQ(Wording{Interface::terraform}.message_of(missing), "values_files: no file matches a");
  const Error bad(ErrorCode::invalid_request, "is wrong", {.field = "files[0].path"});
  EXPECT_EQ(Wording{Interface::python}.message_of(bad), "chart: is wrong");
  EXPECT_EQ(Wording{Interface::c}.message_of(bad), "files[0].path: is wrong");
  EXPECT_EQ(Wording{Interface::command}.message_of(bad.at({.field = "source"})), "is wrong");
}

TEST(Wording, AnExpressionIsToldByTheOptionThatGaveIt) {
  const Error error = Error(ErrorCode::values, "--set-json a=...: a value is not valid JSON").within("release web");
  EXPECT_EQ(Wording{Interface::command}.message_of(error), error.what());
  EXPECT_EQ(Wording{Interface::go}.message_of(error), "release web: SetJSON a=...: a value is not valid JSON");
  EXPECT_THAT(Wording{Interface::python}.message_of(error), HasSubstr(": set_json a=...: "));
}

TEST(Wording, AScopeComesBeforeTheLocation) {
  const Error error = Error(ErrorCode::refused, "no", {.field = "fail_on"}).within("in the base").within("release web");
  EXPECT_EQ(Wording{Interface::command}.message_of(error), "release web: in the base: --fail-on: no");
  EXPECT_STREQ(error.with_message("never").at({"a.yaml", 3}).what(), "release web: in the base: a.yaml:3: never");
}

TEST(Wording, ARemedyOfALaterVersionIsLeftOut) {
  std::string json = plan::write_plan({.warnings = {expiring("ca")}});
  json.replace(json.find("\"rotate\""), 8, "\"later\"");
  EXPECT_THAT(text_report(plan::read_plan(json)), HasSubstr("It expires.\n"));
}

}  // namespace
}  // namespace chartplan::report
