#include "core/explore/remarks.h"

#include <algorithm>

#include "core/base/search.h"
#include "core/base/strings.h"
#include "core/value/redacted.h"

namespace chartplan::explore {
namespace {

std::optional<std::string_view> find_exponent(std::string_view text) {
  for (auto at = find_rare(text, "e+"); at != std::string_view::npos; at = find_rare(text, "e+", at + 1)) {
    const std::size_t start = at == 0 ? 0 : text.find_last_not_of("0123456789.", at - 1) + 1;
    const std::size_t end = std::min(text.find_first_not_of("0123456789", at + 2), text.size());
    const bool stands_alone = (start == 0 || contains(" \"'=:", text.substr(start - 1, 1))) &&
                              (end == text.size() || contains(" \"',\r\n", text.substr(end, 1)));
    const std::string_view exponent = text.substr(at + 2, end - at - 2);
    // From 21 digits on, there is no other way to write it.
    if (start < at && stands_alone && exponent.size() == 2 && exponent >= "06" && exponent < "21") {
      return text.substr(start, end - start);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Assumption> assumptions_on_inputs(const Value& values) {
  std::vector<Assumption> assumptions;
  for_each_hole(values, [&](const Hole& hole) {
    if (hole.kind() == Kind::boolean || hole.kind() == Kind::floating || hole.sources().empty()) return;
    const std::string_view claim = hole.kind() == Kind::string
                                       ? "holds no `{{` and stays inside the YAML scalar that it is written into"
                                       : "holds no `{{` and stays inside the YAML value that it is written into";
    assumptions.push_back(
        {concat(hole.sources().front().name, hole.is_non_empty() ? " is not empty, " : " ", claim), hole.sources()});
  });
  return assumptions;
}

std::optional<Assumption> assumption_on_hooks(const std::vector<Object>& objects) {
  std::vector<Value> holes;
  for (const Object& object : objects) {
    const Value annotations = object.value.child("metadata").child("annotations");
    const Value events = annotations.is_unknown() ? annotations : annotations.child("helm.sh/hook");
    if (has_holes(events)) holes.push_back(events);
  }
  if (holes.empty()) return std::nullopt;
  return Assumption{
      "unknown annotations do not change which objects are hooks, and unknown hook events are ones that Helm knows",
      sources_of(Value::of_list(std::move(holes)))};
}

Notice unlisted_warning(const Unlisted& unlisted) {
  std::vector<std::string> names;
  for (Source& source : redact(sources_of(unlisted.hole))) names.push_back(std::move(source.name));
  return {NoticeCode::unplanned_objects,
          concat(unlisted.source, " may make objects that the plan does not list; they depend on ",
                 names.empty() ? "a secret" : join(names, ", ")),
          unlisted.source};
}

std::optional<Notice> exponent_warning(const std::string& source, const Value& text) {
  const std::string shown = text.is_plain() ? std::string() : shown_text(text).bytes;
  const auto number = find_exponent(text.is_plain() ? text.string() : shown);
  if (!number) return std::nullopt;
  return Notice{
      NoticeCode::number_with_exponent,
      concat(source, " prints a number as ", *number, ", as Helm does with a large number from a values file; ",
             "if that is not meant, quote the value or pass it through `int`"),
      source};
}

}  // namespace chartplan::explore
