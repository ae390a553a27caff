// The server tests the model: random edits go to both, and are then really written. Any disagreement is a fault of the
// model. --gtest_random_seed=N gives other edits.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/outcome/model.h"
#include "core/outcome/objects.h"
#include "core/outcome/server_check.h"
#include "core/remote/cluster/dry_run.h"
#include "core/value/marks.h"
#include "core/yaml/yaml.h"
#include "tests/cluster/api_server.h"
#include "tests/outcome/random_object.h"
#include "tests/support/helm.h"

namespace chartplan::outcome {
namespace {

using release::Accepted;
using release::Verdict;

// What the server assigns anew cannot be foretold. Where the object had such a value before, the model must keep it.
bool is_assigned(std::string_view key) {
  for (const std::string_view assigned :
       {"clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "nodePort", "healthCheckNodePort", "controller-uid",
        "job-name", "batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-name"}) {
    if (key == assigned) return true;
  }
  return false;
}

bool is_bookkeeping(std::string_view key) {
  return key == "managedFields" || key == "resourceVersion" || key == "generation" || key == "uid" ||
         key == "creationTimestamp" || key == "status" || key == "deprecated.daemonset.template.generation";
}

void list_differences(const Value& foretold, const Value& real, const std::string& field,
                      std::vector<std::string>& lines) {
  if (foretold.is_map() && real.is_map()) {
    const Value keys = editable(foretold);
    for (const auto& entry : real.map()) keys.map().set(entry.key.string(), {});
    for (const auto& entry : keys.map()) {
      const std::string_view key = entry.key.string();
      if (is_bookkeeping(key) || (is_assigned(key) && foretold[key].is_nil())) continue;
      list_differences(foretold[key], real[key], concat(field, '.', key), lines);
    }
  } else if (foretold.is_list() && real.is_list() && foretold.items().size() == real.items().size()) {
    for (std::size_t i = 0; i < real.items().size(); ++i) {
      list_differences(foretold.items()[i], real.items()[i], concat(field, '[', i, ']'), lines);
    }
  } else if (!manifest::same_content(foretold, real)) {
    const std::string text = yaml::write_json(reveal(real));
    if (foretold.is_nil() && (contains(text, "controller-uid") || text == R"(["kubernetes.io/pvc-protection"])"))
      return;
    lines.push_back(concat(field, ": ", yaml::write_json(reveal(foretold)), " but the server has ", text));
  }
}

std::string summary_of(const Verdict& verdict) {
  if (const auto* refusal = std::get_if<release::Refused>(&verdict))
    return concat("refused: ", refusal->message.substr(0, 400));
  if (const auto* undecided = std::get_if<release::Undecided>(&verdict))
    return concat("undecided: ", undecided->message.substr(0, 400));
  if (const auto* conflicted = std::get_if<release::Conflicted>(&verdict)) {
    std::string text = "conflicts:";
    for (const auto& conflict : conflicted->conflicts) append(text, ' ', conflict.manager, conflict.field);
    return text;
  }
  return std::holds_alternative<Accepted>(verdict) ? "accepted" : "not allowed";
}

// Empty if they agree.
std::string disagreement(const Verdict& model, const Verdict& server) {
  const auto* foretold = std::get_if<Accepted>(&model);
  if (foretold != nullptr && std::holds_alternative<release::Refused>(server) && !foretold->may_be_refused.empty())
    return "";
  const bool is_conflict = std::holds_alternative<release::Conflicted>(model);
  if (model.index() != server.index() || (is_conflict && summary_of(model) != summary_of(server))) {
    return concat("the model says ", summary_of(model), "\nthe server says ", summary_of(server));
  }
  if (foretold == nullptr || foretold->is_approximate) return "";
  std::vector<std::string> lines;
  list_differences(foretold->object, std::get<Accepted>(server).object, "", lines);
  return join(lines, "\n");
}

Value send_for_real(const release::Write& write) {
  const release::Resource* resource =
      testing::cluster_with_widgets().discovery().find(write.address.api_version, write.address.kind);
  const remote::DryRun request(write, *resource);
  return testing::ApiServer::shared().write(request.method(), replace_all(request.path_and_query(), "dryRun=All&", ""),
                                            request.content_type(), reveal(write.body));
}

// The life of one object, under a Helm that may change its ways.
class Life {
 public:
  Life(const Value& kind, const std::string& namespace_name, int number, testing::Dice& dice)
      : dice_(dice), object_(kind, namespace_name, concat("x", number)) {
    run_ = {.release_name = "r", .release_namespace = namespace_name, .server_side = dice.one_in(2)};
    for (std::size_t edits = dice.below(12); edits > 0; --edits) object_.edit(dice, /*may_be_faulty=*/false);
  }

  // False once the live object is more than the old manifest and its meddlers made it.
  bool revise(std::map<std::string, int>& counts) {
    const testing::RandomObject earlier = object_;
    choose_run();
    if (!old_.is_nil() && dice_.one_in(3)) {
      object_.meddle(dice_);
      is_as_installed_ = false;
    }
    for (std::size_t edits = 1 + dice_.below(3); edits > 0; --edits) object_.edit(dice_, /*may_be_faulty=*/true);

    const Target target = object_.target(old_);
    SCOPED_TRACE(describe(target));
    const Verdict server = ask_server(testing::cluster_with_widgets(), run_, {&target, 1}).front();
    check_model(target, server);
    ++counts[std::string(split(summary_of(server), ":").front())];

    const Writes writes = writes_for(run_, target);
    if (!write_and_check(writes, server)) {
      object_ = earlier;
      return !writes.migration;
    }
    is_as_installed_ = old_.is_nil();
    old_ = target.rendered;
    run_.was_server_side = run_.server_side;
    return true;
  }

 private:
  void choose_run() {
    run_.is_install = old_.is_nil();
    run_.server_side = run_.is_install ? run_.server_side : run_.was_server_side != dice_.one_in(8);
    run_.helm = &helm_version(run_.server_side || dice_.one_in(2) ? 4 : 3);
    run_.force_conflicts = run_.server_side && dice_.one_in(2);
    run_.force_replace = !run_.server_side && dice_.one_in(8);
  }

  std::string describe(const Target& target) const {
    return concat(run_.server_side     ? "apply"
                  : run_.force_replace ? "replace"
                                       : "patch",
                  run_.was_server_side ? " after apply" : "", run_.force_conflicts ? ", forced" : "",
                  "\nold: ", yaml::write_json(target.old), "\nnew: ", yaml::write_json(target.rendered),
                  "\nlive: ", yaml::write_json(target.live));
  }

  void check_model(const Target& target, const Verdict& server) const {
    const int minor = testing::cluster_with_widgets().discovery().minor_number();
    const Verdict model = predict(run_, target, minor);
    if (std::holds_alternative<release::Refused>(model) && std::holds_alternative<release::Conflicted>(server)) {
      // The server stops at the conflicts, so it must be forced past them to get to the fault.
      Run forced = run_;
      forced.force_conflicts = true;
      EXPECT_EQ(disagreement(model, ask_server(testing::cluster_with_widgets(), forced, {&target, 1}).front()), "");
    } else {
      EXPECT_EQ(disagreement(model, server), "");
    }
    if (!is_as_installed_) return;
    Target offline = target;
    offline.live = stand_in_for_live(run_, target);
    const Verdict guess = predict(run_, offline, minor);
    // With no cluster, what the server assigned or has done since is not known, so a refusal can be missed.
    if (!std::holds_alternative<Accepted>(guess) || std::holds_alternative<Accepted>(server)) {
      EXPECT_EQ(disagreement(guess, server), "") << "with no cluster";
    }
  }

  static bool write_and_check(const Writes& writes, const Verdict& dry_run) {
    if (writes.refusal || !writes.write) return !writes.refusal;
    if (writes.migration) send_for_real(*writes.migration);
    const Value reply = send_for_real(*writes.write);
    const bool is_written = reply["kind"].string_or() != "Status";
    const auto* accepted = std::get_if<Accepted>(&dry_run);
    EXPECT_EQ(is_written, accepted != nullptr)
        << summary_of(dry_run) << " in a dry run, and then " << reply["message"].string_or();
    if (is_written && accepted != nullptr && writes.migration && reply["kind"].string_or() != "Service") {
      EXPECT_EQ(disagreement(*accepted, Accepted{.object = reply}), "") << "in the dry run of a migration";
    }
    return is_written;
  }

  testing::Dice& dice_;
  testing::RandomObject object_;
  Run run_;
  Value old_;
  bool is_as_installed_ = false;
};

TEST(ModelAgainstServer, RandomEditsGetTheSameVerdictAndTheSameObject) {
  REQUIRE_TOOL("kubernetes/bin/kube-apiserver");
  constexpr int lives_of_each_kind = 12;
  constexpr int revisions = 6;
  testing::cluster_with_widgets();
  const std::string namespace_name = testing::new_namespace();
  testing::Dice dice;
  std::map<std::string, int> counts;
  static int number = 0;
  for (const Value& kind : testing::RandomObject::kinds()) {
    for (int i = 0; i < lives_of_each_kind; ++i) {
      Life life(kind, namespace_name, ++number, dice);
      for (int revision = 0; revision < revisions && life.revise(counts);) ++revision;
    }
  }
  for (const char* outcome : {"accepted", "refused", "conflicts"}) {
    EXPECT_GT(counts[outcome], 5) << outcome;
    RecordProperty(outcome, counts[outcome]);
  }
}

}  // namespace
}  // namespace chartplan::outcome
