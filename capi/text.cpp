#include "capi/boundary/call.h"
#include "capi/boundary/result.h"
#include "core/base/text_file.h"

namespace capi = chartplan::capi;

chartplan_error* chartplan_decode_text(const chartplan_context* context, const char* name, const char* bytes,
                                       size_t size, chartplan_result** result) {
  return capi::call(context, nullptr, result, "result", [&] {
    const std::string_view saved(size > 0 ? capi::required(bytes, "bytes") : "", size);
    const std::string file = capi::required(name, "name");
    std::string text = decode_text(saved, chartplan::ErrorCode::invalid_request, file);
    // It would end the text for every function that takes a string.
    if (text.find('\0') != std::string::npos) {
      throw chartplan::Error(chartplan::ErrorCode::invalid_request,
                             "is neither UTF-8 nor UTF-16 with a byte order mark; save it as UTF-8", {.file = file});
    }
    return chartplan_result{.json = capi::result_json({}), .output = std::move(text)};
  });
}
