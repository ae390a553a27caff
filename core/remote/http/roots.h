// The certificate authorities that are trusted where a request names none. These are Go's rules, not libcurl's, so that
// we trust what Helm trusts.
#pragma once

#include <string>

namespace chartplan::remote::http {

// Whether SSL_CERT_FILE or SSL_CERT_DIR is set. With neither, libcurl's own choice is as good, and costs less.
bool environment_names_roots();

// As PEM: those of SSL_CERT_FILE or else the system's bundle, and those of every file in the folders of SSL_CERT_DIR
// or else the system's. What cannot be read is passed over.
std::string system_roots();

}  // namespace chartplan::remote::http
