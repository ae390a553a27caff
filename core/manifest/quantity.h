// Kubernetes quantities, such as 500m and 1.5Gi, in exact decimal arithmetic.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace chartplan::manifest {

class Quantity {
 public:
  static std::optional<Quantity> parse(std::string_view text);

  // As the API server writes it: in the notation that it was given in, with no fraction and the largest suffix.
  std::string text() const;

  // Rounded away from zero to thousandths, as the server does to the resources of a container.
  Quantity rounded_to_milli() const { return rounded_up(-3); }

  // By amount, whatever the notation.
  bool operator==(const Quantity& other) const;

  // False if either is negative.
  bool is_less_than(const Quantity& other) const;

 private:
  enum class Notation : std::uint8_t { decimal, binary, exponent };

  bool apply_suffix(std::string_view suffix);
  void multiply(unsigned factor, unsigned addend);
  void trim_zeros();
  Quantity rounded_up(int least_exponent) const;
  std::optional<std::string> binary_text() const;

  bool is_negative_ = false;
  std::string digits_;  // with no zero at either end, so zero has none
  int exponent_ = 0;    // of ten
  Notation notation_ = Notation::decimal;
};

}  // namespace chartplan::manifest
