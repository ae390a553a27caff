// A write that the API server judges and does not keep. ApiClient, which alone has a cluster's credentials, sends only
// GETs and these, and none of these can be made without dryRun=All.
#pragma once

#include <string>
#include <string_view>

#include "core/release/cluster.h"
#include "core/release/write.h"

namespace chartplan::remote {

class DryRun {
 public:
  // The body must have no hole. Its secrets are sent.
  DryRun(const release::Write& write, const release::Resource& resource);

  std::string_view method() const { return method_; }
  const std::string& path_and_query() const { return path_and_query_; }
  std::string_view content_type() const { return content_type_; }
  const std::string& body() const { return body_; }

 private:
  std::string_view method_;
  std::string path_and_query_;
  std::string_view content_type_;
  std::string body_;
};

}  // namespace chartplan::remote
