// Lists and long texts within a width. Widths are in bytes, and no character is ever cut in two.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/plan/plan.h"

namespace chartplan::report {

constexpr std::string_view ellipsis = "…";
constexpr std::size_t any_width = std::string::npos;

// At most that many bytes of the start of a text, or of its end.
std::string_view head_of(std::string_view text, std::size_t width);
std::string_view tail_of(std::string_view text, std::size_t width);

// With an ellipsis, if it had to be cut.
std::string clipped(std::string_view text, std::size_t width);

// All of the text, in parts that end before a space or after a comma where there is one.
std::vector<std::string_view> wrapped(std::string_view text, std::size_t width);

// "a, b and 3 more". The first is always named.
std::string listed(std::span<const std::string> items, std::size_t width);

using Objects = std::vector<const plan::Change*>;

// "Deployment web, worker, Service other/web". Names in the namespace `home` go without it.
std::string name_objects(const Objects& objects, std::string_view home, std::size_t width);

// "2 Deployment, 1 Service", the most first.
std::string count_kinds(const Objects& objects, std::size_t width);

}  // namespace chartplan::report
