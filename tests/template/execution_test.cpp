// The interpreter by itself, with a few functions that know nothing of marks.
#include "core/template/execution.h"

#include <gtest/gtest.h>

#include <array>

#include "core/base/strings.h"
#include "core/template/parser.h"
#include "tests/support/errors.h"
#include "tests/value/unknowns.h"

namespace chartplan::tmpl {
namespace {

using testing::error_of;
using testing::input;

Value twice(const Call& call) { return concat(call.arguments[0].string(), call.arguments[0].string()); }
Value stop(const Call& call) { fail(std::string(call.arguments[0].string())); }

Value put(const Call& call) {
  call.write(call.arguments[0].map(), "put", call.arguments[1]);
  return "";
}

Value suppose(const Call& call) {
  call.execution.assume({std::string(call.arguments[0].string()), {}});
  return "";
}

class Interpreter : public ::testing::Test, Host {
 protected:
  // What the text prints, with ? for a hole.
  std::string run(std::string_view text, Decisions decisions = {}) {
    Library library;
    library.add(parse("t", text, functions()));
    Execution execution(library, *this, journal_, std::move(decisions));
    const Value output = execution.run("t", dot);
    assumed.clear();
    for (const Assumption& assumption : execution.assumptions()) assumed.push_back(assumption.text);
    return replace_all(display(output), unknown_label, "?");
  }

  const Value dot = Value::of_map({{"on", input("on", UnknownType::boolean)},
                                   {"name", input("name")},
                                   {"list", input("list", UnknownType::list)},
                                   {"secret", mark_sensitive("hunter2")},
                                   {"letters", Value::of_list({"a", "b"})}});
  std::vector<std::string> assumed;

 private:
  const FunctionTable& functions() const override {
    static constexpr std::array text{Param::string};
    static constexpr std::array entry{Param::map, Param::any};
    static const FunctionTable table{
        {"twice", {.name = "twice", .params = text, .result = Kind::string, .body = twice}},
        {"stop", {.name = "stop", .params = text, .body = stop}},
        {"suppose", {.name = "suppose", .params = text, .body = suppose}},
        {"put", {.name = "put", .params = entry, .body = put, .reads = Reads::nothing}},
    };
    return table;
  }
  const HelmVersion& helm() const override { return default_helm_version(); }
  std::shared_ptr<const File> parse_text(const Value& /*source*/) override { return nullptr; }
  Value draw(const Call& /*call*/) override { return {}; }
  Value clock() override { return {}; }
  Value lookup(std::span<const Value> /*arguments*/) override { return {}; }

  Journal journal_;
};

TEST_F(Interpreter, ABodySeesNoMark) {
  EXPECT_EQ(run("{{ twice `a` }} {{ twice .name }} {{ twice .secret }}"), "aa ? (sensitive)");
  EXPECT_FALSE(contains(error_of([&] { run("{{ stop .secret }}"); }).what(), "hunter2"));
}

TEST_F(Interpreter, ADecisionPicksTheSide) {
  constexpr std::string_view text = "{{ if .on }}yes{{ else }}no{{ end }}";
  EXPECT_EQ(run(text), "?");
  Decisions decisions;
  decisions.add(dot["on"].hole(), false);
  EXPECT_EQ(run(text, decisions), "no");
}

TEST_F(Interpreter, OneSideDoesNotSeeWhatTheOtherWrote) {
  EXPECT_EQ(run("{{ if .on }}{{ put . 1 }}{{ else if .put }}leaked{{ end }}"), "");
  EXPECT_TRUE(may_be_absent(dot["put"]));
}

TEST_F(Interpreter, ASideThatFailsIsAssumedNotToBeTakenAndItsWritesAreUndone) {
  EXPECT_EQ(run("{{ if .on }}{{ put . 1 }}{{ stop `no` }}{{ end }}{{ if .on }}on{{ else }}off{{ end }}"), "off");
  EXPECT_EQ(assumed, std::vector<std::string>{"the chart does not stop with this error: t:1: error calling stop: no"});
  EXPECT_FALSE(dot.map().contains("put"));
}

TEST_F(Interpreter, KeepsWhatAFunctionAssumesOnEitherSide) {
  run("{{ if .on }}{{ suppose `a` }}{{ else }}{{ suppose `b` }}{{ end }}");
  EXPECT_EQ(assumed, (std::vector<std::string>{"a", "b"}));
}

TEST_F(Interpreter, ABreakOnOneSideNeedsADecision) {
  EXPECT_THROW(run("{{ range .letters }}{{ if $.on }}{{ break }}{{ end }}{{ end }}"), NeedsDecision);
}

TEST_F(Interpreter, ALaterRoundOfAnUnknownLoopSeesTheTaintsOfAnEarlierOne) {
  run("{{ $x := 1 }}{{ range .list }}{{ put $ $x }}{{ $x = $.secret }}{{ end }}");
  EXPECT_TRUE(has_secrets(dot["put"]));
}

}  // namespace
}  // namespace chartplan::tmpl
