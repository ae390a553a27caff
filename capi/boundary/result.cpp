#include "capi/boundary/result.h"

#include <utility>

#include "capi/handles.h"
#include "core/base/encoding.h"
#include "core/base/utf8.h"
#include "core/yaml/yaml.h"

namespace chartplan::capi {

std::string result_json(std::vector<Value::Entry> fields) {
  fields.push_back({"format_version", CHARTPLAN_FORMAT_VERSION});
  return yaml::write_json(Value::of_map(std::move(fields)), {.escape_html = false});
}

Value content_of(std::string_view bytes, std::vector<Value::Entry> fields) {
  fields.push_back(utf8::is_valid(bytes) ? Value::Entry{"text", bytes} : Value::Entry{"base64", to_base64(bytes)});
  return Value::of_map(std::move(fields));
}

}  // namespace chartplan::capi

const char* chartplan_result_json(const chartplan_result* result) {
  return result == nullptr ? "" : result->json.c_str();
}

const char* chartplan_result_output(const chartplan_result* result, size_t* size) {
  if (size != nullptr) *size = result == nullptr ? 0 : result->output.size();
  return result == nullptr ? "" : result->output.c_str();
}

bool chartplan_result_has_changes(const chartplan_result* result) { return result != nullptr && result->has_changes; }

void chartplan_result_free(chartplan_result* result) { delete result; }
