// The one exception type of the library. Its message is safe to print: whoever builds one from a Value takes the text
// from display() in core/value/marks.h.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace chartplan {

// The C ABI publishes these by name.
enum class ErrorCode : std::uint8_t {
  invalid_request,
  file,                // a local file cannot be read or written
  chart,               // the chart is malformed, or does not fit the cluster's version
  values,              // a values document or a --set expression is malformed
  schema,              // the values break the chart's schema
  template_syntax,     // a template does not parse
  template_execution,  // a template fails while it runs, `fail` and `required` included
  yaml,                // text is not the YAML or JSON that it should be
  manifest,            // a rendered document is not a Kubernetes object
  release,             // a release record or its memory cannot be read
  refused,             // resolve found that the plan no longer holds
  kubeconfig,
  unreachable,
  tls,
  unauthorized,
  forbidden,
  not_found,
  bad_reply,  // a server answered with a failure, or with something that cannot be read
  digest_mismatch,
  provenance,  // a chart that was to be verified is not signed by a key of the keyring
  helm,        // it cannot be run, or it failed
  limit,
  cancelled,
  internal,
};

std::string_view name_of(ErrorCode code);

// Where something went wrong: a place in a file, or a field of an object. Unused parts are empty or zero.
struct Location {
  std::string file;
  int line = 0;  // from 1
  int column = 0;
  std::string object;
  std::string field;
};

enum class Remedy : std::uint8_t;  // in core/base/remedy.h, so that a new one rebuilds little

struct Advice {
  Remedy remedy;
  std::string subject = {};  // what to give the option, if the remedy has one

  bool operator==(const Advice&) const = default;
};

class Error : public std::exception {
 public:
  Error(ErrorCode code, std::string message, Location location = {});

  ErrorCode code() const { return code_; }
  const std::string& message() const { return message_; }
  const Location& location() const { return location_; }
  const std::vector<Advice>& advice() const { return advice_; }  // each once; the C ABI adds it to the message
  const std::vector<Error>& others() const { return others_; }   // that came with it, as from a set's other releases

  // The fault alone, for a sentence of one's own: without its callers, and without wording that only imitates Helm.
  const std::string& gist() const { return gist_.empty() ? message_ : gist_; }
  int callers() const { return callers_; }  // how many the message lists

  // Copies that differ in one thing.
  Error with_gist(std::string gist) const;
  Error with_message(std::string message) const;
  Error advising(Remedy remedy, std::string subject = {}) const;
  Error at(Location location) const;
  Error called_from(const Location& caller) const;
  Error within(std::string_view scope) const;  // such as "release web", which is told before the location
  Error with_others(std::vector<Error> others) const;

  // "scope: file:line:column: message", with the parts that are set. The others are not in it.
  const char* what() const noexcept override { return sentence_.c_str(); }

  // True if the error ends the whole call, so code that turns errors into values must let it pass.
  bool is_fatal() const;

 private:
  Error in_scopes(std::string scopes) &&;

  ErrorCode code_;
  std::string message_;
  Location location_;
  std::string scopes_;  // the outermost first, each with its colon
  std::string sentence_;
  std::string gist_;  // empty if it is the message
  int callers_ = 0;
  std::vector<Advice> advice_;
  std::vector<Error> others_;
};

}  // namespace chartplan
