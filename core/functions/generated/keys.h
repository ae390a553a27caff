// Private keys and certificates, to and from the PEM forms that Sprig uses.
#pragma once

#include <openssl/evp.h>
#include <openssl/x509.h>

#include <string>
#include <string_view>

#include "core/functions/generated/openssl.h"

namespace chartplan::functions {

using PrivateKey = openssl::Owned<EVP_PKEY, EVP_PKEY_free>;
using X509Certificate = openssl::Owned<X509, X509_free>;

PrivateKey generate_rsa_key(int bits);

// Null unless the type is "rsa" (or empty), "dsa", "ecdsa" or "ed25519".
PrivateKey generate_key(std::string_view type);

// Both read the first PEM block, and fail the template if it is not what they want. They never ask for a passphrase.
PrivateKey read_private_key(std::string_view pem, std::string_view context);
X509Certificate read_certificate(std::string_view pem);

std::string to_pem(const PrivateKey& key);
std::string to_pem(const X509Certificate& certificate);

}  // namespace chartplan::functions
