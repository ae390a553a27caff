#include "core/remote/cluster/verdict.h"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "core/base/strings.h"

namespace chartplan::remote {
namespace {

using release::Refused;
using release::Undecided;

// The status code says little: a webhook picks its own, and the server answers 500 to some bodies that it cannot read.
// So these go by the server's wording, which the tests hold against a real one.
bool says(std::string_view message, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) { return contains(message, phrase); });
}

bool is_denied_by_webhook(std::string_view message) {
  return message.starts_with("admission webhook ") && contains(message, "\" denied the request");
}

bool is_about_the_asker(int code, std::string_view message) {
  if (code == 401 || code == 405) return true;
  if (code != 403) return false;
  return !contains(message, " is forbidden: ") ||
         says(message, {" is forbidden: User \"", "is attempting to grant RBAC permissions", "must have cluster-admin",
                        "an ownerReference refers to a resource you can't", "an ownerRef on a resource you can't"});
}

bool is_unreadable_body(std::string_view message) {
  return says(message, {"failed to create typed patch object", "does not contain declared merge key",
                        "doesn't match $setElementOrder list", "unable to find api field", "cannot restore ",
                        "unable to convert unstructured object", "list element types are not identical",
                        "request is too large"});
}

std::optional<Undecided::Why> why_undecided(int code, const Value& status, const release::Write& write) {
  using enum Undecided::Why;
  const std::string_view message = status["message"].string_or();
  if (says(message, {"failed calling webhook", "does not support dry run", "conversion webhook for"})) return webhook;
  if (says(message, {"status unknown for quota", "not yet ready to handle request"})) return server;
  if (says(message, {"error looking up service account", "no PriorityClass with name", "pod rejected: RuntimeClass",
                     "failed to configure binding", "failed to configure policy"})) {
    return missing_object;
  }
  if (code == 404) {
    const std::string_view name = status["details"]["name"].string_or();
    if (name.empty()) return missing_kind;
    if (status["details"]["kind"].string_or() == "namespaces" && name == write.address.namespace_name) {
      return missing_namespace;
    }
    return missing_object;
  }
  if (code == 409 && status["reason"].string_or() != "AlreadyExists") return changed;
  const bool is_judgement = code == 400 || code == 403 || code == 409 || code == 413 || code == 422;
  if (is_judgement || is_unreadable_body(message)) return std::nullopt;
  return server;
}

std::string_view quoted_after(std::string_view text, std::string_view lead) {
  const std::size_t at = text.find(lead);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + lead.size());
  return text.substr(0, text.find('"'));
}

// Each cause reads: conflict with "kubectl" with subresource "scale" using apps/v1
std::vector<release::FieldConflict> conflicts_in(const Value& status) {
  std::vector<release::FieldConflict> conflicts;
  for (const Value& cause : status["details"]["causes"].items()) {
    if (cause["reason"].string_or() != "FieldManagerConflict") continue;
    const std::string_view message = cause["message"].string_or();
    conflicts.push_back({.field = std::string(cause["field"].string_or()),
                         .manager = std::string(quoted_after(message, "conflict with \"")),
                         .subresource = std::string(quoted_after(message, "with subresource \""))});
  }
  std::ranges::sort(conflicts);
  return conflicts;
}

Refused::By refuser_of(int code, std::string_view message) {
  if (is_denied_by_webhook(message)) return Refused::By::admission;
  if (says(message, {"exceeded quota", "already allocated", "range is full"})) return Refused::By::capacity;
  return code == 403 || contains(message, " is forbidden: ValidatingAdmissionPolicy") ? Refused::By::admission
                                                                                      : Refused::By::validation;
}

Refused refusal_in(int code, const Value& status) {
  Refused refusal{.by = refuser_of(code, status["message"].string_or()),
                  .reason = std::string(status["reason"].string_or()),
                  .message = std::string(status["message"].string_or())};
  refusal.names_one_unknown_field = contains(refusal.message, "field not declared in schema");
  for (const Value& cause : status["details"]["causes"].items()) {
    const std::string_view message = cause["message"].string_or();
    refusal.causes.push_back(
        {.field = std::string(cause["field"].string_or()),
         .message = std::string(message),
         .is_immutable = says(message, {"is immutable", "may not change", "cannot change", "may not be changed",
                                        "updates to statefulset spec", "updates to parameters are forbidden",
                                        "updates to provisioner are forbidden", "updates to reclaimPolicy are"})});
  }
  return refusal;
}

}  // namespace

release::Verdict verdict_of(const ApiReply& reply, const release::Write& write) {
  const Value& document = reply.document;
  const int code = reply.status;
  if ((code == 200 || code == 201) && document["kind"].string_or() == write.address.kind) {
    return release::Accepted{.object = document};
  }
  const bool is_status = document["kind"].string_or() == "Status";
  // Any other body may be a page of a proxy's, with our headers echoed in it.
  const std::string message = is_status ? std::string(document["message"].string_or())
                                        : concat("something other than an API server answered ", code);
  if (is_denied_by_webhook(message)) {
    const bool minds_dry_runs = says(ascii_lower(message), {"dry run", "dry-run", "dryrun"});
    return minds_dry_runs ? release::Verdict(Undecided{Undecided::Why::webhook, message}) : refusal_in(code, document);
  }
  if (is_about_the_asker(code, message))
    return release::NotAllowed{message, code == 403 && contains(message, " is forbidden: ")};
  if (!is_status) return Undecided{Undecided::Why::server, message};
  if (auto conflicts = conflicts_in(document); !conflicts.empty()) return release::Conflicted{std::move(conflicts)};
  if (const auto why = why_undecided(code, document, write)) return Undecided{*why, message};
  return refusal_in(code, document);
}

}  // namespace chartplan::remote
