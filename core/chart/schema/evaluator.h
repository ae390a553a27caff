// Applies a schema to values, in three-valued logic. evaluator.cpp has the walk and the keywords that combine schemas;
// the other keywords are in objects.cpp, arrays.cpp and scalars.cpp.
#pragma once

#include <string>
#include <vector>

#include "core/base/strings.h"
#include "core/chart/schema/compare.h"
#include "core/chart/schema/node.h"
#include "core/chart/schema/violations.h"

namespace chartplan::chart::schema {

// One schema, being applied to one value.
struct Visit {
  const Node& node;
  const Value& value;
  const Step* place = nullptr;
  const Visit* outer = nullptr;
  bool is_quiet = false;  // only the verdict is wanted

  // For each entry or item, whether a keyword has dealt with it. Empty unless an unevaluated* keyword will ask.
  std::vector<Verdict> covered;

  void cover(std::size_t member, Verdict verdict) {
    if (!covered.empty()) covered[member] = std::max(covered[member], verdict);
  }
};

class Evaluator {
 public:
  Verdict judge(const Node& schema, const Value& values);
  std::string explain(const Node& schema, const Value& values);

 private:
  Verdict run(Visit& visit);
  Verdict run_rules(Visit& visit);
  Verdict run_on_secret(Visit& visit);
  Verdict run_revealed(Visit& visit);
  Verdict apply(Visit& visit, const Rule& rule);

  // These apply a schema to the same value, or to a part of it. Whether it applies at all may be open, and then it
  // cannot fail.
  Verdict here(Visit& visit, const Node& schema, Verdict applies = Verdict::yes);
  Verdict below(const Visit& visit, const Node& schema, const Value& part, Step step, Verdict applies = Verdict::yes);

  // The schema's own verdict on the same value. What it covers is kept as far as it `counts`.
  Verdict quietly_here(Visit& visit, const Node& schema, Verdict counts = Verdict::yes);

  Verdict reference(Visit& visit, const Rule& rule);
  Verdict all_of(Visit& visit, const Rule& rule);
  Verdict any_of(Visit& visit, const Rule& rule);
  Verdict one_of(Visit& visit, const Rule& rule);
  Verdict conditional(Visit& visit, const Rule& rule);
  Verdict metaschema(const Visit& visit, Draft draft);

  Verdict on_object(Visit& visit, const Rule& rule);
  Verdict required(const Visit& visit, const Rule& rule);
  Verdict dependencies(Visit& visit, const Rule& rule);
  Verdict entries(Visit& visit);
  Verdict property_names(const Visit& visit, const Rule& rule);
  Verdict unevaluated_entries(Visit& visit, const Node& schema);

  Verdict on_array(Visit& visit, const Rule& rule);
  Verdict unique_items(const Visit& visit);
  Verdict leading_items(Visit& visit, const Rule& rule);
  Verdict later_items(Visit& visit, const Node& schema, std::size_t first);
  Verdict additional_items(Visit& visit, const Node& schema);
  Verdict containing(Visit& visit, const Rule& rule);
  Verdict unevaluated_items(Visit& visit, const Node& schema);

  Verdict type(const Visit& visit, const Rule& rule);
  Verdict one_of_constants(const Visit& visit, const Rule& rule);
  Verdict on_string(const Visit& visit, const Rule& rule);
  Verdict on_number(const Visit& visit, const Rule& rule);

  // For min* and max* keywords, on a count that is between `least` and `most`.
  Verdict count_within(const Visit& visit, const Rule& rule, std::size_t least, std::size_t most);

  // Gives the verdict back. If it is no, reports a violation, with those since `causes` beneath it; otherwise drops
  // those.
  Verdict conclude(const Visit& visit, Verdict verdict, std::string_view message, std::size_t causes);

  template <typename... Parts>
  Verdict fail(const Visit& visit, const Parts&... message) {
    if (!visit.is_quiet) violations_.add(visit.place, concat(message...), violations_.mark());
    return Verdict::no;
  }

  Violations violations_;
};

}  // namespace chartplan::chart::schema
