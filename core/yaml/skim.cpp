#include "core/yaml/skim.h"

#include "core/yaml/everyday/everyday.h"
#include "core/yaml/yaml.h"

namespace chartplan::yaml {

Value skim_manifest(std::string_view text) {
  constexpr std::size_t inside_an_annotation = 4;  // so that one that is a map or a list shows as that
  if (auto head = read_everyday(text, Content::manifest, inside_an_annotation)) return *std::move(head);
  return read_manifest(text);
}

}  // namespace chartplan::yaml
