#include "core/risk/edited.h"

#include "core/risk/field.h"

namespace chartplan::risk {

using manifest::Step;

Value Edited::value() const {
  if (!items_.empty()) {
    std::vector<Value> items;
    for (const Edited& item : items_) items.push_back(item.value());
    return Value::of_list(std::move(items));
  }
  if (entries_.empty()) return value_;
  const Ref<Map> map = value_.is_map() ? chartplan::make<Map>(value_.map()) : chartplan::make<Map>();
  for (const auto& [key, entry] : entries_) map->set(key, entry.value());
  return map;
}

void Edited::put(std::span<const Step> path, const Value& part, bool is_another_item) {
  if (path.empty()) {
    *this = Edited(part);
  } else if (value_.is_plain() && path.front().index) {
    put_in_item(path, part, is_another_item);
  } else if (value_.is_plain()) {
    entry(path.front().key).put(path.subspan(1), part, is_another_item);
  }
}

Edited& Edited::entry(const std::string& key) {
  if (!items_.empty()) *this = Edited({});
  return entries_.try_emplace(key, value_[key]).first->second;
}

void Edited::put_in_item(std::span<const Step> path, const Value& part, bool is_another_item) {
  if (!entries_.empty()) *this = Edited({});
  if (items_.empty()) items_ = std::vector<Edited>(value_.items().begin(), value_.items().end());
  std::size_t index = index_of(path.front());
  if (index >= items_.size() || (is_another_item && path.size() == 1)) {
    index = items_.size();
    items_.emplace_back(Value());
  }
  Edited& item = items_[index];
  for (auto& [key, labels] : labels_) {
    if (const auto label = item.label(key)) labels.erase({*label, index});
  }
  item.put(path.subspan(1), part, is_another_item);
  for (auto& [key, labels] : labels_) {
    if (const auto label = item.label(key)) labels.emplace(*label, index);
  }
}

// That of the first item with the step's name, or else the step's own.
std::size_t Edited::index_of(const Step& step) {
  const std::size_t own = step.index.value_or(0);
  if (step.key.empty()) return own;
  const auto [named, is_new] = labels_.try_emplace(step.key);
  Labels& labels = named->second;
  for (std::size_t index = 0; is_new && index < items_.size(); ++index) {
    if (const auto label = items_[index].label(step.key)) labels.emplace(*label, index);
  }
  const auto first = labels.lower_bound({step.label, 0});
  return first != labels.end() && first->first == step.label ? first->second : own;
}

// Unset if it is hidden.
std::optional<std::string> Edited::label(const std::string& key) const {
  const auto edited = entries_.find(key);
  const Field name = edited != entries_.end() ? Field(edited->second.value()) : Field(value_)[key];
  return name.is_hidden() ? std::nullopt : std::optional(name.text());
}

}  // namespace chartplan::risk
