#include "core/planner/why/trials.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/explore/explore.h"
#include "core/manifest/content.h"

namespace chartplan::planner {
namespace {

void attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cancelled) throw;
  }
}

// A read that fails must fail a plan, and a trial must not. So a trial asks the cluster nothing new.
class RepeatedLookups final : public render::Lookup {
 public:
  RepeatedLookups(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired)
      : cluster_(cluster), asked_(desired.lookups), real_(situation, cluster, desired.own) {}

  Value find(std::string_view api_version, std::string_view kind, std::string_view namespace_name,
             std::string_view name) override {
    const release::Address address = cluster_.normalized(
        {std::string(api_version), std::string(kind), std::string(namespace_name), std::string(name)});
    if (cluster_.has_cluster() && !std::ranges::binary_search(asked_, address, release::AddressOrder()))
      return ForgottenLookups().find(api_version, kind, namespace_name, name);
    return real_.find(api_version, kind, namespace_name, name);
  }

 private:
  release::ClusterReads& cluster_;
  const std::vector<release::Address>& asked_;
  Lookups real_;
};

}  // namespace

void aside(const std::function<void()>& work) {
  const Budget own(Budget::limits_left(), Budget::cancellation());
  attempt(work);
}

Trials::Trials(const Situation& situation, release::ClusterReads& cluster, const Rendering& desired)
    : situation_(situation), cluster_(cluster), desired_(desired), scopes_(situation.scopes) {
  for (const auto* role : desired.objects.roles()) {
    for (const manifest::Object& object : *role) scopes_.add_definition(object.value);
  }
}

std::optional<Trial> Trials::run(render::Inputs inputs, Answers answers) {
  constexpr std::size_t times_the_limit = 8;
  if (steps_ / times_the_limit >= Budget::limits().steps) throw Error(ErrorCode::limit, "too many trials");
  const Budget own(Budget::limits_left(), Budget::cancellation());
  RepeatedLookups real(situation_, cluster_, desired_);
  ForgottenLookups unknown;
  inputs.lookup = answers == Answers::real ? static_cast<render::Lookup*>(&real) : &unknown;
  inputs.skip_schema_validation = true;
  render::Draws draws{.missing = render::Draws::Missing::leave_hole,
                      .remembered = desired_.draws.remembered,
                      .twins = desired_.draws.twins};
  std::optional<Trial> trial;
  attempt([&] {
    const explore::Exploration found = explore::explore(inputs, draws, files_);
    if (found.complete)
      trial = {manifest::canonical_objects(found.objects, {}, situation_.namespace_name(), scopes_), found.notes};
  });
  // A chart that runs away once is likely to again.
  const bool ran_away = !trial && Budget::steps_spent() > Budget::limits().steps / 2;
  steps_ += Budget::steps_spent() * (ran_away ? times_the_limit / 2 : 1);
  return trial;
}

Value with_value_at(const Value& values, std::span<const chart::Step> path, const std::optional<Value>& value) {
  const Nesting nesting;
  const Value map = manifest::is_public_map(values) ? values : Value::of_map();
  const std::string& key = path.front().key;
  std::optional<Value> entry = value;
  if (path.size() > 1) {
    entry = with_value_at(map[key], path.subspan(1), value);
    if (!value && entry->map().empty()) entry.reset();
  }
  return entry ? manifest::with_entry(map, key, *entry) : manifest::without_entry(map, key);
}

const Value* value_at(const Value& values, std::span<const chart::Step> path) {
  const Value* value = &values;
  for (const chart::Step& step : path) {
    if (value == nullptr || !manifest::is_public_map(*value)) return nullptr;
    value = value->map().find(step.key);
  }
  return value;
}

}  // namespace chartplan::planner
