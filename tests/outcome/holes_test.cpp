// Random revisions with one part made a hole, against the same revision with all of it known.
#include <gtest/gtest.h>

#include <functional>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/outcome/model.h"
#include "core/outcome/objects.h"
#include "core/value/marks.h"
#include "core/value/rewrite.h"
#include "tests/outcome/random_object.h"

namespace chartplan::outcome {
namespace {

using Alteration = std::function<Value(const Value&)>;

Value with_a_part_altered(const Value& value, testing::Dice& dice, const Alteration& alter, bool must_descend = true) {
  const std::size_t parts = value.items().size() + (value.is_map() ? value.map().size() : 0);
  if (parts == 0 || (!must_descend && dice.one_in(6))) return alter(value);
  const std::size_t chosen = dice.below(parts);
  std::size_t seen = 0;
  const auto visit = [&](auto /*place*/, const Value& part) {
    return seen++ == chosen ? with_a_part_altered(part, dice, alter, false) : part;
  };
  return value.is_map() ? rewrite_entries(value, visit) : rewrite_items(value, visit);
}

// Calls check(plain, altered) with the two verdicts on each revision.
void for_random_revisions(const Alteration& alter,
                          const std::function<void(const release::Verdict&, const release::Verdict&)>& check) {
  constexpr int revisions_of_each_kind = 60;
  testing::Dice dice;
  for (const Value& kind : testing::RandomObject::kinds()) {
    for (int i = 0; i < revisions_of_each_kind; ++i) {
      testing::RandomObject object(kind, "apps", "x");
      for (std::size_t edits = dice.below(10); edits > 0; --edits) object.edit(dice, /*may_be_faulty=*/false);
      Target target{.old = object.rendered()};
      object.edit(dice, /*may_be_faulty=*/true);
      target.rendered = object.rendered();

      outcome::Run run{.helm = &helm_version(4),
                       .release_name = "r",
                       .release_namespace = "apps",
                       .server_side = dice.one_in(2),
                       .was_server_side = dice.one_in(2)};
      target.live = stand_in_for_live(run, target);
      if (dice.one_in(4)) run.manager = "another";  // for conflicts
      const release::Verdict plain = predict(run, target, 34);
      std::string where;
      target.rendered = with_a_part_altered(target.rendered, dice, [&](const Value& part) {
        where = display(part);
        return alter(part);
      });
      SCOPED_TRACE(concat(run.server_side ? "apply" : "patch", " with ", where, " altered in ",
                          display(target.rendered), " after ", display(target.old)));
      check(plain, predict(run, target, 34));
    }
  }
}

TEST(ModelWithHoles, AHoleNeverBlocksWhatSomeValueWouldLetPass) {
  for_random_revisions([](const Value&) { return make_unknown({Source::Kind::input, "x"}, UnknownType::any); },
                       [](const release::Verdict& plain, const release::Verdict& with_hole) {
                         if (!std::holds_alternative<release::Accepted>(plain)) return;
                         const auto* refusal = std::get_if<release::Refused>(&with_hole);
                         EXPECT_TRUE(std::holds_alternative<release::Accepted>(with_hole))
                             << (refusal != nullptr ? refusal->message : "conflicts");
                       });
}

}  // namespace
}  // namespace chartplan::outcome
