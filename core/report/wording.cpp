#include "core/report/wording.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <span>

#include "core/base/strings.h"
#include "core/report/ways.h"
#include "core/value/print.h"

namespace chartplan::report {
namespace {

static_assert(ways.size() == static_cast<std::size_t>(Remedy::detail_full) &&
                  std::ranges::adjacent_find(ways, std::greater_equal(), &Ways::remedy) == ways.end(),
              "each remedy has one row, in the order of the enumeration");
static_assert(std::ranges::all_of(ways,
                                  [](const Ways& row) {
                                    const std::array cells{row.goal,   row.command, row.c,
                                                           row.python, row.go,      row.terraform};
                                    return std::ranges::count(cells, nullptr) == 0;
                                  }),
              "each interface has a way, or says that it has none");

// Null if the table leaves it out.
const char* way_in(std::span<const Ways> table, Remedy remedy, Interface interface) {
  const auto row = std::ranges::find(table, remedy, &Ways::remedy);
  if (row == table.end()) return nullptr;
  switch (interface) {
    case Interface::c: return row->c;
    case Interface::command: return row->command;
    case Interface::helm_diff: return row->helm_diff;
    case Interface::python: return row->python;
    case Interface::go: return row->go;
    case Interface::terraform: return row->terraform;
    case Interface::other: break;
  }
  return no_way;
}

std::string in_camel_case(std::string_view name) {
  std::string joined;
  for (const std::string_view word : split(name, "_"))
    append(joined, static_cast<char>(std::toupper(word.front())), word.substr(1));
  return joined;
}

std::string with_subject(std::string_view way, std::string_view subject) {
  if (contains(way, ".{}")) return replace_all(way, "{}", in_camel_case(subject));
  if (contains(way, "'{}'")) return replace_all(way, "{}", replace_all(subject, "'", R"('\'')"));
  if (contains(way, R"("{}")")) return replace_all(way, R"("{}")", go_quote(subject));
  return replace_all(way, "{}", subject);
}

// After a list, it has a line of its own, so that it is not taken for a part of the last item.
void add_sentence(std::string& message, std::string_view sentence) {
  if (sentence.empty()) return;
  const bool has_ended = message.ends_with('.') || message.ends_with('?');
  append(message, contains(message, "\n") ? "\n" : has_ended ? " " : ". ", sentence);
}

bool has_flags(Interface interface) { return interface == Interface::command || interface == Interface::helm_diff; }

// The fields that an error can be about, and that some interface has another name for. The command checks its other
// flags itself. What is left out is called as the field is.
struct FieldOption {
  std::string_view field;
  std::string_view command = field;
  std::string_view python = field;
  std::string_view terraform = field;
};

constexpr auto field_options = std::to_array<FieldOption>({
    {.field = "burst_limit", .command = "--burst-limit"},
    {.field = "concurrency", .command = "--concurrency"},
    {.field = "description", .command = "--description"},
    {.field = "digest", .command = "--digest"},
    {.field = "fail_on", .command = "--fail-on"},
    {.field = "field", .command = "--field"},
    {.field = "file", .command = "--file", .terraform = "path"},
    {.field = "files", .python = "chart"},
    {.field = "format", .python = "style"},
    {.field = "helm_version", .command = "--helm-version"},
    {.field = "history_max", .command = "--history-max"},
    {.field = "object", .command = "--object"},
    {.field = "path", .command = "CHART", .python = "chart"},
    {.field = "qps", .command = "--qps"},
    {.field = "reference", .command = "CHART", .python = "chart", .terraform = "chart"},
    {.field = "refresh", .command = "--refresh"},
    {.field = "repository", .command = "--repo"},
    {.field = "sensitive_variables", .command = "--sensitive-env"},
    {.field = "server_side", .command = "--server-side"},
    {.field = "set_name", .command = "--set-name"},
    {.field = "show_only", .command = "--show-only"},
    {.field = "state_values_files", .command = "--state-values-file", .terraform = "values_files"},
    {.field = "state_values_set", .command = "--state-values-set"},
    {.field = "state_values_set_string", .command = "--state-values-set-string"},
    {.field = "storage", .command = "HELM_DRIVER", .terraform = "helm_driver"},
    {.field = "timeout", .command = "--timeout"},
    {.field = "today", .command = "--today"},
});

// The arguments of functions that hold a whole request.
constexpr auto whole_requests = std::to_array<std::string_view>({"options", "request", "settings", "source"});

struct ValuesOption {
  std::string_view flag;
  std::string_view field;
  std::string_view go;
};

constexpr auto values_options = std::to_array<ValuesOption>({
    {"--set", "set", "Set"},
    {"--set-file", "set_file", "SetFile"},
    {"--set-json", "set_json", "SetJSON"},
    {"--set-literal", "set_literal", "SetLiteral"},
    {"--set-string", "set_string", "SetString"},
    {"--set-sensitive", "set_values", "SetValues"},
    {"--unknown", "set_values", "SetValues"},
    {"set_values", "set_values", "SetValues"},
});

}  // namespace

std::string Wording::sentence_of(const Advice& advice) const {
  const char* way = is_of_set ? way_in(ways_for_sets, advice.remedy, interface) : nullptr;
  if (way == nullptr) way = way_in(ways, advice.remedy, interface);
  if (way == nullptr || *way == '\0') return "";
  const char* goal = std::ranges::find(ways, advice.remedy, &Ways::remedy)->goal;
  return concat(goal, ", ", with_subject(way, advice.subject), '.');
}

std::string Wording::message_of(const Notice& notice) const {
  std::string message = notice.message;
  add_sentence(message, sentence_of({notice.remedy, notice.subject}));
  return message;
}

Notices Wording::advised(Notices notices) const {
  for (Notice& notice : notices) notice.message = message_of(notice);
  return notices;
}

std::string Wording::fault_of(const Error& error) const {
  Location place = error.location();
  std::string fault = error.message();
  if (place.file.empty() && place.line == 0 && place.object.empty()) {  // it is of the request
    place.field = option_for_field(place.field);
    // The fault in an expression is told as in "--set a=...: a list has no closing }".
    const std::string flag = error.code() == ErrorCode::values ? fault.substr(0, fault.find(' ')) : "";
    fault.replace(0, flag.size(), option_for_values(flag));
  }
  return error.with_message(std::move(fault)).at(std::move(place)).what();
}

std::string Wording::message_of(const Error& error) const {
  std::string message = fault_of(error);
  std::vector<Advice> all_advice = error.advice();
  for (const Error& other : error.others()) {
    append(message, '\n', fault_of(other));
    all_advice.insert(all_advice.end(), other.advice().begin(), other.advice().end());
  }
  std::vector<std::string> said;
  for (const Advice& advice : all_advice) {
    std::string sentence = sentence_of(advice);
    if (std::ranges::count(said, sentence) > 0) continue;
    add_sentence(message, sentence);
    said.push_back(std::move(sentence));
  }
  if (error.code() == ErrorCode::internal) add_sentence(message, "This is no fault of the input: please report it.");
  return message;
}

std::string Wording::option_for_field(const std::string& field) const {
  const bool calls_functions = !has_flags(interface) && interface != Interface::terraform;
  if (std::ranges::count(whole_requests, field) > 0) return calls_functions ? field : "";
  constexpr std::string_view limits = "limits.";
  if (has_flags(interface) && field.starts_with(limits)) return concat("--limit ", field.substr(limits.size()));
  const std::string_view outermost = std::string_view(field).substr(0, field.find_first_of(".["));
  const auto* row = std::ranges::find(field_options, outermost, &FieldOption::field);
  if (row == field_options.end()) return field;
  const std::string_view option = has_flags(interface)                ? row->command
                                  : interface == Interface::python    ? row->python
                                  : interface == Interface::terraform ? row->terraform
                                                                      : row->field;
  return option == row->field ? field : std::string(option);
}

std::string_view Wording::option_for_values(std::string_view flag) const {
  const auto* found = std::ranges::find(values_options, flag, &ValuesOption::flag);
  if (found == values_options.end() || has_flags(interface)) return flag;
  if (interface == Interface::terraform) return is_of_set ? "releases_values" : "set";
  return interface == Interface::go ? found->go : found->field;
}

std::string_view Wording::heading_of_conflicts() const {
  if (interface == Interface::command) return "Conflicts: Helm needs --force-conflicts, which chartplan apply passes";
  if (interface == Interface::helm_diff) return "Conflicts: helm upgrade needs --force-conflicts";
  return "Conflicts: the apply takes these fields over";
}

}  // namespace chartplan::report
