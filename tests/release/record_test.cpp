// Records that Helm really wrote are read in tests/remote/cluster_test.cpp.
#include "core/release/record.h"

#include <gtest/gtest.h>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/strings.h"
#include "core/chart/gzip.h"
#include "tests/support/errors.h"

namespace chartplan::release {
namespace {

Value holder_of(std::string_view kind, const Value& entry) {
  return Value::of_map({{"kind", kind},
                        {"metadata", Value::of_map({{"namespace", "apps"}, {"name", record_name("web", 3)}})},
                        {"data", Value::of_map({{"release", entry}})}});
}

Value secret_holding(std::string_view bytes) { return holder_of("Secret", to_base64(to_base64(bytes))); }

constexpr std::string_view least_record = R"({"name": "web", "version": 3, "info": {"status": "pending-upgrade"}})";

TEST(Record, IsReadFromASecretOrAConfigMapWithOrWithoutGzip) {
  for (const Value& object : {secret_holding(chart::gzip(least_record)), secret_holding(least_record),
                              holder_of("ConfigMap", to_base64(chart::gzip(least_record)))}) {
    const Record record = decode_record(object);
    EXPECT_EQ(concat(record.name, ' ', record.revision, ' ', name_of(record.status)), "web 3 pending-upgrade");
    EXPECT_TRUE(is_pending(record.status));
    EXPECT_TRUE(record.values.is_map() && record.chart.values.is_map());
    EXPECT_EQ(record.apply_method, ApplyMethod::client_side);
  }
}

TEST(Record, DamageIsAnErrorThatNamesTheObjectAndRepeatsNothing) {
  const std::string packed = chart::gzip(least_record);
  const std::pair<Value, const char*> cases[] = {
      {holder_of("Secret", {}), "no `release` entry"},
      {holder_of("Secret", to_base64("hunter2!")), "not base64"},
      {secret_holding(packed.substr(0, packed.size() - 5)), "gzip"},
      {secret_holding(R"({"config": {"password": hunter2}})"), "not JSON"},
      {secret_holding("[]"), "names no release"},
      {secret_holding(R"({"name": "web", "version": -1e300})"), "names no release"},
      {secret_holding(R"({"name": "web", "version": 3, "manifest": ["hunter2"]})"), "`manifest` has the wrong type"},
      {secret_holding(R"({"name": "web", "version": 3, "config": "hunter2"})"), "`config` has the wrong type"},
      {secret_holding(R"({"name": "web", "version": 3, "chart": {"files": [{"data": "hunter2"}]}})"), "not base64"},
  };
  for (const auto& damage : cases) {
    const Error error = testing::error_of([&] { decode_record(damage.first); });
    EXPECT_EQ(error.code(), ErrorCode::release);
    EXPECT_EQ(error.location().object, "Secret apps/sh.helm.release.v1.web.v3");
    EXPECT_TRUE(contains(error.what(), damage.second) && !contains(error.what(), "hunter2")) << error.what();
  }
}

TEST(Record, OneThatUnpacksToTooMuchIsRefused) {
  const Value bomb = secret_holding(chart::gzip(std::string(1U << 20U, ' ')));
  const Budget budget({.archive_bytes = 1000});
  EXPECT_EQ(testing::error_of([&] { decode_record(bomb); }).code(), ErrorCode::limit);
}

TEST(Record, AStatusFromALaterHelmIsUnknown) { EXPECT_EQ(status_named("hibernating"), Status::unknown); }

}  // namespace
}  // namespace chartplan::release
