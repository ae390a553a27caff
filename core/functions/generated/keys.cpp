#include "core/functions/generated/keys.h"

#include <openssl/dsa.h>
#include <openssl/rsa.h>

#include "core/base/budget.h"
#include "core/functions/generated/primes.h"

namespace chartplan::functions {
namespace {

using openssl::check;
using KeyContext = openssl::Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free>;

constexpr std::size_t steps_per_small_key = 2'000;
constexpr std::size_t steps_per_rsa_2048_key = 20'000;
constexpr std::size_t steps_per_large_key = 400'000;

// FIPS 186-5 wants them to differ within their first hundred bits.
std::array<BigNumber, 2> distant_primes(int bits) {
  const BigNumber difference = secret_number();
  for (;;) {
    auto primes = find_rsa_primes(bits);
    check(BN_sub(difference.get(), primes[0].get(), primes[1].get()));
    if (BN_num_bits(difference.get()) > bits - 99) return primes;
  }
}

BigNumber predecessor(const BigNumber& number) {
  BigNumber result = secret_number();
  check(BN_sub(result.get(), number.get(), BN_value_one()));
  return result;
}

class SecretArithmetic {
 public:
  BigNumber product(const BigNumber& a, const BigNumber& b) { return compute(BN_mul, a, b); }
  BigNumber remainder(const BigNumber& a, const BigNumber& modulus) { return compute(BN_nnmod, a, modulus); }
  BigNumber inverse(const BigNumber& a, const BigNumber& modulus) { return compute(BN_mod_inverse, a, modulus); }

  BigNumber least_common_multiple(const BigNumber& a, const BigNumber& b) {
    BigNumber result = secret_number();
    check(BN_div(result.get(), nullptr, product(a, b).get(), compute(BN_gcd, a, b).get(), context_.get()));
    return result;
  }

 private:
  BigNumber compute(auto operation, const BigNumber& a, const BigNumber& b) {
    BigNumber result = secret_number();
    check(operation(result.get(), a.get(), b.get(), context_.get()));
    return result;
  }

  BigNumberContext context_{check(BN_CTX_new())};
};

PrivateKey generate_dsa_key() {
  spend_steps(steps_per_large_key);
  const KeyContext for_parameters(check(EVP_PKEY_CTX_new_from_name(nullptr, "DSA", nullptr)));
  check(EVP_PKEY_paramgen_init(for_parameters.get()));
  check(EVP_PKEY_CTX_set_dsa_paramgen_bits(for_parameters.get(), 2048));
  check(EVP_PKEY_CTX_set_dsa_paramgen_q_bits(for_parameters.get(), 256));
  const auto generate = [](const KeyContext& context) {
    EVP_PKEY* made = nullptr;
    check(EVP_PKEY_generate(context.get(), &made));
    return PrivateKey(made);
  };
  const PrivateKey parameters = generate(for_parameters);
  const KeyContext for_key(check(EVP_PKEY_CTX_new(parameters.get(), nullptr)));
  check(EVP_PKEY_keygen_init(for_key.get()));
  return generate(for_key);
}

}  // namespace

PrivateKey generate_rsa_key(int bits) {
  spend_steps(bits > 2048 ? steps_per_large_key : steps_per_rsa_2048_key);
  auto [p, q] = distant_primes(bits / 2);
  BigNumber e(check(BN_new()));
  check(BN_set_word(e.get(), rsa_exponent));

  SecretArithmetic math;
  BigNumber n = math.product(p, q);
  BigNumber d = math.inverse(e, math.least_common_multiple(predecessor(p), predecessor(q)));
  BigNumber d_of_p = math.remainder(d, predecessor(p));
  BigNumber d_of_q = math.remainder(d, predecessor(q));
  BigNumber q_inverse = math.inverse(q, p);

  // An RSA key built with the older interface skips OpenSSL's search for encoders, which takes longer than signing.
  const openssl::Owned<RSA, RSA_free> rsa(check(RSA_new()));
  check(RSA_set0_key(rsa.get(), n.release(), e.release(), d.release()));
  check(RSA_set0_factors(rsa.get(), p.release(), q.release()));
  check(RSA_set0_crt_params(rsa.get(), d_of_p.release(), d_of_q.release(), q_inverse.release()));
  PrivateKey key(check(EVP_PKEY_new()));
  check(EVP_PKEY_set1_RSA(key.get(), rsa.get()));
  return key;
}

PrivateKey generate_key(std::string_view type) {
  if (type.empty() || type == "rsa") return generate_rsa_key(4096);
  if (type == "dsa") return generate_dsa_key();
  spend_steps(steps_per_small_key);
  if (type == "ecdsa") return PrivateKey(check(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")));
  if (type == "ed25519") return PrivateKey(check(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519")));
  return nullptr;
}

}  // namespace chartplan::functions
