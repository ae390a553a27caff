#include "core/report/wording.h"

#include <algorithm>
#include <array>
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

std::string with_subject(std::string_view way, std::string_view subject) {
  if (contains(way, "'{}'")) return replace_all(way, "{}", replace_all(subject, "'", R"('\'')"));
  if (contains(way, R"("{}")")) return replace_all(way, R"("{}")", go_quote(subject));
  return replace_all(way, "{}", subject);
}

// After a list, it has a line of its own, so that it is not taken for a part of the last item.
void add_sentence(std::string& message, std::string_view sentence) {
  if (sentence.empty()) return;
  append(message, contains(message, "\n") ? "\n" : message.ends_with('.') ? " " : ". ", sentence);
}

bool has_flags(Interface interface) { return interface == Interface::command || interface == Interface::helm_diff; }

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

std::string Wording::message_of(const Error& error) const {
  Location place = error.location();
  const bool is_of_request = error.code() == ErrorCode::invalid_request && place.file.empty() && place.object.empty();
  if (is_of_request) place.field = option_for_field(place.field);
  std::string message = error.at(std::move(place)).what();
  std::vector<std::string> said;
  for (const Advice& advice : error.advice()) {
    std::string sentence = sentence_of(advice);
    if (std::ranges::count(said, sentence) > 0) continue;
    add_sentence(message, sentence);
    said.push_back(std::move(sentence));
  }
  return message;
}

std::string Wording::option_for_field(const std::string& field) const {
  if (!has_flags(interface)) return field;
  // The command checks its other flags itself.
  constexpr auto alike = std::to_array<std::string_view>(
      {"burst_limit", "concurrency", "description", "digest", "field", "helm_version", "history_max", "object", "qps",
       "refresh", "server_side", "set_name", "show_only", "timeout", "today"});
  constexpr std::string_view limits = "limits.";
  if (field.starts_with(limits)) return concat("--limit ", field.substr(limits.size()));
  return std::ranges::count(alike, field) > 0 ? "--" + replace_all(field, "_", "-") : field;
}

std::string_view Wording::option_for_values(std::string_view flag) const {
  const auto* found = std::ranges::find(values_options, flag, &ValuesOption::flag);
  if (found == values_options.end() || has_flags(interface)) return flag;
  return interface == Interface::go ? found->go : found->field;
}

std::string_view Wording::heading_of_conflicts() const {
  if (interface == Interface::command) return "Conflicts: Helm needs --force-conflicts, which chartplan apply passes";
  if (interface == Interface::helm_diff) return "Conflicts: helm upgrade needs --force-conflicts";
  return "Conflicts: the apply takes these fields over";
}

}  // namespace chartplan::report
