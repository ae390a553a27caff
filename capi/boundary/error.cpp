#include <new>
#include <typeinfo>

#include "capi/boundary/call.h"
#include "capi/request/schema_tables.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::capi {
namespace {

// Given out when no other error can be allocated, and never freed. The message is short enough to need no allocation.
chartplan_error* out_of_memory() {
  static chartplan_error error{.code = ErrorCode::limit, .message = "out of memory"};
  return &error;
}

// Whoever reaches a limit names it, and this offers to raise it.
Error with_advice_on_limit(Error error) {
  std::vector<Error> others;
  for (const Error& other : error.others()) others.push_back(with_advice_on_limit(other));
  error = error.with_others(std::move(others));
  if (error.code() != ErrorCode::limit) return error;
  for (const schema::Property& limit : schema::limits.properties) {
    if (contains(error.message(), concat("limit `", limit.name, '`')))
      error = error.advising(Remedy::raise_limit, std::string(limit.name));
  }
  return error;
}

chartplan_error* published(const Error& error, const report::Wording& wording = {}) {
  Location location = error.location();
  for (std::string* part : {&location.file, &location.object, &location.field}) *part = as_c_text(*part);
  const Error as_text = error.with_message(as_c_text(error.message())).at(location);
  const std::string sentence = as_c_text(wording.message_of(with_advice_on_limit(as_text)));
  return new chartplan_error{.code = error.code(), .message = sentence, .location = std::move(location)};
}

chartplan_error* translate_exception(const std::exception_ptr& failure, const report::Wording& wording) {
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    return published(error, wording);
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  } catch (const std::exception& exception) {
    // Only its type is told: a library's message may quote a secret, or its length.
    return published({ErrorCode::internal, concat("unexpected ", typeid(exception).name())});
  } catch (...) {
    return new chartplan_error{.code = ErrorCode::internal,
                               .message = "a callback threw an exception. Have it return an error instead."};
  }
}

}  // namespace

std::string as_c_text(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const utf8::Rune rune = utf8::first(bytes);
    utf8::append(text, rune.code == 0 ? utf8::replacement : rune.code);
    bytes.remove_prefix(rune.size);
  }
  return text;
}

chartplan_error* error_from(const std::exception_ptr& failure, const report::Wording& wording) noexcept {
  if (!failure) return nullptr;
  try {
    return translate_exception(failure, wording);
  } catch (...) {
    return out_of_memory();
  }
}

}  // namespace chartplan::capi

const char* chartplan_error_code(const chartplan_error* error) {
  return error == nullptr ? "" : name_of(error->code).data();  // the names are literals
}

const char* chartplan_error_message(const chartplan_error* error) {
  return error == nullptr ? "" : error->message.c_str();
}

const char* chartplan_error_file(const chartplan_error* error) {
  return error == nullptr ? "" : error->location.file.c_str();
}

int chartplan_error_line(const chartplan_error* error) { return error == nullptr ? 0 : error->location.line; }

int chartplan_error_column(const chartplan_error* error) { return error == nullptr ? 0 : error->location.column; }

const char* chartplan_error_object(const chartplan_error* error) {
  return error == nullptr ? "" : error->location.object.c_str();
}

const char* chartplan_error_field(const chartplan_error* error) {
  return error == nullptr ? "" : error->location.field.c_str();
}

void chartplan_error_free(chartplan_error* error) {
  if (error != chartplan::capi::out_of_memory()) delete error;
}
