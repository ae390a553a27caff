// Values that no template function can make, which the cases recorded from Helm therefore do not print.
#include "core/value/print.h"

#include <gtest/gtest.h>

#include "core/base/budget.h"
#include "core/value/go_type.h"
#include "tests/support/errors.h"

namespace chartplan {
namespace {

const GoType point_type{"demo.Point"};
const GoType point_pointer_type{"*demo.Point"};

Value point(const GoType& type) {
  return make_object(type, std::vector<GoObject::Field>{{"X", Value::of_int(1)}, {"Name", "a"}});
}

std::string printed(std::string_view format, const Value& value) { return print_formatted(format, {&value, 1}); }

TEST(Print, ShowsTheFieldsOfAStruct) {
  EXPECT_EQ(printed("%v %+[1]v %#[1]v", point(point_type)), R"({1 a} {X:1 Name:a} demo.Point{X:1, Name:"a"})");
  EXPECT_EQ(printed("%d", point(point_type)), "{1 %!d(string=a)}");
}

TEST(Print, FollowsOnlyTheOutermostPointer) {
  EXPECT_EQ(print_value(point(point_pointer_type)), "&{1 a}");
  EXPECT_EQ(print_value(Value::of_list({point(point_pointer_type)})), "[0xc000000000]");
}

TEST(Print, ShowsBytesAsNumbersOrAsText) {
  EXPECT_EQ(printed("%v %[1]d %[1]s %[1]q %[1]x %#[1]v", Value::of_bytes("hi")),
            R"([104 105] [104 105] hi "hi" 6869 []byte{0x68, 0x69})");
}

TEST(Print, KeepsLargeUnsignedNumbersPositive) {
  EXPECT_EQ(print_value(Value::of_int(-1, IntType::uint64)), "18446744073709551615");
}

TEST(Print, WritesTheFewestDigitsWithoutAnExponent) {
  EXPECT_EQ(format_float(1e23, 'f'), "100000000000000000000000");
  EXPECT_EQ(format_float(-1.5e-7, 'f'), "-0.00000015");
  EXPECT_EQ(format_float(5e-324, 'f').size(), 326U);
  EXPECT_EQ(format_float(1e308, 'f', 40).size(), 350U);
}

TEST(Print, RefusesAMapThatHoldsItself) {
  const Budget budget({.nesting = 500});  // the default needs the large stack that the library runs on
  const Value map = Value::of_map();
  map.map().set("self", map);
  EXPECT_EQ(testing::error_of([&] { print_value(map); }).code(), ErrorCode::limit);
  map.map().clear();
}

}  // namespace
}  // namespace chartplan
