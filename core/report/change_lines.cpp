#include "core/report/change_lines.h"

#include <algorithm>
#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/manifest/line_diff.h"
#include "core/report/escapes.h"
#include "core/report/value_lines.h"
#include "core/value/text.h"

namespace chartplan::report {
namespace {

using Changes = std::span<const CommentedChange>;
using manifest::DiffLine;
using manifest::Edit;
using manifest::Step;
using plan::FieldChange;

constexpr std::size_t widest_arrow_line = 100;
constexpr std::size_t lines_of_context = 3;

bool shows_as_text(const Value& value) {
  return !value.is_sensitive() && (value.is_string() || value.kind() == Kind::marked);
}

std::vector<std::string> lines_with_a_mask(const Value& string) {
  const Text text = shown_text(string);
  const std::string displayed = display(string);
  const std::vector<std::string_view> lines = split(displayed, "\n");
  std::vector<std::string> masked;
  std::size_t line = 0;
  std::size_t counted = 0;
  std::size_t next_line = 0;
  for (const Text::Gap& gap : text.gaps) {
    line += static_cast<std::size_t>(
        std::ranges::count(std::string_view(text.bytes).substr(counted, gap.at - counted), '\n'));
    counted = gap.at;
    if (gap.hole || line < next_line) continue;
    masked.emplace_back(lines.at(line));
    next_line = line + 1;
  }
  return masked;
}

// "key: old -> new", if that is short enough to take in at a glance.
bool add_arrow(std::vector<Line>& lines, std::size_t indent, std::string_view lead, const FieldChange& change) {
  if (!fits_on_line(change.before) || !fits_on_line(change.after)) return false;
  const std::string before = line_text(change.before);
  const std::string after = line_text(change.after);
  const std::string head = concat(indentation(indent), lead, lead.empty() ? "" : " ", before);
  if (before == after) {
    lines.push_back({Symbol::change, head, std::string(hidden_change)});
    return true;
  }
  if (head.size() + after.size() > widest_arrow_line) return false;
  lines.push_back({Symbol::change, concat(head, " -> ", after), origin_comment(change.after)});
  return true;
}

void add_change(std::vector<Line>& lines, std::size_t indent, std::string_view lead, const CommentedChange& commented) {
  const FieldChange& change = *commented.field;
  const std::size_t first = lines.size();
  if (changes_block_text(change)) {
    add_line_diff(lines, indent, lead, change, lines_of_context);
  } else if (change.edit != Edit::change || !add_arrow(lines, indent, lead, change)) {
    if (change.edit != Edit::add) add_value(lines, Symbol::remove, indent, lead, change.before);
    if (change.edit != Edit::remove) add_value(lines, Symbol::add, indent, lead, change.after);
  }
  add_comment(lines[first].comment, comment_on_secrets(change));
  add_comment(lines[first].comment, commented.comment);
}

// The unchanged one-line fields next to the changed ones of one list or map.
class Neighbours {
 public:
  Neighbours(const Value& parent, Changes changes, std::size_t depth) : parent_(parent) {
    if (depth > 0 && changes[0].field->path[depth - 1].index) {
      taken_.insert(position_of({.key = changes[0].field->path[depth - 1].key}));  // it heads the item already
    }
    for (const CommentedChange& change : changes) {
      const bool is_gone = change.field->edit == Edit::remove && change.field->path.size() == depth + 1;
      if (!is_gone) taken_.insert(position_of(change.field->path[depth]));
    }
  }

  // Adds the field before this one, if `offset` is -1, or after it, if it is 1.
  void add(std::vector<Line>& lines, std::size_t indent, const Step& step, int offset) {
    if (position_of(step) >= size()) return;
    const std::size_t position = offset < 0 ? position_of(step) - 1 : position_of(step) + 1;
    if (position >= size()) return;
    const Value& value = parent_.is_map() ? parent_.map().at(position).value : parent_.items()[position];
    if (!fits_on_line(value) || line_text(value).size() > widest_arrow_line || !taken_.insert(position).second) return;
    add_value(lines, Symbol::none, indent,
              parent_.is_map() ? lead_of_key(parent_.map().at(position).key.string()) : std::string(item_lead), value);
  }

  const Value& child(const Step& step) const {
    static const Value nil;
    if (position_of(step) >= size()) return nil;
    return step.index ? parent_.items()[*step.index] : parent_[step.key];
  }

 private:
  std::size_t size() const {
    if (!parent_.is_plain()) return 0;
    return parent_.is_map() ? parent_.map().size() : parent_.items().size();
  }

  // size() or more if the parent does not have it.
  std::size_t position_of(const Step& step) const {
    if (step.index) return parent_.is_list() ? *step.index : size();
    return parent_.is_map() ? parent_.map().index_of(step.key) : size();
  }

  const Value& parent_;
  std::set<std::size_t> taken_;
};

Line heading_of(const Step& step, std::size_t indent) {
  if (!step.index) return {Symbol::none, indentation(indent) + lead_of_key(step.key)};
  if (step.key.empty()) return {Symbol::none, concat(indentation(indent), item_lead), concat("item ", *step.index)};
  return {Symbol::none, concat(indentation(indent), item_lead, ' ', printable(step.key), ": ", printable(step.label))};
}

// The paths of the changes agree in their first `depth` steps, which lead to `parent`.
void add_changes(std::vector<Line>& lines, Changes changes, std::size_t depth, const Value& parent) {
  const Nesting nesting;
  const std::size_t indent = depth * indent_step;
  Neighbours neighbours(parent, changes, depth);
  while (!changes.empty()) {
    const FieldChange& change = *changes[0].field;
    const Step& step = change.path[depth];
    const auto lies_under = [&](const CommentedChange& other) {
      return other.field->path.size() > depth + 1 && other.field->path[depth] == step;
    };
    const auto inside = static_cast<std::size_t>(std::ranges::find_if_not(changes, lies_under) - changes.begin());
    if (inside > 0) {
      lines.push_back(heading_of(step, indent));
      add_changes(lines, changes.first(inside), depth + 1, neighbours.child(step));
    } else {
      if (change.edit != Edit::remove) neighbours.add(lines, indent, step, -1);
      add_change(lines, indent, step.index ? std::string(item_lead) : lead_of_key(step.key), changes[0]);
      if (change.edit != Edit::remove) neighbours.add(lines, indent, step, 1);
    }
    changes = changes.subspan(std::max<std::size_t>(inside, 1));
  }
}

}  // namespace

bool changes_block_text(const FieldChange& change) {
  return shows_as_text(change.before) && shows_as_text(change.after) &&
         (is_block_text(change.before) || is_block_text(change.after));
}

void add_line_diff(std::vector<Line>& lines, std::size_t indent, std::string_view lead, const FieldChange& change,
                   std::size_t context) {
  const std::string before = display(change.before);
  const std::string after = display(change.after);
  lines.push_back({Symbol::change, concat(indentation(indent), lead, " |"), origin_comment(change.after)});
  const std::string margin = indentation(indent + indent_step);
  if (before == after) {
    add_comment(lines.back().comment, "a hidden part changes");
    for (const std::string& line : lines_with_a_mask(change.after))
      lines.push_back({Symbol::change, margin + printable(line)});
    return;
  }
  if (before.ends_with('\n') != after.ends_with('\n')) {
    add_comment(lines.back().comment,
                after.ends_with('\n') ? "gains a final line break" : "loses its final line break");
  }
  for (const DiffLine& line : manifest::diff_lines(before, after, context)) {
    switch (line.kind) {
      case DiffLine::Kind::same: lines.push_back({Symbol::none, margin + printable(line.text)}); break;
      case DiffLine::Kind::removed: lines.push_back({Symbol::remove, margin + printable(line.text)}); break;
      case DiffLine::Kind::added: lines.push_back({Symbol::add, margin + printable(line.text)}); break;
      case DiffLine::Kind::skipped:
        lines.push_back({Symbol::none, margin, count_of(line.skipped, "unchanged line")});
        break;
    }
  }
}

std::string_view comment_on_secrets(const FieldChange& change) {
  return change.secret_changes && display(change.before) != display(change.after) ? "a hidden part changes too" : "";
}

std::vector<Line> lines_of_changes(Changes changes, const Value& after) {
  std::vector<Line> lines;
  // An object that is unknown or sensitive as a whole changes as a whole.
  for (; !changes.empty() && changes[0].field->path.empty(); changes = changes.subspan(1)) {
    add_change(lines, 0, "", changes[0]);
  }
  if (!changes.empty()) add_changes(lines, changes, 0, after);
  return lines;
}

}  // namespace chartplan::report
