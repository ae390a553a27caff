// What is left of a server's words.
#include "core/check/quoting.h"

#include <gtest/gtest.h>

#include "tests/manifest/marked_yaml.h"

namespace chartplan::testing {
namespace {

using check::Topic;

// `body` is that of a Widget, and `<<...>>` is a secret in it.
std::string quoted_for(const std::string& body, std::string_view said, Topic topic = Topic::anything) {
  plan::DraftChange change;
  const manifest::Object object{.value = object_of(widget_type, body)};
  return check::Quoter({&change, &object}).quote(said, topic);
}

TEST(Quoting, TheReasonAfterAQuotedObjectIsKept) {
  constexpr std::string_view said =
      R"(Invalid value: "{\"spec\":{\"key\":\"hunter2\",\"replicas\":\"three\"},\"status\":{}}": cannot unmarshal string)";
  EXPECT_EQ(quoted_for("spec: {}", said, Topic::public_field), R"(Invalid value: "{...}": cannot unmarshal string)");
  EXPECT_EQ(quoted_for("spec: {key: '<<hunter2>>'}", said, Topic::secret_field),
            "Invalid value: (sensitive): cannot unmarshal string");
}

TEST(Quoting, KeepsWhatIsPublic) {
  constexpr std::string_view said = R"(Invalid value: "web:latest": must match '[a-z]{1,63}')";
  EXPECT_EQ(quoted_for("spec: {image: 'web:latest'}", said), said);
  EXPECT_EQ(quoted_for("spec: {image: 'web:latest', key: '<<hunter2>>'}", said), said);
}

TEST(Quoting, MasksASecretInEverySpelling) {
  const std::string body = R"(spec: {key: '<<Correct"Horse battery>>', pin: '<<42>>', url: 'db://u:<<hunter2>>@host'})";
  for (const char* spelling :
       {R"("Correct\"Horse battery")", R"(CORRECT battery)", "Q29ycmVjdCJIb3JzZSBiYXR0ZXJ5", "42", "'hunter2'", "hunte",
        "f52fbd32b2b3b86ff88ef6c490628285f482af15ddcb29541f94bcf526a3f6c7"}) {
    EXPECT_EQ(quoted_for(body, concat("no ", spelling, " here")), "no (sensitive) here") << spelling;
  }
}

TEST(Quoting, MasksTheValueOfASecretFieldWhateverItLooksLike) {
  EXPECT_EQ(quoted_for("spec: {size: '<<1024Mi>>'}", R"(Invalid value: "1Gi": is too small)", Topic::secret_field),
            "Invalid value: (sensitive): is too small");
  EXPECT_EQ(quoted_for("spec: {size: '<<1024Mi>>'}", R"(Invalid value: {"a":"b: c"}: no)", Topic::secret_field),
            "Invalid value: (sensitive): no");
}

TEST(Quoting, LeavesOutThePlaceWhereASecretCannotBeParsed) {
  EXPECT_EQ(quoted_for("spec: {key: '<<hunter2>>'}", R"(Invalid value: "": invalid character 'h' at the start)",
                       Topic::secret_field),
            "Invalid value: (sensitive): invalid character ...");
}

TEST(Quoting, ItsMasksDoNotTellWhichWordsASecretHas) {
  EXPECT_EQ(quoted_for("spec: {key: '<<an invalid secret>>'}", "the secret is invalid"), "the secret is invalid");
  EXPECT_EQ(quoted_for("spec: {key: '<<selector=all>>'}", "needs a selector", Topic::public_field), "needs a selector");
}

TEST(Quoting, PunctuationInASecretHidesNothingElse) {
  EXPECT_EQ(quoted_for(R"(spec: {key: '<<a{"b>>'})", R"(no a{"b here, nor "a{\"b" there)"),
            "no (sensitive) here, nor (sensitive) there");
}

TEST(Quoting, LeavesOutWholeObjectsAndStaysOneShortLine) {
  EXPECT_EQ(quoted_for("", "was {\"metadata\":{\"uid\":\"7c1e\",\"annotations\":{\"token\":\"}x\"}}}\n  before"),
            "was {...} before");
  EXPECT_LT(quoted_for("", std::string(5000, 'x')).size(), 700U);
}

}  // namespace
}  // namespace chartplan::testing
