// Random primes for RSA keys. Keys take most of the time of a chart that makes certificates, and OpenSSL's key
// generator looks for one prime after the other. So its prime generator is called for both at once.
#pragma once

#include <openssl/bn.h>

#include <array>

#include "core/functions/generated/openssl.h"

namespace chartplan::functions {

using BigNumber = openssl::Owned<BIGNUM, BN_clear_free>;
using BigNumberContext = openssl::Owned<BN_CTX, BN_CTX_free>;

constexpr unsigned rsa_exponent = 65'537;

// Zero, and marked for constant-time arithmetic.
BigNumber secret_number();

// Two independent primes with the two highest of `bits` bits set, so that their product has twice as many. Neither is
// 1 modulo the exponent. Can be cancelled.
std::array<BigNumber, 2> find_rsa_primes(int bits);

}  // namespace chartplan::functions
