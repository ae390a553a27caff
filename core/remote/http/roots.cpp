#include "core/remote/http/roots.h"

#include <array>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/file.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/remote/environment.h"

namespace chartplan::remote::http {
namespace {

constexpr std::array system_bundles{"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                                    "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"};
constexpr std::string_view system_folders = "/etc/ssl/certs:/etc/pki/tls/certs";
constexpr std::string_view certificate_begins = "-----BEGIN CERTIFICATE-----";
constexpr std::string_view certificate_ends = "-----END CERTIFICATE-----";

// One by one, since libcurl refuses a whole bundle for one block that is damaged. False if the file cannot be read.
bool add_certificates(const std::string& path, std::set<std::string>& certificates) {
  std::string text;
  try {
    text = read_file(path);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cancelled) throw;
    return false;
  }
  const std::vector<std::string_view> blocks = split(text, certificate_begins);
  for (const std::string_view block : std::span(blocks).subspan(1)) {
    const std::size_t end = block.find(certificate_ends);
    std::string body(block.substr(0, end));
    std::erase_if(body, [](char c) { return contains(" \t\r\n", {&c, 1}); });
    if (end != std::string_view::npos && body.starts_with("MI") && from_base64(body)) certificates.insert(body);
  }
  return true;
}

std::string read_roots(const std::string& bundle, std::string_view folders) {
  namespace fs = std::filesystem;
  std::set<std::string> certificates;
  if (!bundle.empty()) add_certificates(bundle, certificates);
  for (const char* path : system_bundles) {
    if (!bundle.empty() || add_certificates(path, certificates)) break;
  }
  for (const std::string_view folder : split(folders.empty() ? system_folders : folders, ":")) {
    std::error_code failure;
    for (fs::directory_iterator it(folder, failure); !failure && it != fs::directory_iterator();
         it.increment(failure)) {
      if (std::error_code ignored; it->is_regular_file(ignored)) add_certificates(it->path().string(), certificates);
    }
  }
  constexpr std::size_t line_width = 64;
  std::string pem;
  for (std::string_view rest : certificates) {
    append(pem, certificate_begins, '\n');
    while (!rest.empty()) append(pem, take_bytes(rest, line_width), '\n');
    append(pem, certificate_ends, '\n');
  }
  return pem;
}

}  // namespace

bool environment_names_roots() {
  return !environment_variable("SSL_CERT_FILE").empty() || !environment_variable("SSL_CERT_DIR").empty();
}

// Read once, as in Go, but for each value of the variables, which a host may change.
std::string system_roots() {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::string>, std::string> known;
  const std::pair places(environment_variable("SSL_CERT_FILE"), environment_variable("SSL_CERT_DIR"));
  const std::scoped_lock lock(mutex);
  if (!known.contains(places)) known.emplace(places, read_roots(places.first, places.second));
  return known.at(places);
}

}  // namespace chartplan::remote::http
