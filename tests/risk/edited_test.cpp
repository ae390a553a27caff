#include "core/risk/edited.h"

#include <gtest/gtest.h>

#include "core/yaml/yaml.h"

namespace chartplan::risk {
namespace {

using manifest::Edit;

plan::FieldChange edit_of(Edit edit, manifest::Path path, std::string_view before, std::string_view after) {
  const auto side = [](std::string_view json) { return redact(yaml::read_json(json)); };
  return {.edit = edit, .path = std::move(path), .before = side(before), .after = side(after)};
}

manifest::Path variable(std::size_t index, std::string name, std::string field = "") {
  manifest::Path path{{.key = "env"}, {"name", index, std::move(name)}};
  if (!field.empty()) path.push_back({.key = std::move(field)});
  return path;
}

TEST(Edited, FindsAnItemByTheNameThatItHasByThen) {
  const std::string_view json = R"({"env":[{"name":"a","value":"1"},{"name":"b","value":"2"}]})";
  const Value object = yaml::read_json(json);
  Edited edited(object);
  edited.make(edit_of(Edit::change, variable(0, "b", "value"), R"("2")", R"("3")"));
  edited.make(edit_of(Edit::remove, variable(1, "a"), R"({"name":"a"})", "null"));
  edited.make(edit_of(Edit::add, variable(0, "c"), "null", R"({"name":"c"})"));
  edited.make(edit_of(Edit::add, variable(0, "c", "value"), "null", R"("4")"));
  edited.undo(edit_of(Edit::remove, {{.key = "spec"}, {.key = "paused"}}, "true", "null"));
  EXPECT_EQ(yaml::write_json(edited.value()),
            R"({"env":[null,{"name":"b","value":"3"},{"name":"c","value":"4"}],"spec":{"paused":true}})");
  EXPECT_EQ(yaml::write_json(object), json);
}

TEST(Edited, WhatIsHiddenStaysSo) {
  Edited edited(Value::of_map({{"env", yaml::read_json(R"([{"name":"a"}])").with_sensitive()}}));
  edited.make(edit_of(Edit::add, variable(0, "a", "value"), "null", R"("1")"));
  EXPECT_TRUE(edited.value()["env"].is_sensitive());
}

}  // namespace
}  // namespace chartplan::risk
