// Where a chart is in an OCI registry: oci://host[:port]/repository[:tag][@digest].
#pragma once

#include <string>
#include <string_view>

namespace chartplan::remote::charts {

struct OciReference {
  std::string host;  // with its port
  std::string repository;
  std::string tag;  // as a version: with the plus sign that a registry stores as an underscore
  std::string digest;

  std::string name() const;  // with no tag or digest
};

bool is_oci(std::string_view url);
bool is_oci_tag(std::string_view text);

// Both throw `invalid_request`. What they accept is safe in a URL.
OciReference parse_oci_reference(std::string_view text);
OciReference oci_reference_in(std::string_view repository_url, std::string_view chart_name);

}  // namespace chartplan::remote::charts
