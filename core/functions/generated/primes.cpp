#include "core/functions/generated/primes.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <future>
#include <span>
#include <thread>
#include <vector>

#include "core/base/budget.h"
#include "core/base/error.h"

namespace chartplan::functions {
namespace {

using openssl::check;

// Candidates are 3 modulo 4, for which a round of Miller-Rabin is a single exponentiation.
constexpr std::uint32_t candidate_stride = 4;
constexpr std::uint32_t candidates_per_window = 4096;
constexpr std::uint32_t sieve_bound = 1U << 16U;  // a higher one costs more than the tests that it saves
constexpr int confirming_pairs = 3;  // seven rounds with the first; FIPS 186-5 asks five of random 1,024-bit candidates
constexpr unsigned max_search_threads = 4;

const std::vector<std::uint32_t>& small_odd_primes() {
  static const std::vector<std::uint32_t> primes = [] {
    std::vector<std::uint32_t> found;
    std::vector<char> is_composite(sieve_bound);
    for (std::uint32_t n = 3; n < sieve_bound; n += 2) {
      if (is_composite[n] != 0) continue;
      found.push_back(n);
      for (std::uint32_t multiple = n * n; multiple < sieve_bound; multiple += 2 * n) is_composite[multiple] = 1;
    }
    return found;
  }();
  return primes;
}

// The distances from `start` of the candidates that have no small factor.
std::vector<std::uint32_t> sieve_window(const BIGNUM* start) {
  std::vector<char> is_struck(candidates_per_window);
  const auto strike = [&](std::uint32_t prime, std::uint32_t unwanted, BN_ULONG remainder) {
    auto distance = static_cast<std::uint32_t>(prime + unwanted - remainder % prime);
    if (distance >= prime) distance -= prime;
    while (distance % candidate_stride != 0) distance += prime;
    for (std::uint32_t i = distance / candidate_stride; i < candidates_per_window; i += prime) is_struck[i] = 1;
  };
  // One long division serves as many primes as fit in a word.
  for (std::span primes = small_odd_primes(); !primes.empty();) {
    const std::span group = primes.first(std::min(primes.size(), sizeof(BN_ULONG) / sizeof(std::uint16_t)));
    BN_ULONG product = 1;
    for (const std::uint32_t prime : group) product *= prime;
    const BN_ULONG remainder = BN_mod_word(start, product);
    for (const std::uint32_t prime : group) strike(prime, 0, remainder);
    primes = primes.subspan(group.size());
  }
  strike(rsa_exponent, 1, BN_mod_word(start, rsa_exponent));

  std::vector<std::uint32_t> distances;
  for (std::uint32_t i = 0; i < candidates_per_window; ++i) {
    if (is_struck[i] == 0) distances.push_back(i * candidate_stride);
  }
  return distances;
}

// One round of Miller-Rabin with a random base: a prime's base^((n - 1) / 2) is 1 or -1.
struct PrimalityRound {
  BigNumber candidate = secret_number();
  BigNumber exponent = secret_number();
  BigNumber base = secret_number();
  BigNumber power = secret_number();

  void prepare(const BIGNUM* start, std::uint32_t distance) const {
    check(BN_copy(candidate.get(), start));
    check(BN_add_word(candidate.get(), distance));
    check(BN_rshift1(exponent.get(), candidate.get()));
    check(BN_priv_rand(base.get(), BN_num_bits(candidate.get()) - 1, BN_RAND_TOP_ANY, BN_RAND_BOTTOM_ANY));
  }

  bool passed() const {
    if (BN_is_one(power.get()) != 0) return true;
    check(BN_add_word(power.get(), 1));
    return BN_cmp(power.get(), candidate.get()) == 0;
  }
};

// Rounds go in pairs, because with AVX-512 OpenSSL does two exponentiations faster than one.
class PrimeTester {
 public:
  explicit PrimeTester(const BIGNUM* start) : start_(start) {}

  std::array<bool, 2> test(std::uint32_t first, std::uint32_t second) {
    a_.prepare(start_, first);
    b_.prepare(start_, second);
    check(BN_mod_exp_mont_consttime_x2(a_.power.get(), a_.base.get(), a_.exponent.get(), a_.candidate.get(), nullptr,
                                       b_.power.get(), b_.base.get(), b_.exponent.get(), b_.candidate.get(), nullptr,
                                       context_.get()));
    return {a_.passed(), b_.passed()};
  }

  bool confirm(std::uint32_t distance) {
    for (int pair = 0; pair < confirming_pairs; ++pair) {
      if (test(distance, distance) != std::array{true, true}) return false;
    }
    return true;
  }

 private:
  const BIGNUM* start_;
  BigNumberContext context_{check(BN_CTX_new())};
  PrimalityRound a_;
  PrimalityRound b_;
};

// Every thread looks for both primes, so none is idle while another is unlucky.
class PrimeSearch {
 public:
  explicit PrimeSearch(int bits) : bits_(bits) {}

  std::array<BigNumber, 2> run() && {
    std::vector<std::future<void>> helpers;
    for (unsigned i = 1; i < std::min(std::thread::hardware_concurrency(), max_search_threads); ++i) {
      // Where no thread can be started, a helper runs last and finds nothing left to do.
      helpers.push_back(std::async(std::launch::async | std::launch::deferred, [this] { search(); }));
    }
    search();
    for (std::future<void>& helper : helpers) helper.get();
    if (found_ < primes_.size()) throw Error(ErrorCode::cancelled, "cancelled");
    return std::move(primes_);
  }

 private:
  bool is_over() const { return found_ >= primes_.size() || (cancellation_ != nullptr && *cancellation_); }

  void search() {
    while (!is_over()) {
      BigNumber prime = search_window();
      if (!prime || BN_num_bits(prime.get()) != bits_) continue;
      if (const std::size_t slot = found_++; slot < primes_.size()) primes_[slot] = std::move(prime);
    }
  }

  // A window gives one prime at most, since two that are close would give their product away.
  BigNumber search_window() const {
    BigNumber start = secret_number();
    check(BN_priv_rand(start.get(), bits_, BN_RAND_TOP_TWO, BN_RAND_BOTTOM_ODD));
    check(BN_set_bit(start.get(), 1));
    const std::vector<std::uint32_t> distances = sieve_window(start.get());
    PrimeTester tester(start.get());
    for (std::size_t i = 0; i + 1 < distances.size() && !is_over(); i += 2) {
      const auto [first, second] = tester.test(distances[i], distances[i + 1]);
      const std::uint32_t distance = distances[first ? i : i + 1];
      if ((first || second) && tester.confirm(distance)) {
        check(BN_add_word(start.get(), distance));
        return start;
      }
    }
    return nullptr;
  }

  int bits_;
  const Cancellation* cancellation_ = Budget::cancellation();
  std::atomic<std::size_t> found_ = 0;
  std::array<BigNumber, 2> primes_;
};

}  // namespace

BigNumber secret_number() {
  BigNumber number(check(BN_new()));
  BN_set_flags(number.get(), BN_FLG_CONSTTIME);
  return number;
}

std::array<BigNumber, 2> find_rsa_primes(int bits) { return PrimeSearch(bits).run(); }

}  // namespace chartplan::functions
