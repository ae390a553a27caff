#include "core/functions/generated/primes.h"

#include <future>

#include "core/base/budget.h"
#include "core/base/error.h"

namespace chartplan::functions {
namespace {

using openssl::check;

BigNumber find_prime(int bits, const Cancellation* cancellation) {
  const auto goes_on = [](int /*stage*/, int /*round*/, BN_GENCB* progress) {
    const auto* cancelled = *static_cast<const Cancellation**>(BN_GENCB_get_arg(progress));
    return cancelled != nullptr && *cancelled ? 0 : 1;
  };
  const openssl::Owned<BN_GENCB, BN_GENCB_free> progress(check(BN_GENCB_new()));
  BN_GENCB_set(progress.get(), goes_on, static_cast<void*>(&cancellation));

  while (true) {
    BigNumber prime = secret_number();
    const int status = BN_generate_prime_ex(prime.get(), bits, /*safe=*/0, nullptr, nullptr, progress.get());
    if (goes_on(0, 0, progress.get()) == 0) throw Error(ErrorCode::cancelled, "cancelled");
    check(status);
    if (BN_mod_word(prime.get(), rsa_exponent) != 1) return prime;
  }
}

}  // namespace

BigNumber secret_number() {
  BigNumber number(check(BN_new()));
  BN_set_flags(number.get(), BN_FLG_CONSTTIME);
  return number;
}

std::array<BigNumber, 2> find_rsa_primes(int bits) {
  auto second = std::async(std::launch::async | std::launch::deferred, find_prime, bits, Budget::cancellation());
  return {find_prime(bits, Budget::cancellation()), second.get()};
}

}  // namespace chartplan::functions
