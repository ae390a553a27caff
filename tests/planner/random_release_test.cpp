// Random charts through a few revisions each, so that there is an old side, a cluster and a memory.
#include <map>

#include "core/plan/names.h"
#include "tests/fixture/random_chart.h"
#include "tests/fixture/release_fixture.h"

namespace chartplan::testing {
namespace {

// All that a plan decides, and nothing that it shows of the objects.
std::string decisions_of(const plan::Plan& plan) {
  std::string text(plan::spelling_of(plan.release.operation));
  const auto add = [&](const plan::Change& change) {
    append(text, '\n', change.conditional ? "maybe " : "", plan::spelling_of(change.action), ' ', change.source, ' ',
           plan::spelling_of(change.live));
  };
  for (const plan::Change& change : plan.changes) add(change);
  // Hooks are in the order of their names as those are shown.
  for (const bool runs : {true, false}) {
    text += runs ? "\nhooks that run:" : "\nother hooks:";
    for (const plan::Hook& hook : plan.hooks) {
      if (hook.runs == runs) add(hook.change);
    }
  }
  for (const plan::Generated& it : plan.generated) append(text, '\n', plan::spelling_of(it.fate), ' ', it.label);
  return text;
}

std::string text_of(const ChartFiles& chart) {
  std::string text;
  for (const auto& [path, content] : chart) append(text, "\n# ", path, '\n', content);
  return text;
}

// Two releases with the same charts and values. Only one has marks.
class Twins {
 public:
  ReleaseFixture plain;
  ReleaseFixture marked;

  explicit Twins(Dice& dice) : dice_(dice), shape_{.files = 2, .subchart = dice.one_in(3), .draws = true} {
    const bool has_cluster = dice.one_in(2);
    for (ReleaseFixture* twin : {&plain, &marked}) {
      twin->cluster.serve("v1", "Sample");
      twin->cluster.put("{apiVersion: v1, kind: ConfigMap, metadata: {name: alpha}, data: {k: found}}");
      if (!has_cluster) twin->options.against = planner::Offline{};
    }
    marked.files = plain.files = random_chart(dice, shape_);
    values_ = random_filling(dice);
  }

  // Returns the values, for a failure to show.
  std::string edit(bool may_rotate) {
    if (dice_.one_in(4))
      marked.files["templates/1.yaml"] = plain.files["templates/1.yaml"] =
          random_chart(dice_, shape_).at("templates/1.yaml");
    // Another key moves its value, and another size regenerates it.
    const std::string key = concat("key", dice_.below(2));
    marked.files["templates/edited.yaml"] = plain.files["templates/edited.yaml"] =
        config_map("edited", concat(key, ": x{{ randAlpha ", dice_.one_in(4) ? 9 : 8, " }}"));
    const Value others = random_filling(dice_);
    std::string marks;
    for (const auto& [key, other] : others.map()) {
      const std::string name(key.string());
      if (dice_.one_in(6)) values_.map().set(name, other);
      const bool is_marked = dice_.one_in(2);
      if (is_marked) append(marks, ' ', name);
      for (const std::string& path : {name, "sub." + name}) {
        plain.set(path, values_[name]);
        marked.set(path, is_marked ? mark_sensitive(values_[name]) : values_[name]);
      }
    }
    plain.options.rotate.clear();
    if (may_rotate && dice_.one_in(3))
      plain.options.rotate = {std::string(dice_.pick({"*", "Secret/*", "Secret/db-*"}))};
    marked.options.rotate = plain.options.rotate;
    return concat(display(values_), ", marked:", marks, ", rotating: ", join(plain.options.rotate, ""));
  }

 private:
  Dice& dice_;
  ChartShape shape_;
  Value values_;
};

TEST(RandomReleases, MarkingAnInputSensitiveChangesNoActionAndNoFate) {
  Dice dice;
  std::map<std::string_view, int> seen;
  for (int round = 0; round < 30 && !HasFailure(); ++round) {
    Twins twins(dice);
    std::string story;
    for (int revision = 1; revision <= 4 && !HasFailure(); ++revision) {
      append(story, '\n', twins.edit(/*may_rotate=*/revision > 1));
      SCOPED_TRACE(story + text_of(twins.plain.files));
      const plan::Plan without_marks = twins.plain.planned();
      const plan::Plan with_marks = twins.marked.planned();
      ASSERT_EQ(decisions_of(with_marks), decisions_of(without_marks));

      // Each apply is held to its plan, and leaves nothing to do.
      twins.plain.apply(without_marks);
      twins.marked.apply(with_marks);
      twins.marked.options.rotate.clear();
      EXPECT_EQ(outline(twins.marked.planned()), "none");

      for (const plan::Change& change : with_marks.changes) ++seen[plan::spelling_of(change.action)];
      for (const plan::Generated& generated : with_marks.generated) ++seen[plan::spelling_of(generated.fate)];
    }
  }
  for (const std::string_view outcome :
       {"create", "update", "delete", "no-op", "keep", "move", "regenerate", "rotate", "refresh"}) {
    EXPECT_GT(seen[outcome], 0) << "no plan had " << outcome;
  }
}

}  // namespace
}  // namespace chartplan::testing
