#include "core/base/error.h"

#include <algorithm>
#include <utility>

#include "core/base/budget.h"
#include "core/base/remedy.h"
#include "core/base/strings.h"

namespace chartplan {

std::string_view name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_request: return "invalid_request";
    case ErrorCode::file: return "file";
    case ErrorCode::chart: return "chart";
    case ErrorCode::values: return "values";
    case ErrorCode::schema: return "schema";
    case ErrorCode::template_syntax: return "template_syntax";
    case ErrorCode::template_execution: return "template_execution";
    case ErrorCode::yaml: return "yaml";
    case ErrorCode::manifest: return "manifest";
    case ErrorCode::release: return "release";
    case ErrorCode::refused: return "refused";
    case ErrorCode::kubeconfig: return "kubeconfig";
    case ErrorCode::unreachable: return "unreachable";
    case ErrorCode::tls: return "tls";
    case ErrorCode::unauthorized: return "unauthorized";
    case ErrorCode::forbidden: return "forbidden";
    case ErrorCode::not_found: return "not_found";
    case ErrorCode::bad_reply: return "bad_reply";
    case ErrorCode::digest_mismatch: return "digest_mismatch";
    case ErrorCode::provenance: return "provenance";
    case ErrorCode::helm: return "helm";
    case ErrorCode::limit: return "limit";
    case ErrorCode::cancelled: return "cancelled";
    case ErrorCode::internal: break;
  }
  return "internal";
}

Error::Error(ErrorCode code, std::string message, Location location)
    : code_(code), message_(std::move(message)), location_(std::move(location)) {
  // Throwing is slow, and a template can have an error caught in each round of a loop.
  constexpr std::size_t steps_per_throw = 200;
  if (!is_fatal()) spend_steps(steps_per_throw);
  if (!location_.file.empty()) {
    append(sentence_, location_.file);
    if (location_.line > 0) append(sentence_, ':', location_.line);
    if (location_.line > 0 && location_.column > 0) append(sentence_, ':', location_.column);
    append(sentence_, ": ");
  } else if (location_.line > 0) {
    append(sentence_, "line ", location_.line, ": ");
  }
  if (!location_.object.empty()) append(sentence_, location_.object, ": ");
  if (!location_.field.empty()) append(sentence_, location_.field, ": ");
  sentence_ += message_;
}

Error Error::with_gist(std::string gist) const {
  Error copy = *this;
  copy.gist_ = std::move(gist);
  return copy;
}

Error Error::with_message(std::string message) const {
  Error other = Error(code_, std::move(message), location_).in_scopes(scopes_);
  other.advice_ = advice_;
  other.others_ = others_;
  return other;
}

Error Error::advising(Remedy remedy, std::string subject) const {
  Error copy = *this;
  Advice advice{remedy, std::move(subject)};
  if (remedy != Remedy::none && std::ranges::count(advice_, advice) == 0) copy.advice_.push_back(std::move(advice));
  return copy;
}

Error Error::at(Location location) const {
  Error moved = Error(code_, message_, std::move(location)).in_scopes(scopes_);
  moved.gist_ = gist_;
  moved.advice_ = advice_;
  moved.others_ = others_;
  return moved;
}

Error Error::called_from(const Location& caller) const {
  Error longer = with_message(concat(message_, "\n  called from ", caller.file, ':', caller.line));
  longer.gist_ = gist();
  longer.callers_ = callers_ + 1;
  return longer;
}

Error Error::within(std::string_view scope) const { return Error(*this).in_scopes(concat(scope, ": ", scopes_)); }

Error Error::with_others(std::vector<Error> others) const {
  Error copy = *this;
  copy.others_ = std::move(others);
  return copy;
}

Error Error::in_scopes(std::string scopes) && {
  sentence_.replace(0, scopes_.size(), scopes);
  scopes_ = std::move(scopes);
  return std::move(*this);
}

bool Error::is_fatal() const {
  return code_ != ErrorCode::template_syntax && code_ != ErrorCode::template_execution && code_ != ErrorCode::yaml &&
         code_ != ErrorCode::manifest && code_ != ErrorCode::values && code_ != ErrorCode::schema &&
         code_ != ErrorCode::chart;
}

}  // namespace chartplan
