#include "core/yaml/layout.h"

#include <optional>

#include "core/base/budget.h"
#include "core/value/pointer.h"
#include "core/yaml/events.h"

namespace chartplan::yaml {
namespace {

class LayoutReader {
 public:
  explicit LayoutReader(Events& events) : events_(events) {}

  Layout read_document() && {
    events_.next();
    read_node("", {});
    return std::move(layout_);
  }

 private:
  Position position() const { return {events_.location().line, events_.location().column}; }

  void read_node(const std::string& pointer, std::optional<Position> key) {
    const Nesting nesting;
    spend_steps(pointer.size() / 16);
    Written& written = layout_[pointer] = {position(), key.value_or(position())};
    const std::string anchor(events_.anchor());
    if (events_.type() != YAML_ALIAS_EVENT) {
      if (!anchor.empty()) anchors_[anchor] = &written;
    } else if (const auto found = anchors_.find(anchor); found != anchors_.end()) {
      found->second->is_aliased = true;
    }
    const auto below = [&](std::string_view step) {
      std::string longer = pointer;
      append_to_pointer(longer, step);
      return longer;
    };
    if (events_.type() == YAML_SEQUENCE_START_EVENT) {
      for (std::size_t i = 0; events_.next() != YAML_SEQUENCE_END_EVENT; ++i) read_node(below(std::to_string(i)), {});
    } else if (events_.type() == YAML_MAPPING_START_EVENT) {
      while (events_.next() != YAML_MAPPING_END_EVENT) {
        const Position at = position();
        const bool is_text = events_.type() == YAML_SCALAR_EVENT;
        const std::string entry = below(is_text ? events_.text() : "?");
        if (!is_text) read_node(entry, {});
        events_.next();
        read_node(entry, at);
      }
    }
  }

  Events& events_;
  Layout layout_;
  std::map<std::string, Written*> anchors_;
};

}  // namespace

std::vector<Layout> layouts_of(std::string_view text) {
  std::vector<Layout> layouts;
  for (Events events(text); events.next() != YAML_STREAM_END_EVENT;) {
    if (events.type() == YAML_DOCUMENT_START_EVENT) layouts.push_back(LayoutReader(events).read_document());
  }
  return layouts;
}

}  // namespace chartplan::yaml
