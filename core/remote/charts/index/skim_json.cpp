// A value is skipped by counting the brackets outside its strings. Keys and wanted entries go to the real parser.
#include "core/base/budget.h"
#include "core/base/scan.h"
#include "core/remote/charts/index/skim.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote::charts {
namespace {

// Finds the comma, colon or closing bracket that follows a value, over any number of blocks.
class ValueEnd {
 public:
  // The size of `text` if it is not in there.
  std::size_t find_in(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char c = text[at];
      if (is_in_string_) {
        is_in_string_ = is_escaped_ || c != '"';
        is_escaped_ = !is_escaped_ && c == '\\';
      } else if (c == '"') {
        is_in_string_ = true;
      } else if (c == '{' || c == '[') {
        ++depth_;
      } else if (c == '}' || c == ']') {
        if (depth_ == 0) return at;
        --depth_;
      } else if (depth_ == 0 && (c == ',' || c == ':')) {
        return at;
      }
    }
    return text.size();
  }

 private:
  std::size_t depth_ = 0;
  bool is_in_string_ = false;
  bool is_escaped_ = false;
};

class JsonSkimmer {
 public:
  JsonSkimmer(Blocks& blocks, Harvest& harvest) : blocks_(&blocks), harvest_(&harvest) {}

  bool skim_document() {
    const auto skim_field = [&](std::string_view key) {
      harvest_->has_api_version |= key == "apiVersion";
      return key == "entries" ? each_member([&](std::string_view name) { return skim_chart(name); }) : pass_value();
    };
    return each_member(skim_field) && !pass_space();
  }

 private:
  bool skim_chart(std::string_view name) {
    std::vector<Listing>* listings = harvest_->listings_of(name);
    if (listings == nullptr) return pass_value();
    return each_between("[", "]", [&] {
      add_listing(*listings, read_value());
      return true;
    });
  }

  template <typename Take>
  bool each_member(const Take& take_member) {
    return each_between("{", "}", [&] {
      const Value key = read_value();
      return key.is_string() && take(":") && take_member(key.string());
    });
  }

  template <typename Take>
  bool each_between(std::string_view open, std::string_view close, const Take& take_item) {
    if (!take(open)) return false;
    if (take(close)) return true;
    do {
      spend_steps();
      if (!take_item()) return false;
    } while (take(","));
    return take(close);
  }

  // False if nothing else is left.
  bool pass_space() {
    do {
      take_while(blocks_->rest, [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; });
    } while (blocks_->rest.empty() && blocks_->read_more());
    return !blocks_->rest.empty();
  }

  bool take(std::string_view mark) { return pass_space() && take_prefix(blocks_->rest, mark); }

  bool pass_value(std::string* copy = nullptr) {
    ValueEnd end;
    do {
      const std::string_view part = take_bytes(blocks_->rest, end.find_in(blocks_->rest));
      if (copy != nullptr) check_string_size(copy->append(part).size());
    } while (blocks_->rest.empty() && blocks_->read_more());
    return !blocks_->rest.empty();
  }

  Value read_value() {
    std::string text;
    pass_value(&text);
    return yaml::read_json(text);
  }

  Blocks* blocks_;
  Harvest* harvest_;
};

}  // namespace

bool skim_json(Blocks& blocks, Harvest& harvest) { return JsonSkimmer(blocks, harvest).skim_document(); }

}  // namespace chartplan::remote::charts
