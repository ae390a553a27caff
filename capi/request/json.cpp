#include "capi/request/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::capi {
namespace {

// Builds a Value from the events of nlohmann's SAX parser.
class RequestBuilder {
 public:
  RequestBuilder(std::string_view text, std::string_view name) : text_(text), name_(name) {}

  Value take() { return std::move(root_); }

  bool null() { return add(Value()); }
  bool boolean(bool truth) { return add(truth); }
  bool number_integer(std::int64_t number) { return add(Value::of_float(static_cast<double>(number))); }
  bool number_unsigned(std::uint64_t number) { return add(Value::of_float(static_cast<double>(number))); }
  bool number_float(double number, const std::string& /*spelling*/) { return add(Value::of_float(number)); }
  bool string(const std::string& string) { return add(string); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }  // text has none

  bool start_array(std::size_t /*size*/) { return open({.is_list = true}); }
  bool start_object(std::size_t /*size*/) { return open({}); }

  bool key(std::string& key) {
    open_.back().key = std::move(key);
    return true;
  }

  bool end_array() { return close(Value::of_list(std::move(open_.back().items))); }

  bool end_object() {
    std::vector<Value::Entry>& entries = open_.back().entries;
    const auto key_of = [](const Value::Entry& entry) { return entry.key.string(); };
    std::ranges::sort(entries, {}, key_of);
    if (const auto repeated = std::ranges::adjacent_find(entries, {}, key_of); repeated != entries.end()) {
      open_.back().key = key_of(*repeated);
      refuse("is given twice");
    }
    return close(Value::of_map(std::move(entries)));
  }

  [[noreturn]] bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const std::exception& /*why*/) {
    if (!utf8::is_valid(text_)) refuse("is not valid UTF-8");
    refuse(bytes_read > text_.size() ? "is not valid JSON: the text ends too early" : "is not valid JSON");
  }

 private:
  struct Collection {
    bool is_list = false;
    std::vector<Value> items;
    std::vector<Value::Entry> entries;
    std::optional<std::string> key;  // of the value that is being read
  };

  bool add(Value value) {
    spend_steps();
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (Collection& parent = open_.back(); parent.is_list) {
      check_collection_size(parent.items.size() + 1);
      parent.items.push_back(std::move(value));
    } else {
      check_collection_size(parent.entries.size() + 1);
      parent.entries.push_back({*std::exchange(parent.key, std::nullopt), std::move(value)});
    }
    return true;
  }

  bool open(Collection collection) {
    if (open_.size() >= Budget::limits().nesting) {
      throw Error(ErrorCode::limit, "is nested more deeply than the limit `nesting`", {.field = std::string(name_)});
    }
    open_.push_back(std::move(collection));
    return true;
  }

  bool close(Value collection) {
    open_.pop_back();
    return add(std::move(collection));
  }

  // The place is a field and not an offset, which would tell the length of a secret before it.
  [[noreturn]] void refuse(std::string problem) const {
    std::string field;
    for (const Collection& collection : open_) {
      if (collection.is_list) append(field, '[', collection.items.size(), ']');
      if (collection.key) append(field, field.empty() ? "" : ".", *collection.key);
    }
    throw Error(ErrorCode::invalid_request, std::move(problem), {.field = field.empty() ? std::string(name_) : field});
  }

  std::string_view text_;
  std::string_view name_;
  std::vector<Collection> open_;
  Value root_;
};

}  // namespace

Value parse_request(std::string_view text, std::string_view name) {
  RequestBuilder builder(text, name);
  nlohmann::json::sax_parse(text, &builder);
  return builder.take();
}

}  // namespace chartplan::capi
