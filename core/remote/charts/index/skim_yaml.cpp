// In block style, all that belongs to a key is indented further than the key, but for the dashes of a list. So a line's
// indentation tells whether it can be skipped. The lines that matter go to the real parser.
#include <optional>

#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/remote/charts/index/skim.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote::charts {
namespace {

// With its line break. Empty at the end of the file.
std::string_view take_index_line(Blocks& blocks) {
  std::size_t searched = 0;
  do {
    const std::size_t end = blocks.rest.find('\n', searched);
    if (end != std::string_view::npos) return take_bytes(blocks.rest, end + 1);
    searched = blocks.rest.size();
  } while (blocks.read_more());
  return take_bytes(blocks.rest, searched);
}

class YamlSkimmer {
 public:
  explicit YamlSkimmer(Harvest& harvest) : harvest_(&harvest) {}

  bool take(std::string_view line) {
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent == std::string_view::npos) return true;
    const char first = line[indent];
    if (first == '#' || first == '\n' || first == '\r') {
      if (!entry_.empty()) extend_entry(line);
      return true;
    }
    const bool is_item = first == '-' && (indent + 1 == line.size() || line[indent + 1] <= ' ');
    if (indent == 0 && !is_item) return take_top_key(line);
    if (!is_in_entries_) return has_begun_;
    if (chart_indent_ == 0) chart_indent_ = indent;
    if (indent < chart_indent_ || indent == 0) return false;
    if (indent == chart_indent_ && !is_item) return take_chart_key(line);
    return listings_ == nullptr || take_entry_line(line, indent, is_item);
  }

  void end_chart() {
    end_entry();
    listings_ = nullptr;
    entry_indent_ = 0;
  }

 private:
  // "key:", "key: []" or "key: {}". With anything else there, the content does not follow in block style.
  static bool opens_block(const Value& value) {
    return value.is_nil() || (value.is_list() && value.list().empty()) || (value.is_map() && value.map().empty());
  }

  static std::optional<Value::Entry> only_key_of(std::string_view line) {
    const Value parsed = yaml::read(line);
    if (!parsed.is_map() || parsed.map().size() != 1) return std::nullopt;
    return *parsed.map().begin();
  }

  bool take_top_key(std::string_view line) {
    end_chart();
    if (!has_begun_ && (line == "---\n" || line == "---\r\n")) return true;
    has_begun_ = true;
    const std::optional<Value::Entry> pair = only_key_of(line);
    if (!pair) return false;
    harvest_->has_api_version |= pair->key.string() == "apiVersion";
    is_in_entries_ = pair->key.string() == "entries";
    return !is_in_entries_ || opens_block(pair->value);
  }

  bool take_chart_key(std::string_view line) {
    end_chart();
    const std::optional<Value::Entry> pair = only_key_of(line);
    if (!pair || !opens_block(pair->value)) return false;
    listings_ = harvest_->listings_of(pair->key.string());
    return true;
  }

  bool take_entry_line(std::string_view line, std::size_t indent, bool is_item) {
    if (entry_indent_ == 0) entry_indent_ = indent;
    if (indent < entry_indent_ || (indent == entry_indent_ && !is_item)) return false;
    if (indent == entry_indent_) end_entry();
    extend_entry(line);
    return true;
  }

  void extend_entry(std::string_view line) {
    check_string_size(entry_.size() + line.size());
    entry_ += line;
  }

  void end_entry() {
    if (entry_.empty()) return;
    const Value list = yaml::read(entry_);
    for (const Value& entry : list.items()) add_listing(*listings_, entry);
    entry_.clear();
  }

  Harvest* harvest_;
  bool has_begun_ = false;
  bool is_in_entries_ = false;
  std::size_t chart_indent_ = 0;  // 0 until it is known
  std::size_t entry_indent_ = 0;
  std::vector<Listing>* listings_ = nullptr;  // null outside a wanted chart
  std::string entry_;                         // the lines of one version
};

}  // namespace

bool skim_yaml(Blocks& blocks, Harvest& harvest) {
  YamlSkimmer skimmer(harvest);
  for (std::string_view line = take_index_line(blocks); !line.empty(); line = take_index_line(blocks)) {
    if (!skimmer.take(line)) return false;
  }
  skimmer.end_chart();
  return true;
}

}  // namespace chartplan::remote::charts
