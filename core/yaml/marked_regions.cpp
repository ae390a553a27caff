#include "core/yaml/marked_regions.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/base/budget.h"

namespace chartplan::yaml {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr char gap_sign = '\x01';

// Something on a line that can hold a value: a dash, a key, or failing those the line's text.
struct Holder {
  int depth;
  std::size_t value_start;
  bool is_key = false;

  bool holds_value() const { return is_key || depth % 2 == 1; }
};

bool is_serialized(const Text::Gap& gap) { return gap.hole && !gap.hole->known().serialized.is_nil(); }

// The text with one sign for each gap, so that gaps have positions and count as content.
class Outline {
 public:
  explicit Outline(const Text& text) {
    std::size_t done = 0;
    for (const auto& gap : text.gaps) {
      signs_.append(text.bytes, done, gap.at - done);
      gap_positions_.push_back(signs_.size());
      signs_ += gap_sign;
      done = gap.at;
    }
    signs_.append(text.bytes, done);
  }

  std::size_t position_of(std::size_t gap) const { return gap_positions_[gap]; }
  std::size_t gaps_before(std::size_t position) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(gap_positions_, position) - gap_positions_.begin());
  }

  // The least depth at which the gap at this position can add or change anything.
  int reach_of(std::size_t position, const Text::Gap& gap, const Lines& lines) const {
    const std::size_t start = line_start(position);
    const std::size_t rest = std::min(signs_.find_first_not_of(" \r", position + 1), signs_.size());
    const bool has_rest = rest < signs_.size() && signs_[rest] != '\n';
    int depth = lines.depth;
    if (has_rest && lines.last_indent != Lines::none) {
      depth = std::min(depth, line_depth(lines.last_indent + static_cast<int>(rest - position - 1), false));
    }
    if (!lines.touches_line && !has_rest) return depth;

    const auto before = holders(start, position);
    const int column = static_cast<int>(position - start);
    if (before.empty()) return std::min(depth, line_depth(column, lines.starts_item && !has_rest));
    const Holder& last = before.back();
    const bool holds_it = last.holds_value();
    // What a serializer writes after a key or a dash is assumed to stay in that value.
    if (holds_it && is_serialized(gap)) return last.depth + 1;
    return std::min(depth, holds_it ? last.depth + 1 : last.depth);
  }

  // The nearest holder before the position that is less deep than `depth`.
  std::optional<Holder> holder_of(std::size_t position, int depth) const {
    for (std::size_t end = position;; end = line_start(end) - 1) {
      spend_steps();
      const auto on_line = holders(line_start(end), end);
      const auto found = std::find_if(on_line.rbegin(), on_line.rend(), [&](const Holder& each) {
        return each.depth < depth && (each.holds_value() || depth < Lines::none);  // `[]` cannot hold blank lines
      });
      if (found != on_line.rend()) return *found;
      if (line_start(end) == 0) return std::nullopt;
    }
  }

  // The end of the last line, from the position on, that belongs to the holder.
  std::size_t end_of_value(std::size_t position, const Holder& holder) const {
    std::size_t end = line_end(position);
    for (; end < signs_.size(); end = line_end(end + 1)) {
      const auto on_line = holders(end + 1, line_end(end + 1));
      if (!on_line.empty() && on_line.front().depth <= holder.depth) break;
    }
    return end;
  }

  std::size_t size() const { return signs_.size(); }

 private:
  std::size_t line_start(std::size_t position) const {
    return position == 0 ? 0 : signs_.rfind('\n', position - 1) + 1;
  }
  std::size_t line_end(std::size_t position) const { return std::min(signs_.find('\n', position), signs_.size()); }

  // Those of the line that starts at `start`, as far as `end`. A blank line or a comment has none.
  std::vector<Holder> holders(std::size_t start, std::size_t end) const {
    const std::string_view line = std::string_view(signs_).substr(start, end - start);
    const auto ends_word = [&](std::size_t at) { return at == line.size() || line[at] == ' ' || line[at] == '\r'; };
    std::vector<Holder> found;
    std::size_t at = line.find_first_not_of(" \r");
    for (; at != npos && line[at] == '-' && ends_word(at + 1); at = line.find_first_not_of(" \r", at + 1)) {
      found.push_back({line_depth(static_cast<int>(at), true), start + at + 1});
    }
    if (at == npos || line[at] == '#') return found;
    const bool is_quoted = line[at] == '"' || line[at] == '\'';
    std::size_t colon = line.find(':', is_quoted ? line.find(line[at], at + 1) : at);
    while (colon != npos && !ends_word(colon + 1)) colon = line.find(':', colon + 1);
    found.push_back({line_depth(static_cast<int>(at), false), colon != npos ? start + colon + 1 : end, colon != npos});
    return found;
  }

  std::string signs_;
  std::vector<std::size_t> gap_positions_;
};

// One gap for the gaps in [first, last).
Ref<const Hole> collapse(const Text& text, std::size_t first, std::size_t last) {
  std::vector<Value> holes;
  for (const auto& gap : std::span(text.gaps).subspan(first, last - first)) {
    if (gap.is_mask()) return nullptr;
    holes.push_back(value_of(gap.hole));
  }
  return NewHole::derived(text.bytes, holes).maybe_absent().within_scalar().finish();
}

// For each gap, its lines if it is structure.
std::vector<std::optional<Lines>> layouts_of(const Text& text, bool (*is_structure)(const Text&, const Text::Gap&)) {
  std::vector<std::optional<Lines>> layouts;
  for (const auto& gap : text.gaps) {
    auto& lines = layouts.emplace_back(gap.hole ? gap.hole->taints().lines : std::nullopt);
    if (!lines && is_structure != nullptr && is_structure(text, gap)) {
      lines = Lines{.depth = Lines::none, .last_indent = Lines::none};
    }
  }
  return layouts;
}

}  // namespace

Text collapse_regions(Text text, bool (*is_structure)(const Text&, const Text::Gap&)) {
  auto layouts = layouts_of(text, is_structure);
  // Each round removes a hole of several lines, and with it all the others inside the same value.
  while (true) {
    const auto found = std::ranges::find_if(layouts, [](const auto& lines) { return lines.has_value(); });
    if (found == layouts.end()) return text;
    const auto index = static_cast<std::size_t>(found - layouts.begin());
    const Text::Gap& gap = text.gaps[index];
    spend_steps(text.bytes.size() / 64);
    const Outline outline(text);
    const std::size_t position = outline.position_of(index);
    int depth = outline.reach_of(position, gap, **found);

    // A later hole in the value may reach further out than this one does.
    std::optional<Holder> holder;
    std::size_t end = 0;
    for (int reached = Lines::none + 1; depth < reached && (holder = outline.holder_of(position, depth));) {
      reached = depth;
      end = outline.end_of_value(position, *holder);
      for (std::size_t i = outline.gaps_before(position); i < outline.gaps_before(end); ++i) {
        if (const auto& lines = layouts[i])
          depth = std::min(depth, outline.reach_of(outline.position_of(i), text.gaps[i], *lines));
      }
    }
    const std::size_t start = holder ? holder->value_start : 0;
    if (!holder) end = outline.size();

    const std::size_t first = outline.gaps_before(start);
    const std::size_t last = outline.gaps_before(end);
    const std::string_view inside = std::string_view(text.bytes).substr(start - first, end - last - (start - first));
    Ref<const Hole> region = collapse(text, first, last);
    if (last - first == 1 && is_serialized(gap) && inside.find_first_not_of(" \r\n") == npos) {
      region = NewHole::copy_of(*gap.hole).within_scalar().finish();  // a serialized value has its holder to itself
    }

    Text shorter{text.bytes.substr(0, start - first),
                 {text.gaps.begin(), text.gaps.begin() + static_cast<std::ptrdiff_t>(first)}};
    if (holder) shorter.bytes += ' ';
    shorter.append_gap(region);
    Text rest{text.bytes.substr(end - last), {text.gaps.begin() + static_cast<std::ptrdiff_t>(last), text.gaps.end()}};
    for (auto& later : rest.gaps) later.at -= end - last;
    shorter.append(rest);
    text = std::move(shorter);
    layouts[first].reset();
    layouts.erase(layouts.begin() + static_cast<std::ptrdiff_t>(first) + 1,
                  layouts.begin() + static_cast<std::ptrdiff_t>(last));
  }
}

}  // namespace chartplan::yaml
