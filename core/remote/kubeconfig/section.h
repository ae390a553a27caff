// One map of a kubeconfig, with typed fields. It reads as kubectl does where yaml-cpp would not: the last of two equal
// keys wins, and `<<` merges. A field that is absent or null is empty, and one of the wrong type is an error.
#pragma once

#include <yaml-cpp/yaml.h>

#include <string>
#include <string_view>
#include <vector>

namespace chartplan::remote {

class Section {
 public:
  // The whole file. `path` must outlive every section of it.
  static Section parse(const std::string& text, const std::string& path);

  bool is_present() const { return node_.IsMap(); }
  const std::string& path() const { return *path_; }
  std::vector<std::string> keys() const;

  std::string text(std::string_view key) const;
  bool flag(std::string_view key) const;
  std::string base64(std::string_view key) const;     // decoded
  std::string file_path(std::string_view key) const;  // made absolute, from the kubeconfig's folder
  std::string json(std::string_view key) const;
  std::vector<std::string> texts(std::string_view key) const;
  Section section(std::string_view key) const;
  std::vector<Section> sections(std::string_view key) const;

  [[noreturn]] void refuse(std::string_view key, std::string_view complaint) const;

 private:
  Section(const YAML::Node& node, const std::string& path) : node_(node), path_(&path) {}

  YAML::Node typed(std::string_view key, YAML::NodeType::value type, std::string_view complaint) const;

  YAML::Node node_;
  const std::string* path_;
};

}  // namespace chartplan::remote
