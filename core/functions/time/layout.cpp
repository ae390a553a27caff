#include "core/functions/time/layout.h"

#include <utility>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/base/strings.h"

namespace chartplan::functions {
namespace {

// The first that matches counts.
// clang-format off
constexpr std::array<std::pair<std::string_view, TimeField>, 33> field_spellings{{
    {"2006", TimeField::year},          {"06", TimeField::short_year},
    {"15", TimeField::hour},            {"03", TimeField::hour_of_12},    {"3", TimeField::hour_of_12},
    {"01", TimeField::month},           {"1", TimeField::month},
    {"02", TimeField::day},             {"_2", TimeField::day},           {"2", TimeField::day},
    {"002", TimeField::year_day},       {"__2", TimeField::year_day},
    {"04", TimeField::minute},          {"4", TimeField::minute},
    {"05", TimeField::second},          {"5", TimeField::second},
    {"January", TimeField::month_name}, {"Jan", TimeField::month_name},
    {"Monday", TimeField::weekday_name}, {"Mon", TimeField::weekday_name},
    {"PM", TimeField::half_of_day},     {"pm", TimeField::half_of_day},
    {"MST", TimeField::zone_name},
    {"-07:00:00", TimeField::offset},   {"-070000", TimeField::offset},
    {"-07:00", TimeField::offset},      {"-0700", TimeField::offset},     {"-07", TimeField::offset},
    {"Z07:00:00", TimeField::offset},   {"Z070000", TimeField::offset},
    {"Z07:00", TimeField::offset},      {"Z0700", TimeField::offset},     {"Z07", TimeField::offset},
}};
// clang-format on

// A point or a comma, and then zeros or nines with no other digit after them. Zero if there is none.
std::size_t fraction_size(std::string_view layout) {
  if (layout.size() < 2 || !contains(".,", layout.substr(0, 1)) || !contains("09", layout.substr(1, 1))) return 0;
  const std::size_t end = layout.find_first_not_of(layout[1], 1);
  if (end == std::string_view::npos) return layout.size();
  return is_digit(layout[end]) ? 0 : end;
}

// "Janet" and "Month" are words, and "_2006" is an underscore and a year.
bool only_looks_like_field(std::string_view spelling, std::string_view after) {
  if (spelling == "Jan" || spelling == "Mon") return !after.empty() && after[0] >= 'a' && after[0] <= 'z';
  return spelling == "_2" && after.starts_with("006");
}

std::pair<std::string_view, TimeField> field_at_front(std::string_view layout) {
  if (const std::size_t size = fraction_size(layout)) return {layout.substr(0, size), TimeField::fraction};
  for (const auto& [spelling, field] : field_spellings) {
    if (spelling[0] == layout[0] && layout.starts_with(spelling) &&
        !only_looks_like_field(spelling, layout.substr(spelling.size()))) {
      return {spelling, field};
    }
  }
  return {"", TimeField::none};
}

}  // namespace

LayoutElement take_element(std::string_view& layout) {
  for (std::size_t at = 0; at < layout.size(); ++at) {
    spend_steps();
    const auto [spelling, field] = field_at_front(layout.substr(at));
    if (field != TimeField::none) return {take_bytes(layout, at), field, take_bytes(layout, spelling.size())};
  }
  return {take_bytes(layout, layout.size())};
}

}  // namespace chartplan::functions
