// Which fields a comparison of bare manifests flags as immutable.
//
// The model knows workload selectors, a StatefulSet's claim templates, a Job's template, clusterIP, roleRef, a Secret's
// type and the data of an `immutable` ConfigMap or Secret, among others. Spelling out a default is no change, and the
// rest of the object is still planned.
#include "core/compare/immutable.h"

#include <gtest/gtest.h>

#include "tests/manifest/marked_yaml.h"

namespace chartplan::testing {
namespace {

std::string flagged(std::string_view type, const std::string& before, const std::string& after) {
  plan::DraftChange change{
      .action = plan::Action::update, .before = object_of(type, before), .after = object_of(type, after)};
  change.identity = manifest::identity_of(change.after);
  change.fields = manifest::diff(change.before, change.after);
  compare::flag_immutable(change);
  std::vector<std::string> pointers;
  for (const manifest::FieldChange& field : change.fields) {
    if (field.immutable) pointers.push_back(pointer_of(field.path));
  }
  return join(pointers, " ");
}

TEST(Immutable, OnlyTheFieldsThatTheServerWillNotLetChangeAreFlagged) {
  EXPECT_EQ(flagged(deployment, "spec: {replicas: 1, selector: {matchLabels: {a: b}}}",
                    "spec: {replicas: 2, selector: {matchLabels: {a: c}}}"),
            "/spec/selector/matchLabels/a");
  EXPECT_EQ(flagged(service, "spec: {selector: {a: b}}", "spec: {selector: {a: c}, clusterIP: None}"),
            "/spec/clusterIP");
  EXPECT_EQ(flagged(secret, "", "type: kubernetes.io/tls"), "/type");
  EXPECT_EQ(flagged(config_map_type, "immutable: true, data: {a: b}", "immutable: true, data: {a: c}"), "/data/a");
  EXPECT_EQ(flagged("batch/v1 Job", in_container("image: a"), in_container("image: b")),
            "/spec/template/spec/containers/0/image");
  EXPECT_EQ(flagged("v1 Pod", "spec: {containers: [{name: c, image: a}]}",
                    "spec: {containers: [{name: c, image: b, tty: true}]}"),
            "/spec/containers/0/tty");
}

TEST(Immutable, SpellingOutADefaultOrLeavingAValueToTheServerIsNoChange) {
  EXPECT_EQ(flagged(service, "spec: {clusterIP: 10.0.0.1}", "spec: {clusterIP: ''}"), "");
  EXPECT_EQ(flagged(secret, "", "type: Opaque"), "");
  EXPECT_EQ(flagged("batch/v1 Job", in_container("image: 'a:1'"),
                    in_container("image: 'a:1', imagePullPolicy: IfNotPresent")),
            "");
  EXPECT_EQ(flagged(config_map_type, "data: {a: b}", "immutable: true, data: {a: c}"), "");
  EXPECT_EQ(flagged("example.com/v1 Deployment", "spec: {selector: a}", "spec: {selector: b}"), "");
}

}  // namespace
}  // namespace chartplan::testing
