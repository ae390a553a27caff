// addf, subf, mulf and divf compute on the decimal digits of their arguments, so 0.1 + 0.2 is 0.3.
#include <openssl/bn.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/functions/cast.h"
#include "core/functions/define.h"
#include "core/functions/groups.h"
#include "core/value/print.h"

namespace chartplan::functions {
namespace {

struct FreeBig {
  void operator()(BIGNUM* number) const { BN_free(number); }
  void operator()(BN_CTX* context) const { BN_CTX_free(context); }
  void operator()(char* text) const { CRYPTO_free(text, "", 0); }  // OPENSSL_free would embed this file's path
};

template <typename Result>
Result allocated(Result result) {
  if (!result) throw Error(ErrorCode::limit, "out of memory in decimal arithmetic");
  return result;
}

// coefficient * 10^exponent
class Decimal {
 public:
  explicit Decimal(const Value& value) {
    const double number = to_float64(value);
    if (!std::isfinite(number)) fail(concat("Cannot create a Decimal from ", format_float(number, 'g')));
    std::string digits = format_float(std::abs(number), 'e');
    std::erase(digits, '.');
    const std::size_t size = digits.find('e');
    allocated(BN_set_word(coefficient(), std::stoull(digits.substr(0, size))));
    BN_set_negative(coefficient(), number < 0 ? 1 : 0);
    exponent_ = std::stoi(digits.substr(size + 1)) - static_cast<std::int64_t>(size - 1);
  }

  void add(Decimal other) {
    align_with(other);
    allocated(BN_add(coefficient(), coefficient(), other.coefficient()));
  }

  void subtract(Decimal other) {
    align_with(other);
    allocated(BN_sub(coefficient(), coefficient(), other.coefficient()));
  }

  void multiply(Decimal other) {
    scale(other.coefficient());
    exponent_ += other.exponent_;
  }

  // To 16 places, with halves rounded away from zero.
  void divide(Decimal divisor) {
    constexpr std::int64_t places = 16;
    if (BN_is_zero(divisor.coefficient()) != 0) fail("decimal division by 0");
    exponent_ += places;
    align_with(divisor);
    const bool is_negative = BN_is_negative(coefficient()) != BN_is_negative(divisor.coefficient());
    const Big remainder(allocated(BN_new()));
    allocated(BN_div(coefficient(), remainder.get(), coefficient(), divisor.coefficient(), context_.get()));
    allocated(BN_lshift1(remainder.get(), remainder.get()));
    if (BN_ucmp(remainder.get(), divisor.coefficient()) >= 0) {
      allocated(is_negative ? BN_sub_word(coefficient(), 1) : BN_add_word(coefficient(), 1));
    }
    exponent_ = -places;
  }

  double nearest_float() {
    const std::unique_ptr<char, FreeBig> digits(allocated(BN_bn2dec(coefficient())));
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return parse_float(concat(digits.get(), 'e', exponent_))
        .value_or(BN_is_negative(coefficient()) != 0 ? -infinity : infinity);
  }

 private:
  using Big = std::unique_ptr<BIGNUM, FreeBig>;

  BIGNUM* coefficient() { return coefficient_.get(); }

  void scale(const BIGNUM* factor) {
    spend_steps(static_cast<std::size_t>(BN_num_bytes(coefficient())));
    allocated(BN_mul(coefficient(), coefficient(), factor, context_.get()));
  }

  void align_with(Decimal& other) {
    Decimal& coarser = exponent_ > other.exponent_ ? *this : other;
    const Big ten(allocated(BN_new()));
    allocated(BN_set_word(ten.get(), 10));
    for (const auto finer = std::min(exponent_, other.exponent_); coarser.exponent_ > finer; --coarser.exponent_) {
      coarser.scale(ten.get());
    }
  }

  Big coefficient_{allocated(BN_new())};
  std::int64_t exponent_ = 0;
  std::unique_ptr<BN_CTX, FreeBig> context_{allocated(BN_CTX_new())};
};

template <void (Decimal::*operation)(Decimal)>
double fold_decimals(const Value& first, Rest<> others) {
  Decimal result(first);
  for (const Value& other : others) (result.*operation)(Decimal(other));
  return result.nearest_float();
}

double addf(Rest<> terms) { return fold_decimals<&Decimal::add>(Value::of_int(0), terms); }
double add1f(const Value& number) { return fold_decimals<&Decimal::add>(Value::of_int(1), {std::span(&number, 1)}); }

}  // namespace

void define_decimals(FunctionTable& table) {
  define<addf>(table, "addf");
  define<add1f>(table, "add1f");
  define<fold_decimals<&Decimal::subtract>>(table, "subf");
  define<fold_decimals<&Decimal::multiply>>(table, "mulf");
  define<fold_decimals<&Decimal::divide>>(table, "divf");
}

}  // namespace chartplan::functions
