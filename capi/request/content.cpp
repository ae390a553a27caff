#include "capi/request/content.h"

#include <utility>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/text_file.h"

namespace chartplan::capi {

std::optional<std::string> read_optional_content(Fields& object) {
  const Field text = object["text"];
  const Field base64 = object["base64"];
  const Field file = object["file"];
  if (int{text.is_set()} + int{base64.is_set()} + int{file.is_set()} > 1) {
    object.object().refuse("takes only one of `text`, `base64` and `file`");
  }
  if (text.is_set()) return text.bytes();
  if (file.is_set()) return read_file(file.string());
  if (!base64.is_set()) return std::nullopt;
  std::optional<std::string> bytes = from_base64(base64.bytes());
  if (!bytes) base64.refuse("is not padded base64");
  return bytes;
}

std::string read_content(Fields& object) {
  std::optional<std::string> content = read_optional_content(object);
  object.refuse_others();
  if (!content) object.object().refuse("needs `text`, `base64` or `file`");
  return std::move(*content);
}

std::string read_content(const Field& object) {
  Fields fields(object.required());
  return read_content(fields);
}

std::string read_text(const Field& object) {
  const std::string name(object.value()["file"].string_or(object.path()));
  return decode_text(read_content(object), ErrorCode::invalid_request, name);
}

}  // namespace chartplan::capi
