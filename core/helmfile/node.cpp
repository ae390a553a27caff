#include "core/helmfile/node.h"

#include <algorithm>
#include <cmath>

#include "core/base/budget.h"
#include "core/base/nearest.h"
#include "core/base/remedy.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/helmfile/typed.h"
#include "core/value/marks.h"
#include "core/value/truth.h"
#include "core/yaml/resolve.h"
#include "core/yaml/written.h"

namespace chartplan::helmfile {
namespace {

using Form = Type::Form;

// A node is many times the size of a value, and the steps are what bounds their number.
constexpr std::size_t steps_per_node = 40;

// Nothing if the scalar does not fit.
std::optional<Value> scalar_as(Form form, const Value& written) {
  if (written.is_list() || written.is_map()) return std::nullopt;
  const std::string_view text = written.string();
  if (form == Form::text) return text;
  const std::optional<Value> resolved = yaml::resolve(text);
  if (!resolved) return std::nullopt;
  // `yes` is a string, which a flag takes even in quotes. It takes no "true".
  if (form == Form::flag)
    return resolved->is_bool() && (!written.is_string() || text.size() < 4) ? resolved : std::nullopt;
  constexpr double greatest = 1e15;
  if (written.is_string() || !resolved->is_number() || !(std::abs(resolved->number()) < greatest)) return std::nullopt;
  return Value::of_int(static_cast<std::int64_t>(resolved->number()));
}

std::string no_such_field(const Type& record, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Type::Field& field : record.fields) names.push_back(field.name);
  const std::string_view nearest = nearest_word(name, names);
  const bool is_near = edit_distance(name, nearest) <= 2;
  return concat("helmfile 1.5.2 has no such field", is_near ? concat("; did you mean `", nearest, "`?") : "");
}

}  // namespace

Node::Node(const Value& written, const Type& type, Place place) : type_(&type), place_(std::move(place)) {
  spend_steps(steps_per_node);
  if (type.form == Form::anything) {
    value_ = std::make_shared<Value>(written);
  } else if (type.form == Form::list) {
    decode_list(written);
  } else if (type.form == Form::table || type.form == Form::record) {
    decode_fields(written);
  } else {
    decode_scalar(written);
  }
}

void Node::decode_scalar(const Value& written) {
  const bool stays = written.is_unknown() || written.kind() == Kind::marked;
  std::optional<Value> scalar = written.is_nil() ? Value("") : written;  // only a table keeps a null
  if (!written.is_nil() && (!stays || (type_->form != Form::text && !has_holes(written)))) {
    scalar = scalar_as(type_->form, reveal(written));
    if (scalar && type_->form == Form::text) scalar = scalar->sensitive_if(written.is_sensitive());
  }
  if (!scalar) {
    refuse(type_->form == Form::flag     ? "must be true or false, with no quotes"
           : type_->form == Form::number ? "must be a number, with no quotes"
                                         : "must be a string, and is a list or a map");
  }
  value_ = std::make_shared<Value>(*std::move(scalar));
}

void Node::decode_list(const Value& written) {
  const bool takes_anything = type_->item->form == Form::anything;
  if (!written.is_list()) {
    if (written.is_unknown() && !takes_anything) refuse(not_known_yet(written));
    if (!written.is_unknown() && !type_->has_short_form) refuse("must be a list");
    items_.emplace_back(written, *type_->item, place_);
    return;
  }
  for (std::size_t i = 0; i < written.list().size(); ++i) {
    const Value& item = written.list()[i];
    if (!item.is_nil() || takes_anything) items_.emplace_back(item, *type_->item, place_.at(i));
  }
}

void Node::decode_fields(const Value& written) {
  if (written.is_nil()) return;
  if (written.is_unknown()) refuse(not_known_yet(written));
  if (!written.is_map()) {
    if (!type_->has_short_form) refuse("must be a map");
    fields_.try_emplace(std::string(type_->fields[0].name), written, *type_->fields[0].type, place_);
    return;
  }
  const Place outer = written.map().has_secret_keys() ? place_.hidden() : place_;
  for (const auto& [key, child] : written.map()) {
    std::string_view name = key.string();
    take_prefix(name, yaml::typed_key_sign);
    const Type* type = type_->item;
    if (type_->form == Form::record) {
      const auto field = std::ranges::find(type_->fields, name, &Type::Field::name);
      if (field == type_->fields.end()) outer.at(name).refuse(no_such_field(*type_, outer.is_hidden() ? "" : name));
      if (child.is_nil()) continue;
      type = field->type;
    }
    fields_.try_emplace(std::string(name), child, *type, outer.at(name));
  }
}

const Node& Node::operator[](std::string_view name) const {
  static const Node absent;
  const auto found = fields_.find(name);
  return found != fields_.end() ? found->second : absent;
}

const Value& Node::value() const {
  static const Value nil;
  return value_ ? *value_ : nil;
}

const Value& Node::known_value() const {
  if (has_holes(value())) refuse(concat(not_known_yet(value()), ", and only a release's values may be unknown"));
  return value();
}

std::string Node::text() const {
  if (has_secrets(known_value())) {
    throw place()
        .error("is made of a secret, and plans show this field; make it of public values")
        .advising(Remedy::stop_guessing);
  }
  return std::string(value().string_or());
}

std::vector<std::string> Node::texts() const {
  std::vector<std::string> all;
  for (const Node& item : items_) all.push_back(item.text());
  return all;
}

std::optional<bool> Node::flag() const { return is_set() ? std::optional(known_value().boolean()) : std::nullopt; }

std::optional<std::int64_t> Node::number() const {
  return is_set() ? std::optional(known_value().integer()) : std::nullopt;
}

Node Node::with_value(Value value) const {
  Node other = *this;
  other.value_ = std::make_shared<Value>(std::move(value));
  return other;
}

Node Node::with_items(std::vector<Node> items) const {
  Node other = *this;
  other.items_ = std::move(items);
  return other;
}

void Node::set(std::string_view name, Node node) { fields_.insert_or_assign(std::string(name), std::move(node)); }

void Node::erase(std::string_view name) { fields_.erase(std::string(name)); }

void Node::merge(const Node& later, Lists lists) {
  if (!later.is_set()) return;
  spend_steps(steps_per_node * (1 + later.items_.size() + later.fields_.size()));
  if (!is_set()) {
    *this = later;
  } else if (type_->form == Form::record) {
    place_ = later.place_;
    for (const auto& [name, field] : later.fields_) fields_[name].merge(field, lists);
  } else if (type_->form == Form::table) {
    for (const auto& [name, field] : later.fields_) set(name, field);
  } else if (type_->form == Form::list) {
    if (lists == Lists::replace && !later.items_.empty()) items_.clear();
    items_.insert(items_.end(), later.items_.begin(), later.items_.end());
  } else if (known_truth(later.value()) != false) {
    if (type_->is_pointer) *value_ = later.value();
    if (!type_->is_pointer) value_ = later.value_;
    place_ = later.place_;
  }
}

Node Node::detached() const {
  Node copy = *this;
  for (auto& [name, field] : copy.fields_) {
    if (field.value_) field.value_ = std::make_shared<Value>(*field.value_);
  }
  return copy;
}

}  // namespace chartplan::helmfile
