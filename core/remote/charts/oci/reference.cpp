#include "core/remote/charts/oci/reference.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/remote/charts/digests.h"

namespace chartplan::remote::charts {
namespace {

constexpr std::string_view oci_scheme = "oci://";

bool is_word_with(std::string_view text, std::string_view punctuation) {
  return !text.empty() &&
         std::ranges::all_of(text, [&](char c) { return is_alnum(c) || contains(punctuation, {&c, 1}); });
}

bool is_oci_repository(std::string_view text) {
  return text == ascii_lower(text) && std::ranges::all_of(split(text, "/"), [](std::string_view part) {
           return is_word_with(part, "._-") && is_alnum(part.front());
         });
}

}  // namespace

std::string OciReference::name() const { return concat(oci_scheme, host, '/', repository); }

bool is_oci(std::string_view url) { return url.starts_with(oci_scheme); }

bool is_oci_tag(std::string_view text) {
  constexpr std::size_t longest = 128;
  return is_word_with(text, "._-+") && text.size() <= longest && text.front() != '.' && text.front() != '-';
}

OciReference parse_oci_reference(std::string_view text) {
  take_prefix(text, oci_scheme);
  OciReference reference{.host = ascii_lower(take_bytes(text, text.find('/')))};
  take_prefix(text, "/");
  reference.repository = take_bytes(text, text.find_first_of(":@"));
  const bool has_tag = take_prefix(text, ":");
  if (has_tag) reference.tag = take_bytes(text, text.find('@'));
  if (!is_word_with(reference.host, ".-_:[]") || !is_oci_repository(reference.repository) ||
      (has_tag && !is_oci_tag(reference.tag))) {
    // Not repeated, since the fault may be a password before the host.
    throw Error(ErrorCode::invalid_request,
                "an OCI reference must be oci://host/path[:tag][@digest], with the path in lower case and no login");
  }
  if (take_prefix(text, "@")) {
    require_digest(text);
    reference.digest = text;
  }
  std::ranges::replace(reference.tag, '_', '+');
  return reference;
}

OciReference oci_reference_in(std::string_view repository_url, std::string_view chart_name) {
  return parse_oci_reference(concat(repository_url, repository_url.ends_with('/') ? "" : "/", chart_name));
}

}  // namespace chartplan::remote::charts
