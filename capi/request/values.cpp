#include "capi/request/values.h"

#include <utility>

#include "capi/request/content.h"
#include "capi/request/marks.h"
#include "core/remote/fetch_file.h"

namespace chartplan::capi {
namespace {

void require_one_form(const Fields& object, bool has_content, bool has_value, bool is_unknown) {
  object.refuse_others();
  if (int{has_content} + int{has_value} + int{is_unknown} != 1) {
    object.object().refuse("needs exactly one of `text`, `base64`, `file`, `value` and `unknown`");
  }
}

std::string read_document_name(Fields& object) {
  for (const Field& field : {object["name"], object["file"]}) {
    if (field.is_set()) return field.string();
  }
  return object.object().path();
}

}  // namespace

chart::ValuesDocument read_values_document(Fields& object) {
  std::optional<std::string> content = read_optional_content(object);
  chart::ValuesDocument document{.name = read_document_name(object),
                                 .is_sensitive = object["sensitive"].boolean(),
                                 .is_unknown = object["unknown"].boolean()};
  document.parsed = read_marked_value(object, "");
  const Field url = object["url"];
  const std::chrono::seconds timeout(object["timeout_seconds"].whole_number());
  if (url.is_set() && content) url.refuse("does not go with `text`, `base64` or `file`");
  require_one_form(object, content || url.is_set(), !document.parsed.is_nil(), document.is_unknown);
  if (content) document.text = std::move(*content);
  if (url.is_set()) {
    remote::FetchedFile fetched = remote::fetch_file(url.string(), timeout);
    document.text = std::move(fetched.content);
    if (!object["name"].is_set()) document.name = std::move(fetched.name);
  }

  // A mark on the root says the same as `unknown` does.
  if (document.parsed.is_unknown()) {
    document.is_unknown = true;
    document.is_sensitive |= has_secrets(std::exchange(document.parsed, {}));
  }
  if (!document.parsed.is_nil() && !document.parsed.is_map()) object["value"].refuse("must be an object");
  return document;
}

chart::Placement read_setting(Fields& object) {
  const std::string path = object["path"].required().string();
  const std::optional<std::string> content = read_optional_content(object);
  const Mark mark = read_mark(object);
  // Here alone null differs from absent: it removes a default.
  const bool null_is_given = !content && !mark.unknown && object.object().value().map().contains("value");
  const Value value = read_marked_value(object, path, null_is_given);
  require_one_form(object, content.has_value(), null_is_given || !value.is_nil(), mark.unknown.has_value());
  return {.path = path, .value = mark.put_on(content ? Value(*content) : value, path)};
}

chart::ValueSources read_value_sources(Fields& request) {
  return {
      .documents = read_each(request["values"], read_values_document),
      .set_json = request["set_json"].strings(),
      .set = request["set"].strings(),
      .set_string = request["set_string"].strings(),
      .set_file = request["set_file"].strings(),
      .set_literal = request["set_literal"].strings(),
      .placements = read_each(request["set_values"], read_setting),
      .secrecy = {.paths = request["sensitive_paths"].strings(),
                  .keys = request["sensitive_keys"].strings(),
                  .guess = request["guess_secrets"].boolean()},
  };
}

}  // namespace chartplan::capi
