// What an object allows, in a form that is compared by meaning. A route, a right and a privilege are each a Grant, and
// the risk is in those of the new side that none of the old side covers. So order, grouping and narrowing are no risk.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/risk/checks.h"

namespace chartplan::risk {

// How far a grant reaches in one respect, such as the verbs or the addresses. It is spelled so that an extent covers
// those that start with it: a network as its bits, a host from its last letter, and everything as "".
struct Extent {
  std::string prefix;
  bool is_hidden = false;

  auto operator<=>(const Extent&) const = default;
};

Extent just(std::string_view word);
Extent just(const Field& field);
Extent pattern_in(const Field& field);  // none is everything, and a last `*` stands for any rest
Extent hosts_in(const Field& host);     // none is every host, and `*.example.com` is a wildcard
Extent paths_under(const Field& path);  // of a URL or a file system
Extent network_of(std::string_view cidr);

struct Grant {
  std::vector<Extent> extents;  // those that it lacks at the end are everything
  std::string label;
  manifest::Path place;
  bool is_doubtful = false;  // a hidden field decides whether there is such a grant at all
  bool is_detail = false;    // it goes without saying where the object gains one that is not
};
using Grants = std::vector<Grant>;

// For grants that are the product of several lists, so that the limit of steps bounds their memory too.
constexpr std::size_t steps_per_grant = 40;

enum class Cover : std::uint8_t { no, maybe, yes };

// Grants by their first extent, those by their second, and so on. A search passes only those that may cover a grant.
class Coverage {
 public:
  void add(std::span<const Extent> extents, Cover cover);
  void add(const Grant& grant) { add(grant.extents, grant.is_doubtful ? Cover::maybe : Cover::yes); }

  Cover cover_of(std::span<const Extent> extents) const;

 private:
  Cover cover_ = Cover::no;  // by the grants that have no more extents
  std::map<std::string, std::unique_ptr<Coverage>, std::less<>> by_prefix_;
  std::set<std::size_t> prefix_sizes_;
  std::unique_ptr<Coverage> hidden_;
};

// Those of `after` that `before` is not sure to cover. One is doubtful if a hidden field leaves that open.
Grants gains(std::span<const Grant> before, Grants after);

// The same for two sides of one object, less the doubts about what does not change.
Grants gains(const Transition& object, std::span<const Grant> before, Grants after);

// One risk for all that an object gains, if it gains anything. It names the surest and broadest of them.
void note_gains(NoticeCode code, const Transition& object, const Grants& gained, Verb verb, Verb verb_of_details,
                Notices& risks);

}  // namespace chartplan::risk
