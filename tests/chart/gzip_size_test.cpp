#include "core/chart/gzip_size.h"

#include <gtest/gtest.h>

#include <random>

#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/chart/gzip.h"

namespace chartplan::testing {
namespace {

std::string noise(std::size_t bytes) {
  std::mt19937 random(bytes);
  std::string text(bytes, '\0');
  for (char& byte : text) byte = static_cast<char>(random());
  return to_base64(text);
}

std::string repeated(const std::string& text, std::size_t times) { return join(std::vector(times, text), ""); }

std::string entries(std::size_t count) {
  std::string text;
  for (std::size_t number = 0; number < count; ++number) append(text, "name-", number * 7919 % 100'003, ": value\n");
  return text;
}

TEST(GzipSize, TheRangeHoldsTheRealSize) {
  const std::string filler = repeated("all work and no play\n", 200'000);
  for (const std::string& text :
       {std::string(), noise(1000), noise(900'000), entries(60'000), filler, concat(filler, noise(700'000), filler),
        repeated(noise(15'000), 100), repeated(noise(49'152), 24)}) {
    const chart::SizeRange range = chart::estimate_gzip_size(text);
    const auto real = static_cast<double>(chart::gzip(text).size());
    EXPECT_LE(range.least, real) << text.size();
    EXPECT_GE(range.most, real) << text.size();
  }
}

TEST(GzipSize, TheRangeIsNarrowForAnEvenText) {
  const chart::SizeRange range = chart::estimate_gzip_size(noise(900'000));
  EXPECT_LT(range.most / range.least, 1.3);
}

TEST(GzipSize, TheRangeIsNarrowForATextOfEvenParts) {
  const chart::SizeRange range =
      chart::estimate_gzip_size(concat(noise(3'000'000), repeated("all work and no play\n", 150'000)));
  EXPECT_LT(range.most / range.least, 1.8);
}

}  // namespace
}  // namespace chartplan::testing
