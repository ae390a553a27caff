#include "core/helmfile/encrypted.h"

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/helmfile/typed.h"
#include "core/value/marks.h"

namespace chartplan::helmfile {
namespace {

// Of ENC[AES256_GCM,data:...,type:str]. Empty for any other value.
std::string_view encrypted_type(const Value& value) {
  constexpr std::string_view label = ",type:";
  const std::string_view text = value.string_or();
  const std::size_t at = text.rfind(label);
  if (!text.starts_with("ENC[") || !text.ends_with(']') || at == std::string_view::npos) return "";
  return text.substr(at + label.size(), text.size() - 1 - at - label.size());
}

// `name` is the file's, and then the path in it.
Value with_holes(const Value& value, const std::string& name) {
  const Nesting nesting;
  if (value.is_list()) {
    std::vector<Value> items;
    for (const Value& item : value.list()) {
      if (encrypted_type(item) != "comment") items.push_back(with_holes(item, concat(name, '[', items.size(), ']')));
    }
    return Value::of_list(std::move(items));
  }
  if (value.is_map()) {
    std::vector<Value::Entry> entries;
    for (const auto& [key, child] : value.map()) {
      entries.push_back({key, with_holes(child, concat(name, name.ends_with(':') ? "" : ".", key.string()))});
    }
    return Value::of_map(std::move(entries));
  }
  const std::string_view type = encrypted_type(value);
  if (type.empty()) return value;
  // sops leaves an empty string as it is.
  return make_unknown({Source::Kind::input, name}, type == "bool"                     ? UnknownType::boolean
                                                   : type == "int" || type == "float" ? UnknownType::number
                                                                                      : UnknownType::string);
}

}  // namespace

Value read_without_key(const Files& files, const std::string& path) {
  const Value document = read_typed_map({path, files.read_text(path)}, Keys::spell);
  if (!document["sops"].is_map())
    throw Error(ErrorCode::file, "is not encrypted by sops; encrypt it, or list it under `values`", {.file = path});
  document.map().erase("sops");
  return mark_sensitive(with_holes(document, path + ':'));
}

}  // namespace chartplan::helmfile
