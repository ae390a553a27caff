#include "core/chart/values/document.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/text_file.h"
#include "core/chart/fields.h"
#include "core/yaml/yaml.h"

namespace chartplan::chart {
namespace {

std::vector<Value> read_documents(std::string text, const HelmVersion& helm) {
  // It shows in a block scalar that ends the file.
  if (helm.reads_values_by_line && !text.ends_with('\n')) text += '\n';
  return yaml::read_all(text);
}

}  // namespace

std::vector<Value> read_values(std::string_view text, const std::string& name, const HelmVersion& helm) {
  std::vector<Value> documents;
  try {
    documents = read_documents(decode_text(text, ErrorCode::values, name), helm);
  } catch (const Error& error) {
    throw Error(error.is_fatal() ? error.code() : ErrorCode::values, error.gist(), {name, error.location().line});
  }
  for (Value& document : documents) {
    if (document.is_nil()) document = Value::of_map();
    check_is_map(document, name);
  }
  return documents;
}

void check_is_map(const Value& document, const std::string& name) {
  if (document.is_map()) return;
  throw Error(ErrorCode::values, concat("values must be a map of keys, not ", describe_kind(document)), {name});
}

}  // namespace chartplan::chart
