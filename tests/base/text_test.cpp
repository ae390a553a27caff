// Strings, scanning, UTF-8, encodings and digests.
#include <gtest/gtest.h>

#include <map>

#include "core/base/digest.h"
#include "core/base/encoding.h"
#include "core/base/scan.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace chartplan::testing {
namespace {

TEST(Strings, ConcatWritesCharactersAsTextAndIntegersAsDigits) { EXPECT_EQ(concat("a", 'b', -1, 2U), "ab-12"); }

TEST(Strings, SplitKeepsEmptyParts) {
  EXPECT_EQ(join(split("::a::::b::", "::"), "|"), "|a||b|");
  EXPECT_EQ(split("", ",").size(), 1U);
}

TEST(Strings, ReplaceAllDoesNotRescanWhatItWrote) { EXPECT_EQ(replace_all("aaa", "aa", "a"), "aa"); }

TEST(Strings, AsciiLowerLeavesOtherLettersAlone) { EXPECT_EQ(ascii_lower("AZ@[É"), "az@[É"); }

TEST(Strings, TrimmingKnowsUnicodeSpaceAndStopsAtInvalidBytes) {
  EXPECT_EQ(trim_space("\u00A0\t a b\u2028\n"), "a b");
  EXPECT_EQ(trim_space("\xA0 \x85"), "\xA0 \x85");
  EXPECT_EQ(trim_leading_space(" a "), "a ");
  EXPECT_EQ(trim_trailing_space(" a "), " a");
}

TEST(Scan, TakesOnlyWhatMatches) {
  std::string_view text = "v1234.x";
  EXPECT_FALSE(take_prefix(text, "v2"));
  EXPECT_TRUE(take_prefix(text, "v"));
  EXPECT_EQ(take_while(text, is_digit, 3), "123");
  EXPECT_EQ(take_while(text, is_digit), "4");
  EXPECT_EQ(take_bytes(text, 10), ".x");
  EXPECT_EQ(text, "");
}

TEST(Utf8, RunesReadBackFromEitherEnd) {
  for (const char32_t code : {U'\0', U'\x7F', U'é', U'€', utf8::replacement, U'\U0010FFFF'}) {
    std::string text;
    utf8::append(text, code);
    EXPECT_TRUE(utf8::first(text + "é").code == code);
    EXPECT_TRUE(utf8::last("é" + text).code == code);
    EXPECT_TRUE(utf8::is_valid(text));
  }
}

TEST(Utf8, EachInvalidByteIsOneRune) {
  for (const std::string_view text : {"\x80", "\xC0\x80", "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_FALSE(utf8::is_valid(text));
    EXPECT_EQ(utf8::count(text), text.size());
    EXPECT_TRUE(utf8::last(text).is_invalid());
  }
}

TEST(Utf8, ASurrogateIsWrittenAsTheReplacement) {
  std::string text;
  utf8::append(text, 0xD800);
  EXPECT_EQ(text, "\uFFFD");
}

TEST(Utf8, ClassesReachBeyondAscii) {
  EXPECT_TRUE(utf8::is_letter(U'語') && utf8::is_digit(U'٣') && utf8::is_space(0x85) && utf8::is_print(U'€'));
  EXPECT_FALSE(utf8::is_letter('_') || utf8::is_digit(U'²') || utf8::is_space(0x200B) || utf8::is_print(0xA0));
}

TEST(Base64, ReadsBackEveryLengthAndByte) {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) {
    EXPECT_EQ(from_base64(to_base64(bytes)), bytes);
    bytes += static_cast<char>(byte);
  }
  EXPECT_EQ(to_base64("\xFB\xFF"), "+/8=");
  EXPECT_EQ(from_base64("Y\r\nQ=\n=\n"), "a");
}

TEST(Base64, ReportsTheOffsetThatGoReports) {
  const std::map<std::string, std::size_t> offsets{{"YQ", 0}, {"YQ=", 3}, {"Y===", 1}, {"YQ==YQ==", 4}, {"YW J", 2}};
  for (const auto& [text, expected] : offsets) {
    std::size_t offset = 99;
    EXPECT_FALSE(from_base64(text, &offset)) << text;
    EXPECT_EQ(offset, expected) << text;
  }
}

TEST(Sha256, GivesThePublishedDigestWholeOrInParts) {
  Sha256 parts;
  parts.add("a");
  parts.add("bc");
  EXPECT_EQ(sha256_hex("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(parts.finish_hex(), sha256_hex("abc"));
}

TEST(Sha256, TellsFieldsApartWhereverTheyAreCut) {
  const auto digest_of = [](std::string_view first, std::string_view second) {
    Sha256 digest;
    digest.add_field(first);
    digest.add_field(second);
    return digest.finish_hex();
  };
  EXPECT_NE(digest_of("a", "bc"), digest_of("ab", "c"));
}

}  // namespace
}  // namespace chartplan::testing
