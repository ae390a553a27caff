#include "cli/helm_diff/listings.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "cli/system/terminal.h"

namespace chartplan::cli::helm_diff {
namespace {

struct Edit {
  std::string_view code;
  std::string_view prose;

  bool operator==(const Edit&) const = default;
};

constexpr Edit addition{"ADD", "to be added"};
constexpr Edit modification{"MODIFY", "to be changed"};
constexpr Edit removal{"REMOVE", "to be removed"};
constexpr Edit adoption{"OWNERSHIP", "to change ownership"};

struct Entry {
  const Json* change;
  Edit edit;
  std::string api_version;
  std::string kind;
  std::string namespace_name;
  std::string name;

  // The core group has no name, and goes by its version.
  std::string group() const { return api_version.substr(0, api_version.find('/')); }
};

Edit edit_of(const Json& change) {
  if (change.at("live") == "adopted") return adoption;
  if (change.at("action") == "create") return addition;
  return change.at("action") == "delete" || change.at("left_behind") ? removal : modification;
}

std::vector<Entry> entries_of(const Json& plan) {
  std::vector<Entry> entries;
  for (const char* list : {"changes", "hooks"}) {
    for (const Json& change : plan.at(list)) {
      if (change.at("ignored") ||
          (change.at("action") == "no-op" && !change.at("left_behind") && !change.at("conditional")))
        continue;
      const auto part = [&](const char* member) -> std::string {
        return change.at(member).is_null() ? "(hidden)" : change.at(member).get<std::string>();
      };
      Entry& entry = entries.emplace_back(
          Entry{&change, edit_of(change), part("api_version"), part("kind"), part("namespace"), part("name")});
      if (entry.namespace_name.empty()) entry.namespace_name = plan.at("release").at("namespace");
    }
  }
  return entries;
}

// A plan has null for a value that is hidden whole.
Json side_of(const Json& field, const char* side, const char* sensitive) {
  if (!field.at(side).is_null()) return field.at(side);
  return field.at(sensitive).empty() ? "(known after apply)" : "(sensitive)";
}

Json structured_field(const Json& field) {
  std::string path;
  std::string last;
  for (const Json& step : field.at("path")) {
    path += path.empty() || last.starts_with('[') ? last : "." + last;
    last = step.is_string() ? step.get<std::string>() : "[" + step.at("index").dump() + "]";
  }
  if (last.starts_with('[')) last = last.substr(1, last.size() - 2);
  const Json& edit = field.at("edit");
  Json result{{"field", last}, {"change", edit == "change" ? Json("replace") : edit}};
  if (!path.empty()) result["path"] = path;
  if (edit != "add") result["oldValue"] = side_of(field, "before", "before_sensitive");
  if (edit != "remove") result["newValue"] = side_of(field, "after", "sensitive");
  return result;
}

std::string printed(const Json& listing) { return listing.dump(2, ' ', /*ensure_ascii=*/true) + "\n"; }

}  // namespace

std::string simple_listing(const Json& plan) {
  const std::vector<Entry> entries = entries_of(plan);
  std::string text;
  for (const Entry& entry : entries) {
    std::string line = entry.namespace_name + ", " + entry.name + ", " + entry.kind + " (" + entry.group() + ") ";
    std::ranges::replace(line, '\n', ' ');
    text.append(escape_controls(line)).append(entry.edit.prose).append(".\n");
  }
  const auto count = [&](const Edit& edit) { return std::to_string(std::ranges::count(entries, edit, &Entry::edit)); };
  return text + "Plan: " + count(addition) + " to add, " + count(modification) + " to change, " + count(removal) +
         " to destroy, " + count(adoption) + " to change ownership.\n";
}

std::string json_listing(const Json& plan) {
  Json listing = Json::array();
  for (const Entry& entry : entries_of(plan)) {
    listing.push_back({{"api", entry.group()},
                       {"kind", entry.kind},
                       {"namespace", entry.namespace_name},
                       {"name", entry.name},
                       {"change", entry.edit.code}});
  }
  return printed(listing);
}

std::string structured_listing(const Json& plan) {
  Json listing = Json::array();
  for (const Entry& entry : entries_of(plan)) {
    Json item{{"apiVersion", entry.api_version},
              {"kind", entry.kind},
              {"namespace", entry.namespace_name},
              {"name", entry.name},
              {"changeType", entry.edit.code},
              {"resourceStatus", {{"oldExists", entry.edit != addition}, {"newExists", entry.edit != removal}}}};
    if (entry.change->contains(suppressed)) item["changesSuppressed"] = true;
    for (const Json& field : entry.change->at("fields")) item["changes"].push_back(structured_field(field));
    listing.push_back(std::move(item));
  }
  return printed(listing);
}

}  // namespace chartplan::cli::helm_diff
