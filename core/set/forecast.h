// A cluster as the releases before one will leave it: their kinds are served, their namespaces exist, their objects
// are found, and the server is not asked what only they can answer.
//
// It notes what it was asked. A plan that was made with one outlook therefore holds for any other that gives the same
// answers, so releases can be planned at once and few need planning again.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/release/cluster.h"
#include "core/set/outlook.h"

namespace chartplan::set {

// It is for one release, on one thread.
class Forecast final : public release::Cluster {
 public:
  // `ensured_namespace` is one that the release's own Helm creates if need be, or empty.
  Forecast(release::Cluster& real, Outlook outlook, std::string ensured_namespace)
      : real_(real), outlook_(std::move(outlook)), ensured_namespace_(std::move(ensured_namespace)) {}

  const release::Discovery& discovery() override;
  std::vector<release::HistoryEntry> history(std::string_view namespace_name, std::string_view release_name) override;
  release::Record record(std::string_view namespace_name, std::string_view release_name, int revision) override;
  // As of any cluster, these two give objects with no marks. What would have one is left out.
  std::vector<Value> get(std::span<const release::Address> addresses) override;
  Value list(const release::Address& address) override;
  std::optional<std::string> uid_of_namespace(std::string_view name) override;
  std::vector<release::Verdict> dry_run(std::span<const release::Write> writes) override;

  // A planner::Foresight: it puts the marks in.
  Value foresee(const release::Address& address, const Value& found);

  bool has_given_holes() const { return has_given_holes_; }

  // Whether it has taken a kind to be served though an unknown decides that.
  bool has_assumed_kinds() const { return has_assumed_kinds_; }

  // Whether the server has yet to catch up with the definitions that earlier releases have written or deleted.
  bool awaits_kinds(const release::Discovery& served) const;

  // Whether all that it was asked would have had the same answers.
  bool holds_for(const Outlook& other) const;

 private:
  // The outlook is read only through these.
  const Trace* trace_of(const manifest::ObjectKey& key);
  Outlook::Traces traces_that(Outlook::Test test);
  Outlook::Traces traces_at(const release::Address& address);

  manifest::ObjectKey key_for(const release::Address& address);
  release::Address address_today(release::Address address);
  bool will_have_namespace(const std::string& name);
  bool has_a_say(const release::Write& write, const release::Verdict& verdict);
  bool may_mend(const release::Address& address, std::string_view message, bool is_about_room);

  release::Cluster& real_;
  const Outlook outlook_;
  const std::string ensured_namespace_;

  std::optional<release::Discovery> discovery_;
  std::set<std::pair<std::string, std::string>> redefined_;  // groups and kinds
  std::optional<Outlook::Traces> governors_;                 // of what the server admits

  std::set<manifest::ObjectKey> asked_keys_;
  std::set<manifest::ObjectKey> asked_lists_;
  std::vector<Outlook::Test> asked_tests_;
  bool has_foreseen_ = false;
  bool has_given_holes_ = false;
  bool has_assumed_kinds_ = false;
};

}  // namespace chartplan::set
