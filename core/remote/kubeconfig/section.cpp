#include "core/remote/kubeconfig/section.h"

#include <filesystem>
#include <optional>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/value/value.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote {
namespace {

// An alias can make a node contain itself. No real kubeconfig comes near this depth.
void descend(const YAML::Node& node, int depth) {
  constexpr int deepest = 50;
  spend_steps();
  if (depth > deepest)
    throw Error(ErrorCode::kubeconfig, "the kubeconfig is nested too deeply", {.line = node.Mark().line + 1});
}

// `node` is a map, or the list of maps after a `<<`, in which the first wins. Assigning to a YAML::Node would write
// into the document, so the result is only ever constructed.
std::optional<YAML::Node> find_field(const YAML::Node& node, std::string_view key, int depth = 0) {
  descend(node, depth);
  std::optional<YAML::Node> found;
  for (const auto& entry : node) {
    if (node.IsSequence()) {
      if (auto merged = find_field(entry, key, depth + 1)) return merged;
    } else if (entry.first.Scalar() == key) {
      found.emplace(entry.second);
    } else if (entry.first.Scalar() == "<<") {
      if (const auto merged = find_field(entry.second, key, depth + 1)) found.emplace(*merged);
    }
  }
  return found;
}

Value value_of_node(const YAML::Node& node, int depth = 0) {
  descend(node, depth);
  if (node.IsScalar()) {
    const bool is_text = node.Tag() != "?" || yaml::reads_as_string(node.Scalar());
    return is_text ? Value(node.Scalar()) : yaml::read(node.Scalar());
  }
  if (node.IsSequence()) {
    std::vector<Value> items;
    for (const YAML::Node& item : node) items.push_back(value_of_node(item, depth + 1));
    return Value::of_list(std::move(items));
  }
  if (!node.IsMap()) return {};
  std::vector<Value::Entry> entries;
  for (const auto& entry : node) entries.push_back({entry.first.Scalar(), value_of_node(entry.second, depth + 1)});
  return Value::of_map(std::move(entries));
}

YAML::Node load_document(const std::string& text, const std::string& path) {
  try {
    return YAML::Load(text);
  } catch (const YAML::Exception& error) {  // its message may quote the text
    throw Error(ErrorCode::kubeconfig, "the kubeconfig is not valid YAML",
                {.file = path, .line = error.mark.line + 1, .column = error.mark.column + 1});
  }
}

}  // namespace

Section Section::parse(const std::string& text, const std::string& path) {
  const YAML::Node document = load_document(text, path);
  if (document.IsMap() || document.IsNull()) return {document, path};
  throw Error(ErrorCode::kubeconfig,
              path.empty() ? "the kubeconfig's content is not a YAML map; was its path or its base64 given instead?"
                           : "the kubeconfig is not a YAML map; is it still in base64?",
              {.file = path});
}

void Section::refuse(std::string_view key, std::string_view complaint) const {
  throw Error(ErrorCode::kubeconfig, concat("the kubeconfig's `", key, "` ", complaint),
              {.file = *path_, .line = find_field(node_, key).value_or(node_).Mark().line + 1});
}

YAML::Node Section::typed(std::string_view key, YAML::NodeType::value type, std::string_view complaint) const {
  const std::optional<YAML::Node> field = find_field(node_, key);
  if (!field || field->IsNull()) return {};
  if (field->Type() != type) refuse(key, complaint);
  return *field;
}

std::vector<std::string> Section::keys() const {
  std::vector<std::string> keys;
  for (const auto& entry : node_) keys.push_back(entry.first.Scalar());
  return keys;
}

std::string Section::text(std::string_view key) const {
  return typed(key, YAML::NodeType::Scalar, "must be a string").Scalar();
}

bool Section::flag(std::string_view key) const {
  constexpr std::string_view complaint = "must be true or false";
  const YAML::Node field = typed(key, YAML::NodeType::Scalar, complaint);
  bool is_set = false;
  if (!field.IsNull() && !YAML::convert<bool>::decode(field, is_set)) refuse(key, complaint);
  return is_set;
}

std::string Section::base64(std::string_view key) const {
  std::optional<std::string> bytes = from_base64(text(key));
  if (!bytes) refuse(key, "must be base64");
  return std::move(*bytes);
}

std::string Section::file_path(std::string_view key) const {
  std::string named = text(key);
  if (named.empty()) return named;
  std::error_code failure;  // if the working directory is gone
  const auto path = std::filesystem::absolute(std::filesystem::path(*path_).parent_path() / named, failure);
  if (failure) refuse(key, concat("cannot be resolved: ", failure.message()));
  return path.lexically_normal().string();
}

std::string Section::json(std::string_view key) const {
  const std::optional<YAML::Node> field = find_field(node_, key);
  return field ? yaml::write_json(value_of_node(*field)) : "";
}

std::vector<std::string> Section::texts(std::string_view key) const {
  constexpr std::string_view complaint = "must be a list of strings";
  std::vector<std::string> texts;
  for (const YAML::Node& item : typed(key, YAML::NodeType::Sequence, complaint)) {
    if (!item.IsScalar() && !item.IsNull()) refuse(key, complaint);  // to Go, null is an empty string
    texts.push_back(item.Scalar());
  }
  return texts;
}

Section Section::section(std::string_view key) const {
  return {typed(key, YAML::NodeType::Map, "must be a map"), *path_};
}

std::vector<Section> Section::sections(std::string_view key) const {
  constexpr std::string_view complaint = "must be a list of maps";
  std::vector<Section> sections;
  for (const YAML::Node& item : typed(key, YAML::NodeType::Sequence, complaint)) {
    if (!item.IsMap()) refuse(key, complaint);
    sections.push_back({item, *path_});
  }
  return sections;
}

}  // namespace chartplan::remote
