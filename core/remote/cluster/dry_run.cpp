#include "core/remote/cluster/dry_run.h"

#include "core/base/strings.h"
#include "core/remote/cluster/paths.h"
#include "core/remote/http/url.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"

namespace chartplan::remote {
namespace {

using Verb = release::Write::Verb;

std::string_view method_of(Verb verb) {
  if (verb == Verb::create) return "POST";
  return verb == Verb::replace ? "PUT" : "PATCH";
}

std::string_view content_type_of(Verb verb) {
  switch (verb) {
    case Verb::apply: return "application/apply-patch+yaml";
    case Verb::strategic_patch: return "application/strategic-merge-patch+json";
    case Verb::merge_patch: return "application/merge-patch+json";
    case Verb::json_patch: return "application/json-patch+json";
    case Verb::create:
    case Verb::replace: break;
  }
  return "application/json";
}

// Every part that comes from a chart is percent-encoded, so none can end the path or the query early.
std::string target_of(const release::Write& write, const release::Resource& resource) {
  release::Address address = write.address;
  if (write.verb == Verb::create) address.name.clear();
  std::string target = concat(path_of(address, resource), "?dryRun=All");
  append(target, "&fieldManager=", http::percent_encode(write.manager));
  if (write.is_strict) target += "&fieldValidation=Strict";
  if (write.verb == Verb::apply) append(target, "&force=", write.is_forced ? "true" : "false");
  return target;
}

}  // namespace

DryRun::DryRun(const release::Write& write, const release::Resource& resource)
    : method_(method_of(write.verb)),
      path_and_query_(target_of(write, resource)),
      content_type_(content_type_of(write.verb)),
      body_(yaml::write_json(reveal(write.body))) {}

}  // namespace chartplan::remote
