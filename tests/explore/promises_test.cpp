// Consistent and Discreet, on random charts.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/render/render.h"
#include "core/value/text.h"
#include "core/yaml/yaml.h"
#include "tests/explore/exploring.h"
#include "tests/fixture/random_chart.h"

namespace chartplan::testing {
namespace {

struct Tally {
  std::size_t known = 0;
  std::size_t all = 0;
};

// The path of the first known field that the real object contradicts.
std::optional<std::string> contradiction(const Value* planned, const Value* real, Tally& tally) {
  if (planned != nullptr && planned->is_sensitive()) {
    const Value content = planned->revealed().value();
    return contradiction(&content, real, tally);
  }
  ++tally.all;
  if (planned != nullptr && planned->kind() >= Kind::unknown && has_holes(*planned)) return std::nullopt;
  if (planned == nullptr || real == nullptr) return planned == nullptr ? " was not planned" : " is absent";
  ++tally.known;
  if (planned->is_map() && real->is_map()) {
    for (const Value* side : {planned, real}) {
      for (const auto& entry : side->map()) {
        const std::string_view key = entry.key.string();
        if (auto path = contradiction(planned->map().find(key), real->map().find(key), tally))
          return concat('/', key, *path);
      }
    }
    return std::nullopt;
  }
  if (planned->is_list() && real->is_list()) {
    const auto item = [](const Value* list, std::size_t i) {
      return i < list->list().size() ? &list->list()[i] : nullptr;
    };
    for (std::size_t i = 0; i < std::max(planned->list().size(), real->list().size()); ++i) {
      if (auto path = contradiction(item(planned, i), item(real, i), tally)) return concat('/', i, *path);
    }
    return std::nullopt;
  }
  if (identical(reveal(*planned), *real)) return std::nullopt;
  return concat(" was planned as ", display(*planned), " and is ", display(*real));
}

void expect_plan_holds(const ChartFiles& chart, const explore::Exploration& planned, const Value& filling,
                       const std::vector<Value>& rendered, Tally& tally) {
  std::map<std::string, Value> real;
  for (const Value& object : rendered) {
    if (!object.is_nil()) real[display(object["metadata"]["name"])] = object;
  }
  for (const manifest::Object& each : planned.objects) {
    const auto found = real.extract(display(each.value["metadata"]["name"]));
    const auto fault = found || !each.conditional ? contradiction(&each.value, found ? &found.mapped() : nullptr, tally)
                                                  : std::nullopt;
    ASSERT_FALSE(fault) << *fault << "\nwith " << display(filling) << " in\n" << chart.at(each.source.substr(5));
  }
  ASSERT_TRUE(real.empty() || !planned.complete) << real.begin()->first << " was not planned";
}

std::vector<Value> our_objects(const ChartFiles& chart, const Value& values) {
  render::Draws draws;
  std::vector<Value> objects;
  for (const auto& manifest : render::render(inputs_for(chart, values), draws).manifests)
    objects.push_back(manifest.object);
  return objects;
}

TEST(Consistent, WhatIsPlannedAsKnownIsWhatHelmRenders) {
  REQUIRE_HELM(4);
  Dice dice;
  ChartFiles chart = random_chart(dice, {.files = 40, .subchart = true});
  const auto planned = explore_chart(chart, for_subchart_too(unknown_values()));
  Tally tally;
  for (int round = 0; round < 10 && !HasFailure(); ++round) {
    const Value filling = random_filling(dice);
    chart["filling.json"] = yaml::write_json(for_subchart_too(filling));
    const Outcome helm = helm_template(4, chart, {"--values", "filling.json"});
    ASSERT_EQ(helm.status, 0) << helm.err;
    expect_plan_holds(chart, planned, filling, yaml::read_all(helm.out), tally);
  }
  EXPECT_GT(tally.known * 2, tally.all) << "a plan that hides everything would pass too";
}

// A budget of one execution leaves all the work to the joins inside the executor.
TEST(Consistent, AtEveryBudget) {
  Dice dice;
  Tally tally;
  for (int round = 0; round < 90 && !HasFailure(); ++round) {
    const Budget budget({.branch_runs = dice.pick(std::array<std::size_t, 3>{1, 5, 33})});
    const ChartFiles chart = random_chart(dice, {.files = 2, .shares_state = true, .subchart = dice.one_in(4)});
    SCOPED_TRACE(concat("the other file may be\n", chart.at("templates/1.yaml")));
    const Value fixed = random_filling(dice);
    const Value values = unknown_values();
    for (const auto& [name, value] : fixed.map()) {
      if (dice.one_in(2)) values.map().set(name.string(), dice.one_in(3) ? mark_sensitive(value) : value);
    }
    SCOPED_TRACE(concat("planned with ", display(values), " in ", Budget::limits().branch_runs, " runs"));
    const auto planned = explore_chart(chart, for_subchart_too(values));
    for (int attempt = 0; attempt < 8 && !HasFailure(); ++attempt) {
      const Value filling = random_filling(dice);
      for (const auto& [name, value] : values.map()) {
        if (!value.is_unknown()) filling.map().set(name.string(), reveal(value));
      }
      expect_plan_holds(chart, planned, filling, our_objects(chart, for_subchart_too(filling)), tally);
    }
  }
  EXPECT_GT(tally.known * 3, tally.all);
}

// The two secrets take the same branches: no other text of the chart is in either, or holds either.
TEST(Discreet, TwoSecretsShowAlike) {
  Dice dice;
  for (int round = 0; round < 120 && !HasFailure(); ++round) {
    const ChartFiles chart = random_chart(dice, {});
    const Value values = round % 2 == 0 ? random_filling(dice) : unknown_values();
    const auto shown_with = [&](std::string_view secret) {
      values.map().set("s", mark_sensitive(secret));
      std::string shown;
      for (const auto& each : explore_chart(chart, values).objects) shown += display(each.value);
      return shown;
    };
    const std::string one = shown_with("wwvvwwvv");
    EXPECT_FALSE(contains(ascii_lower(one), "wwvv")) << chart.at("templates/0.yaml");
    EXPECT_EQ(one, shown_with("wwvvwwvuvvu")) << display(values) << chart.at("templates/0.yaml");
  }
}

}  // namespace
}  // namespace chartplan::testing
