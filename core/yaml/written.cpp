#include "core/yaml/written.h"

#include <map>
#include <optional>
#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/yaml/events.h"
#include "core/yaml/resolve.h"
#include "core/yaml/scalars.h"

namespace chartplan::yaml {
namespace {

class WrittenReader {
 public:
  explicit WrittenReader(std::string_view text) : events_(text) {}

  Value documents(std::size_t at_most) {
    std::vector<Value> found;
    events_.next();
    while (found.size() < at_most && events_.next() == YAML_DOCUMENT_START_EVENT) {
      events_.next();
      found.push_back(node());
      events_.next();
    }
    return Value::of_list(std::move(found));
  }

 private:
  struct Named {
    Value value;
    std::size_t bytes = 0;  // once its aliases are expanded
  };

  [[noreturn]] void refuse(std::string_view problem, const Location& place) const {
    throw plain_reading_error(problem, place);
  }

  Value node() {
    if (events_.type() == YAML_ALIAS_EVENT) return alias();
    const std::string name(events_.anchor());
    const std::size_t before = bytes_;
    bytes_ += 4 * sizeof(Value);  // about what an entry costs in the copies that are made of it
    anchors_.erase(name);
    Value value = events_.type() == YAML_SCALAR_EVENT ? scalar() : collection();
    if (!name.empty()) anchors_.try_emplace(name, Named{value, bytes_ - before});
    return value;
  }

  Value alias() {
    const auto found = anchors_.find(events_.anchor());
    if (found == anchors_.end()) {
      refuse("an alias has no anchor before it in this part; quote a string that starts with *", events_.location());
    }
    bytes_ += found->second.bytes;
    aliased_bytes_ += found->second.bytes;
    if (const std::size_t limit = Budget::limits().alias_bytes; aliased_bytes_ > limit) {
      throw Error(ErrorCode::limit, concat("aliases expand to too much (the limit `alias_bytes` is ", limit, ")"),
                  events_.location());
    }
    return found->second.value;
  }

  Value scalar() {
    const std::string_view text = events_.text();
    bytes_ += text.size();
    if (!events_.tag().empty()) return tagged_scalar(text);
    if (!events_.is_implicit()) return text;
    const std::optional<Value> typed = resolve(text);
    if (!typed) return is_timestamp(text) ? Value::of_bytes(text) : text;
    if (typed->is_nil()) return {};
    const bool is_old_boolean = typed->is_bool() && text.size() < 4;  // such as `on`
    return is_old_boolean ? text : Value::of_bytes(text);
  }

  Value tagged_scalar(std::string_view text) const {
    try {
      Value typed = decode_tagged(events_.tag(), text);
      return typed.is_nil() || typed.is_string() ? typed : Value::of_bytes(text);
    } catch (const Error& error) {
      throw error.at(events_.location());
    }
  }

  Value collection() {
    if (depth_ == max_depth) refuse(concat("exceeded max depth of ", max_depth), events_.location());
    const Nesting nesting;
    ++depth_;
    Value value = events_.type() == YAML_SEQUENCE_START_EVENT ? sequence() : mapping();
    --depth_;
    return value;
  }

  Value sequence() {
    std::vector<Value> items;
    while (events_.next() != YAML_SEQUENCE_END_EVENT) items.push_back(node());
    return Value::of_list(std::move(items));
  }

  Value mapping() {
    std::vector<Value::Entry> own;
    std::vector<Value::Entry> all;  // of equal keys, the last wins
    std::set<std::string, std::less<>> seen;
    while (events_.next() != YAML_MAPPING_END_EVENT) {
      const Location place = events_.location();
      const bool is_merge = events_.type() == YAML_SCALAR_EVENT && events_.text() == "<<" && events_.is_implicit();
      const Value key = node();
      if (key.is_list() || key.is_map()) {
        refuse("a key is a list or a map; quote a string that starts with {", place);
      }
      const std::string_view text = key.is_nil() ? "null" : key.string();
      if (!seen.emplace(text).second) refuse("this key is in its map twice", place);
      events_.next();
      if (is_merge) {
        all = merged(node(), place);
      } else {
        own.push_back({key.is_string() ? key : concat(typed_key_sign, text), node()});
      }
    }
    all.insert(all.end(), own.begin(), own.end());
    return Value::of_map(std::move(all));
  }

  std::vector<Value::Entry> merged(const Value& sources, const Location& place) const {
    std::vector<Value::Entry> entries;
    const std::span<const Value> maps = sources.is_list() ? sources.items() : std::span(&sources, 1);
    for (auto map = maps.rbegin(); map != maps.rend(); ++map) {
      if (!map->is_map()) refuse("`<<` takes a map, or a list of maps", place);
      entries.insert(entries.end(), map->map().begin(), map->map().end());
    }
    return entries;
  }

  Events events_;
  std::map<std::string, Named, std::less<>> anchors_;  // they outlast their document
  std::size_t depth_ = 0;
  std::size_t bytes_ = 0;
  std::size_t aliased_bytes_ = 0;
};

bool opens(yaml_event_type_t type) {
  return type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT || type == YAML_DOCUMENT_START_EVENT;
}

bool closes(yaml_event_type_t type) {
  return type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT || type == YAML_DOCUMENT_END_EVENT ||
         type == YAML_STREAM_END_EVENT;
}

// From a node's first event to its last.
void skip_node(Events& events) {
  for (int open = opens(events.type()) ? 1 : 0; open > 0;) {
    const yaml_event_type_t type = events.next();
    open += int{opens(type)} - int{closes(type)};
  }
}

// From the first event of a stream, a list or a map to that of its child. Gives where the child's key or item starts.
std::optional<Location> enter_child(Events& events, const std::string& step) {
  if (events.type() == YAML_SCALAR_EVENT || events.type() == YAML_ALIAS_EVENT) return std::nullopt;
  const bool has_keys = events.type() == YAML_MAPPING_START_EVENT;
  for (std::size_t index = 0; !closes(events.next()); ++index) {
    Location place = events.location();
    const bool is_it = has_keys ? events.type() == YAML_SCALAR_EVENT && events.text() == step : concat(index) == step;
    if (has_keys) skip_node(events);
    if (has_keys || (is_it && events.type() == YAML_DOCUMENT_START_EVENT)) events.next();
    if (is_it) return place;
    skip_node(events);
  }
  return std::nullopt;
}

}  // namespace

Value read_written(std::string_view text) { return WrittenReader(text).documents(Budget::limits().collection_items); }
Value read_first_written(std::string_view text) { return WrittenReader(text).documents(1); }

Location locate(std::string_view text, std::span<const std::string> steps) {
  Location last{.line = 1};
  Events events(text);
  events.next();
  for (const std::string& step : steps) {
    const std::optional<Location> place = enter_child(events, step);
    if (!place) break;
    last = *place;
  }
  return last;
}

}  // namespace chartplan::yaml
