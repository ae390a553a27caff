#include "core/base/remedy.h"

#include <algorithm>
#include <array>

namespace chartplan {
namespace {

struct NamedRemedy {
  Remedy remedy;
  std::string_view name;
};

constexpr auto stored_remedies = std::to_array<NamedRemedy>({
    {Remedy::create_namespace, "create_namespace"},
    {Remedy::force_render, "force_render"},
    {Remedy::helm_program, "helm_program"},
    {Remedy::helm_version_auto, "helm_version_auto"},
    {Remedy::reset_values, "reset_values"},
    {Remedy::rotate, "rotate"},
    {Remedy::show_old_values, "show_old_values"},
    {Remedy::take_ownership, "take_ownership"},
});

}  // namespace

std::vector<Remedy> remedies_of_notices() {
  std::vector<Remedy> remedies(stored_remedies.size());
  std::ranges::transform(stored_remedies, remedies.begin(), &NamedRemedy::remedy);
  return remedies;
}

std::string_view name_of(Remedy remedy) {
  const auto* found = std::ranges::find(stored_remedies, remedy, &NamedRemedy::remedy);
  return found != stored_remedies.end() ? found->name : "";
}

Remedy remedy_named(std::string_view name) {
  const auto* found = std::ranges::find(stored_remedies, name, &NamedRemedy::name);
  return found != stored_remedies.end() ? found->remedy : Remedy::none;
}

}  // namespace chartplan
