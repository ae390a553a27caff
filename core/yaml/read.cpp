// Builds values from parser events: anchors, aliases and merge keys.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/value/print.h"
#include "core/yaml/events.h"
#include "core/yaml/everyday/everyday.h"
#include "core/yaml/manifest_cache.h"
#include "core/yaml/resolve.h"
#include "core/yaml/scalars.h"
#include "core/yaml/yaml.h"

namespace chartplan::yaml {
namespace {

// How large a part of a document is once its aliases are expanded.
struct Bulk {
  std::size_t nodes = 0;
  std::size_t bytes = 0;
};

// go-yaml lets aliases make 99% of a small document, falling to 10% of a huge one.
bool is_excessive(std::size_t aliased_nodes, std::size_t nodes) {
  if (aliased_nodes <= 100 || nodes <= 1000) return false;
  const double hugeness = std::clamp((static_cast<double>(nodes) - 400'000) / 3'600'000, 0.0, 1.0);
  return static_cast<double>(aliased_nodes) / static_cast<double>(nodes) > 0.99 - (0.89 * hugeness);
}

class DocumentReader {
 public:
  DocumentReader(Events& events, bool keeps_large_integers)
      : events_(events), keeps_large_integers_(keeps_large_integers) {}

  // Reads from just after the start of a document to its end.
  Value read() {
    events_.next();
    Value root = value_of(node(0));
    events_.next();
    if (fault_) throw Error(*fault_);
    if (non_finite_) refuse_non_finite(root, *non_finite_);
    return root;
  }

 private:
  struct Anchor {
    std::optional<Value> value;  // unset while the node is open
    Bulk bulk;
    std::size_t opened_at = 0;
  };

  Value value_of(Value decoded) const {
    if (keeps_large_integers_ && is_large_integer(decoded)) return Value::of_int64(decoded.integer());
    return as_json_value(std::move(decoded));
  }

  // Scalars come back as go-yaml decodes them, since keys and values go on from there in different ways.
  Value node(std::size_t depth) {
    const Bulk before = total_;
    ++total_.nodes;
    total_.bytes += sizeof(Value);
    if (events_.type() == YAML_ALIAS_EVENT) return alias();
    if (events_.anchor().empty()) return content(depth);

    Anchor& anchor = anchors_[std::string(events_.anchor())] = {.opened_at = before.nodes};
    Value value = content(depth);
    if (anchor.opened_at == before.nodes) {  // or a node inside has taken the name over
      anchor.value = value;
      anchor.bulk = {total_.nodes - before.nodes, total_.bytes - before.bytes};
    }
    return value;
  }

  Value content(std::size_t depth) {
    if (events_.type() == YAML_SCALAR_EVENT) return scalar();
    if (depth == max_depth) throw plain_reading_error(concat("exceeded max depth of ", max_depth), events_.location());
    const Nesting nesting;
    return events_.type() == YAML_SEQUENCE_START_EVENT ? sequence(depth + 1) : mapping(depth + 1);
  }

  Value scalar() {
    const std::string_view text = events_.text();
    total_.bytes += text.size();
    std::optional<Value> decoded;
    if (!events_.tag().empty()) {
      decoded = tagged_scalar();
    } else if (events_.is_implicit()) {
      decoded = resolve(text);
    }
    if (!decoded) return text;
    if (decoded->is_float() && !std::isfinite(decoded->floating())) non_finite_ = events_.location();
    return *std::move(decoded);
  }

  Value tagged_scalar() {
    try {
      return decode_tagged(events_.tag(), events_.text());
    } catch (const Error& error) {
      if (error.code() != ErrorCode::yaml) throw;
      if (!fault_) fault_ = error.at(events_.location());
      return {};
    }
  }

  Value alias() {
    const std::string_view name = events_.anchor();
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      throw reading_error(concat("yaml: unknown anchor '", name, "' referenced"),
                          "an alias has no anchor; quote a string that starts with *", events_.location());
    }
    const Anchor& anchor = found->second;
    if (!anchor.value) {
      note_fault(reading_error(concat("yaml: anchor '", name, "' value contains itself"),
                               "an alias stands inside its own anchor", events_.location()));
    }
    if (fault_ || !anchor.value) return {};

    for (Bulk* bulk : {&total_, &aliased_}) {
      bulk->nodes += anchor.bulk.nodes;
      bulk->bytes += anchor.bulk.bytes;
    }
    if (is_excessive(aliased_.nodes, total_.nodes)) {
      note_fault(plain_reading_error("document contains excessive aliasing", events_.location()));
      return {};
    }
    if (const std::size_t limit = Budget::limits().alias_bytes; aliased_.bytes > limit) {
      throw Error(ErrorCode::limit, concat("aliases expand to too much (the limit `alias_bytes` is ", limit, ")"),
                  events_.location());
    }
    return deep_copy(*anchor.value);  // a template that writes to one copy must not change the others
  }

  Value sequence(std::size_t depth) {
    std::vector<Value> items;
    while (events_.next() != YAML_SEQUENCE_END_EVENT) {
      check_collection_size(items.size() + 1);
      items.push_back(value_of(node(depth)));
    }
    return Value::of_list(std::move(items));
  }

  Value mapping(std::size_t depth) {
    std::vector<Value::Entry> entries;
    while (events_.next() != YAML_MAPPING_END_EVENT) {
      check_collection_size(entries.size() + 1);
      if (at_merge_key()) {
        merge(entries, depth);
      } else {
        entries.push_back(entry(depth));
      }
    }
    return Value::of_map(std::move(entries));
  }

  Value::Entry entry(std::size_t depth) {
    constexpr std::string_view bad_key = "a key is null, a list or a map; quote a string that starts with {";
    const Location place = events_.location();
    const Value decoded = node(depth);
    if (decoded.is_list() || decoded.is_map()) {
      note_fault(reading_error(print_formatted("yaml: invalid map key: %#v", {&decoded, 1}), bad_key, place));
    }
    events_.next();
    Value value = value_of(node(depth));
    Value key = as_json_key(decoded);
    if (key.is_string()) return {std::move(key), std::move(value)};
    // Helm goes on to print the entry's value, which may be a whole tree of secrets.
    note_fault(reading_error(concat("unsupported map key of type: ", decoded.is_nil() ? "%!s(<nil>)" : "uint64"),
                             bad_key, place));
    return {"", {}};
  }

  bool at_merge_key() {
    return events_.type() == YAML_SCALAR_EVENT && events_.text() == "<<" &&
           (events_.is_implicit() || events_.tag() == "tag:yaml.org,2002:merge");
  }

  // Of equal keys the last wins, so a merge overrides what stands before it, and a list of maps goes in backwards.
  void merge(std::vector<Value::Entry>& entries, std::size_t depth) {
    const bool may_be_list = events_.next() == YAML_SEQUENCE_START_EVENT;
    const Location place = events_.location();
    const Value merged = node(depth);
    const std::span<const Value> maps = may_be_list ? merged.items() : std::span(&merged, 1);
    for (std::size_t left = maps.size(); left > 0; --left) {
      if (const Value& source = maps[left - 1]; source.is_map()) {
        spend_steps(source.map().size());
        entries.insert(entries.end(), source.map().begin(), source.map().end());
      } else {
        note_fault(plain_reading_error("map merge requires map or sequence of maps as the value", place));
      }
    }
  }

  // Helm parses a whole document before it decodes any of it, so a later syntax error comes first.
  void note_fault(Error fault) {
    if (!fault_) fault_ = std::move(fault);
  }

  // Infinity and NaN are faults only where they reach JSON: not in a key, nor in a value that was overridden.
  static void refuse_non_finite(const Value& root, const Location& place) {
    try {
      write_json(root);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::yaml) throw;
      throw reading_error(error.message(), "a number is infinite or not a number", place);
    }
  }

  Events& events_;
  bool keeps_large_integers_;
  std::map<std::string, Anchor, std::less<>> anchors_;
  Bulk total_{.nodes = 1};
  Bulk aliased_;
  std::optional<Error> fault_;
  std::optional<Location> non_finite_;
};

Value read_first(std::string_view text, bool is_manifest) {
  if (auto value = is_manifest ? ManifestCache::read(text) : read_everyday(text)) return *std::move(value);
  Events events(text);
  events.next();
  return events.next() == YAML_DOCUMENT_START_EVENT ? DocumentReader(events, is_manifest).read() : Value();
}

std::vector<Value> read_each(std::string_view text, bool is_manifest) {
  if (auto documents = is_manifest ? read_all_everyday(text, ManifestCache::read) : read_all_everyday(text))
    return *std::move(documents);
  Events events(text);
  events.next();
  std::vector<Value> documents;
  while (events.next() == YAML_DOCUMENT_START_EVENT) {
    check_collection_size(documents.size() + 1);
    documents.push_back(DocumentReader(events, is_manifest).read());
  }
  return documents;
}

}  // namespace

Value read(std::string_view text) { return read_first(text, /*is_manifest=*/false); }
Value read_manifest(std::string_view text) { return read_first(text, /*is_manifest=*/true); }
std::vector<Value> read_all(std::string_view text) { return read_each(text, /*is_manifest=*/false); }
std::vector<Value> read_manifests(std::string_view text) { return read_each(text, /*is_manifest=*/true); }

}  // namespace chartplan::yaml
