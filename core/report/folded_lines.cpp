#include "core/report/folded_lines.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/report/embedded.h"
#include "core/report/escapes.h"
#include "core/report/long_text.h"
#include "core/report/phrases.h"
#include "core/report/value_lines.h"

namespace chartplan::report {
namespace {

constexpr std::size_t widest_value = 100;
constexpr std::size_t widest_repeated_lead = 32;
constexpr std::size_t diff_context = 2;
constexpr std::size_t fewest_packed_words = 8;

// How many lines of one string are shown. Code that a pod runs is shown whole.
constexpr Allowance lines_of_json{20, 6};  // programs write it, as they do dashboards
constexpr Allowance lines_of_new_text{24, 12};
constexpr Allowance lines_of_text_diff{80, 40};
constexpr Allowance every_line{any_width, any_width};

// What people know a list item by, where Kubernetes has no key for it.
constexpr std::array<std::string_view, 7> telling_keys = {"name",     "alert", "record", "title",
                                                          "job_name", "host",  "path"};

const Value& child_at(const Value& parent, const manifest::Step& step) {
  static const Value nil;
  if (!parent.is_plain()) return nil;
  if (!step.index) return parent[step.key];
  return *step.index < parent.items().size() ? parent.items()[*step.index] : nil;
}

// The step to an item of a list, with a label if the item has one that is its own and is not what changes.
manifest::Step with_label(const manifest::Step& step, const Value& list, std::string_view changed_key) {
  constexpr std::size_t most_items_labelled = 1'000;
  const Value& item = child_at(list, step);
  if (!step.index || !step.key.empty() || !manifest::is_public_map(item) || list.items().size() > most_items_labelled)
    return step;
  for (const std::string_view key : telling_keys) {
    const std::string_view label = manifest::public_string(item[key]);
    if (key == changed_key || label.empty() || label.size() > widest_value / 2) continue;
    const auto namesakes = std::ranges::count_if(list.items(), [&](const Value& other) {
      return manifest::is_public_map(other) && manifest::public_string(other[key]) == label;
    });
    return {std::string(key), step.index, concat(label, namesakes > 1 ? concat(", item ", *step.index) : "")};
  }
  return step;
}

std::string lead_of_path(const manifest::Path& path) {
  return path.size() == 1 && !path[0].index ? lead_of_key(path[0].key) : printable(describe(path)) + ':';
}

bool is_code_key(std::string_view key) { return key == "command" || key == "args" || key.ends_with(".sh"); }

bool is_script(const Value& text) { return display(text).starts_with("#!"); }

// Two checksums differ from their first digits on.
std::string short_checksum(const std::string& text, const std::string& other) {
  constexpr std::size_t shown = 12;
  const auto is_hex = [](char c) { return is_digit(c) || (c >= 'a' && c <= 'f'); };
  const bool is_checksum = text.size() >= 40 && std::ranges::all_of(text, is_hex);
  return is_checksum && !other.starts_with(text.substr(0, shown)) ? concat(text.substr(0, shown), ellipsis) : text;
}

// Inside a document, one change is often made to every item of a list.
std::vector<CommentedChange> without_repeats(std::vector<plan::FieldChange>& fields) {
  constexpr std::size_t fewest_repeats = 3;
  std::map<std::string, std::vector<std::size_t>> alike;
  for (std::size_t at = 0; at < fields.size(); ++at) {
    const plan::FieldChange& field = fields[at];
    const auto before = flow_text(field.before, widest_value);
    const auto after = flow_text(field.after, widest_value);
    if (!before || !after || field.path.back().index) continue;
    std::string likeness = concat(static_cast<int>(field.edit), *before, '\n', *after);
    for (const manifest::Step& step : field.path) append(likeness, '\n', step.index ? "" : step.key);
    alike[likeness].push_back(at);
  }
  std::vector<CommentedChange> changes;
  for (const plan::FieldChange& field : fields) changes.push_back({&field});
  for (const auto& [likeness, places] : alike) {
    if (places.size() < fewest_repeats || speaks_of_security(likeness)) continue;
    changes[places[0]].comment = concat("and the same in ", places.size() - 1, " more items");
    for (const std::size_t place : std::span(places).subspan(1)) changes[place].field = nullptr;
  }
  std::erase_if(changes, [](const CommentedChange& change) { return change.field == nullptr; });
  return changes;
}

// "expr (12), title (3)": the last keys of the fields, the most first.
std::string count_keys(const std::vector<plan::FieldChange>& fields) {
  std::map<std::string, std::size_t> counts;
  for (const plan::FieldChange& field : fields) {
    const auto last =
        std::find_if(field.path.rbegin(), field.path.rend(), [](const auto& step) { return !step.index; });
    ++counts[last == field.path.rend() ? "items" : printable(last->key)];
  }
  std::vector<std::pair<std::string, std::size_t>> keys(counts.begin(), counts.end());
  std::ranges::stable_sort(keys, std::greater(), [](const auto& key) { return key.second; });
  std::vector<std::string> names;
  for (const auto& [key, count] : keys) names.push_back(concat(key, " (", count, ')'));
  return listed(names, widest_value);
}

bool is_word(const Value& item) {
  const std::string_view text = manifest::public_string(item);
  return !text.empty() && text.size() <= widest_value / 2 && text.find_first_of(" \n") == std::string_view::npos;
}

// How many of the first changes are to words of one list, whose key is the step at `depth`, and have one comment.
std::size_t count_words(std::span<const CommentedChange> changes, std::size_t depth) {
  const auto is_to_word = [&](const CommentedChange& change) {
    const plan::FieldChange& field = *change.field;
    return field.path.size() == depth + 2 && field.path.back().index && !is_code_key(field.path[depth].key) &&
           field.path[depth] == changes[0].field->path[depth] && change.comment == changes[0].comment &&
           (field.edit == manifest::Edit::add || is_word(field.before)) &&
           (field.edit == manifest::Edit::remove || is_word(field.after));
  };
  return static_cast<std::size_t>(std::ranges::find_if_not(changes, is_to_word) - changes.begin());
}

// A long list of words, such as of system calls, would otherwise take a line for each.
std::optional<std::string> packed_text(const Value& value) {
  if (!value.is_list() || value.items().size() < fewest_packed_words || !std::ranges::all_of(value.items(), is_word))
    return std::nullopt;
  return flow_text(value, any_width);
}

class FoldedWriter {
 public:
  std::vector<Line> finish() && { return std::move(lines_); }

  // The paths of the changes agree in their first `depth` steps, which lead to `parent`.
  void add_changes(std::span<const CommentedChange> changes, std::size_t depth, const Value& parent,
                   std::size_t indent) {
    const Nesting nesting;
    while (!changes.empty()) {
      if (const std::size_t words = count_words(changes, depth); words >= fewest_packed_words) {
        add_words(indent, changes.first(words), depth);
        changes = changes.subspan(words);
        continue;
      }
      const manifest::Path& path = changes[0].field->path;
      // A list has no line of its own: its items are named with it.
      std::size_t end = std::min(depth + 1, path.size());
      if (end < path.size() && path[end].index) ++end;
      const std::size_t count = std::max<std::size_t>(count_under(changes, depth, end), 1);
      if (count == 1) end = path.size();
      while (count_under(changes.first(count), end, end + 1) == count) ++end;
      if (count > 1 && path[end].index && !path[end - 1].index && end > depth + 1) --end;

      manifest::Path steps;
      const Value* holder = &parent;
      const Value* value = &parent;
      for (std::size_t at = depth; at < end; ++at) {
        holder = std::exchange(value, &child_at(*value, path[at]));
        steps.push_back(at + 1 < path.size() ? with_label(path[at], *holder, count == 1 ? path.back().key : "")
                                             : path[at]);
      }
      if (count == 1) {
        add_change(indent, steps.empty() ? "" : lead_of_path(steps), changes[0], *holder);
      } else {
        lines_.push_back({Symbol::none, indentation(indent) + lead_of_path(steps)});
        add_changes(changes.first(count), end, *value, indent + indent_step);
      }
      changes = changes.subspan(count);
    }
  }

  void add_whole(Symbol symbol, std::size_t indent, std::string_view lead, const Value& value, bool is_code) {
    const Nesting nesting;
    const std::size_t first = lines_.size();
    if (const auto json = long_json(value)) {
      lines_.push_back({symbol, concat(indentation(indent), lead), "JSON in a string"});
      add_whole(symbol, indent + indent_step, "", *json, is_code);
      fold_excess(lines_, first + 1, is_code ? every_line : lines_of_json);
    } else if (!manifest::is_collection(value) || fits_on_line(value)) {
      add_value(lines_, symbol, indent, lead, value);
      const std::size_t text = is_block_text(value) ? first + 1 : first;
      fold_excess(lines_, text, is_code || is_script(value) ? every_line : lines_of_new_text);
    } else if (const auto flow = lead.empty() || has_holes(value) ? std::nullopt : flow_text(value, widest_value)) {
      lines_.push_back({symbol, concat(indentation(indent), lead, ' ', *flow)});
    } else if (const auto packed = is_code || lead.empty() || lead == item_lead ? std::nullopt : packed_text(value)) {
      lines_.push_back({symbol, concat(indentation(indent), lead)});
      add_wrapped(symbol, indent + indent_step, *packed);
    } else {
      add_parts(symbol, indent, lead, value, is_code);
    }
  }

 private:
  // How many of the first changes lie under one place, which the steps from `start` to `end` lead to.
  static std::size_t count_under(std::span<const CommentedChange> changes, std::size_t start, std::size_t end) {
    const manifest::Path& first = changes[0].field->path;
    const auto lies_under = [&](const CommentedChange& change) {
      const manifest::Path& path = change.field->path;
      return path.size() > end && std::ranges::equal(std::span(path).subspan(start, end - start),
                                                     std::span(first).subspan(start, end - start));
    };
    return static_cast<std::size_t>(std::ranges::find_if_not(changes, lies_under) - changes.begin());
  }

  static std::optional<Value> long_json(const Value& value) {
    const std::string_view text = manifest::public_string(value);
    return text.size() > 2 * widest_value ? read_embedded_json(text) : std::nullopt;
  }

  void add_wrapped(Symbol symbol, std::size_t indent, std::string_view text) {
    for (const std::string_view part : wrapped(text, widest_value))
      lines_.push_back({symbol, concat(indentation(indent), part)});
  }

  // As the words that leave the list and those that enter it.
  void add_words(std::size_t indent, std::span<const CommentedChange> changes, std::size_t depth) {
    std::map<std::string_view, int> balance;
    for (const CommentedChange& change : changes) {
      if (change.field->edit != manifest::Edit::add) --balance[change.field->before.string()];
      if (change.field->edit != manifest::Edit::remove) ++balance[change.field->after.string()];
    }
    std::vector<Value> removed;
    std::vector<Value> added;
    for (const auto& [word, count] : balance) {
      std::vector<Value>& side = count < 0 ? removed : added;
      side.insert(side.end(), static_cast<std::size_t>(std::abs(count)), word);
    }
    const std::size_t moved =
        static_cast<std::size_t>(std::ranges::count(balance, 0, [](const auto& word) { return word.second; }));
    std::string comment = concat(count_of(added.size(), "item"), " added, ", removed.size(), " removed",
                                 moved > 0 ? concat(", ", moved, " moved") : "");
    add_comment(comment, changes[0].comment);
    lines_.push_back({Symbol::change, indentation(indent) + lead_of_path({changes[0].field->path[depth]}), comment});
    for (const auto& [symbol, words] : {std::pair(Symbol::remove, &removed), std::pair(Symbol::add, &added)}) {
      if (!words->empty())
        add_wrapped(symbol, indent + indent_step, flow_text(Value::of_list(*words), any_width).value_or(""));
    }
  }

  void add_parts(Symbol symbol, std::size_t indent, std::string_view lead, const Value& value, bool is_code) {
    if (!lead.empty() && lead != item_lead) lines_.push_back({symbol, concat(indentation(indent), lead)});
    const std::size_t first = lines_.size();
    const std::size_t inner = lead.empty() ? indent : indent + indent_step;
    for (const Map::Entry* entry : entries_of(value)) {
      const std::string_view key = entry->key.string();
      add_whole(symbol, inner, lead_of_key(key), entry->value, is_code || is_code_key(key));
    }
    for (const Value& item : value.items()) add_whole(symbol, inner, item_lead, item, is_code);
    if (lead == item_lead) mark_as_item(lines_[first], indent);
  }

  // The lead names a list item already.
  static Value without_label(const Value& item, const manifest::Path& path) {
    const bool is_named = !path.empty() && path.back().index && !path.back().key.empty();
    if (!is_named || !manifest::is_public_map(item) || item.map().size() == 1) return item;
    return manifest::without_entry(item, path.back().key);
  }

  // An argument such as "8080" means nothing without the flag before it.
  static std::string comment_on_argument(const plan::FieldChange& change, const Value& list) {
    const std::size_t index = change.path.empty() ? 0 : change.path.back().index.value_or(0);
    if (index == 0 || change.edit == manifest::Edit::remove || display(change.after).starts_with('-')) return "";
    const std::string_view flag = manifest::public_string(child_at(list, {.index = index - 1}));
    return flag.starts_with('-') && !contains(flag, "=") ? "after " + clipped(printable(flag), widest_value) : "";
  }

  void add_change(std::size_t indent, const std::string& lead, const CommentedChange& commented, const Value& holder) {
    const plan::FieldChange& change = *commented.field;
    const std::size_t first = lines_.size();
    const bool is_code = std::ranges::any_of(change.path, is_code_key, &manifest::Step::key) || is_script(change.after);
    if (change.edit != manifest::Edit::change || !add_difference(indent, lead, change, is_code)) {
      if (change.edit != manifest::Edit::add) {
        add_whole(Symbol::remove, indent, lead, without_label(change.before, change.path), false);
      }
      if (change.edit != manifest::Edit::remove) {
        add_whole(Symbol::add, indent, lead, without_label(change.after, change.path), is_code);
      }
    }
    add_comment(lines_[first].comment, comment_on_argument(change, holder));
    add_comment(lines_[first].comment, comment_on_secrets(change));
    add_comment(lines_[first].comment, commented.comment);
  }

  // False if the two sides are too unlike to be set against each other.
  bool add_difference(std::size_t indent, const std::string& lead, const plan::FieldChange& change, bool is_code) {
    const std::size_t first = lines_.size();
    const auto before = flow_text(change.before, widest_value);
    const auto after = flow_text(change.after, widest_value);
    if (before && after && add_arrow_line(indent, lead, *before, *after)) {
      add_comment(lines_[first].comment, origin_comment(change.after));
    } else if (const auto embedded = is_code ? std::nullopt
                                             : compare_embedded(manifest::public_string(change.before),
                                                                manifest::public_string(change.after))) {
      add_embedded(indent, lead, *embedded);
    } else if (changes_block_text(change)) {
      add_line_diff(lines_, indent, lead, change, diff_context);
      narrow_lines(lines_, first + 1);
      fold_excess(lines_, first + 1, is_code ? every_line : lines_of_text_diff);
    } else if (fits_on_line(change.before) && fits_on_line(change.after)) {
      add_two_lines(indent, lead, change);
      fold_excess(lines_, first, is_code ? every_line : lines_of_text_diff);
    }
    return lines_.size() > first;
  }

  bool add_arrow_line(std::size_t indent, const std::string& lead, const std::string& before,
                      const std::string& after) {
    const std::string head = concat(indentation(indent), lead, lead.empty() ? "" : " ");
    if (before == after) {
      lines_.push_back({Symbol::change, head + clipped(before, widest_value), std::string(hidden_change)});
      return true;
    }
    const std::string arrow = concat(short_checksum(before, after), " -> ", short_checksum(after, before));
    if (arrow.size() > widest_value) return false;
    lines_.push_back({Symbol::change, head + arrow});
    return true;
  }

  void add_two_lines(std::size_t indent, const std::string& lead, const plan::FieldChange& change) {
    std::string head = concat(indentation(indent), lead, lead.empty() ? "" : " ");
    if (lead.size() > widest_repeated_lead) {
      lines_.push_back({Symbol::change, indentation(indent) + lead});
      head = indentation(indent + indent_step);
    }
    Narrowed narrowed = narrow(line_text(change.before), line_text(change.after));
    add_comment(narrowed.comment, origin_comment(change.after));
    lines_.push_back({Symbol::remove, head + narrowed.before});
    lines_.push_back({Symbol::add, head + narrowed.after, narrowed.comment});
  }

  void add_embedded(std::size_t indent, const std::string& lead, EmbeddedChange embedded) {
    const std::string_view language = embedded.is_json ? "JSON" : "YAML";
    const std::string count = embedded.fields.empty() ? "only its layout or the order of its keys"
                                                      : count_of(embedded.fields.size(), "field");
    lines_.push_back({Symbol::change, indentation(indent) + lead, concat(language, " in a string: ", count)});
    const std::size_t first = lines_.size();
    add_changes(without_repeats(embedded.fields), 0, embedded.after, indent + indent_step);
    if (fold_excess(lines_, first, embedded.is_json ? lines_of_json : lines_of_text_diff)) {
      append(lines_[first - 1].comment, ", in ", count_keys(embedded.fields));
    }
  }

  std::vector<Line> lines_;
};

}  // namespace

std::vector<Line> folded_lines_of_changes(std::span<const CommentedChange> changes, const Value& after) {
  FoldedWriter writer;
  writer.add_changes(changes, 0, after, 0);
  return std::move(writer).finish();
}

std::vector<Line> folded_lines_of_value(const Value& value) {
  FoldedWriter writer;
  writer.add_whole(Symbol::add, 0, "", value, false);
  return std::move(writer).finish();
}

}  // namespace chartplan::report
