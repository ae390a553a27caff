// Random edits of a chart and its values. Each place of the chart draws a value of its own.
#include <map>
#include <set>

#include <algorithm>
#include "core/base/encoding.h"
#include "core/value/pointer.h"
#include "tests/fixture/release_fixture.h"
#include "tests/support/dice.h"

namespace chartplan::testing {
namespace {

using Fate = plan::Generated::Fate;

// A Secret that holds a value for each of its owners, in one of the ways that charts do.
struct Holder {
  enum class Layout : std::uint8_t { keys, objects, string, encoded_string, list };

  std::string name;
  Layout layout;
  bool loops;       // over the users in the values; otherwise its owners are spelled out, each behind a switch
  bool reads_back;  // through `lookup`
  std::string file;
  std::string draw;
  std::vector<std::string> owners;
};

std::string template_of(const Holder& holder) {
  using enum Holder::Layout;
  const auto for_each_owner = [&](std::string_view text) {
    const std::string object =
        holder.layout == objects ? concat("(print `", holder.name, "-` $who)") : concat('`', holder.name, '`');
    const std::string_view key = holder.layout == objects ? "`key`" : "$who";
    const std::string value = holder.reads_back ? concat("(dig `data` ", key, " `` (lookup `v1` `Secret` `apps` ",
                                                         object, ") | b64dec | default ", holder.draw, ')')
                                                : holder.draw;
    const std::string body = replace_all(text, "VALUE", value);
    if (holder.loops) return concat("{{ range $who := $.Values.users }}", body, "{{ end }}");
    std::string all;
    for (const std::string& owner : holder.owners)
      append(all, "{{ if has `", owner, "` $.Values.users }}{{ $who := `", owner, "` }}", body, "{{ end }}");
    return all;
  };
  const std::string head = concat("\n---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: ", holder.name);
  switch (holder.layout) {
    case keys: return head + "\ndata:\n  fixed: eA==" + for_each_owner("\n  {{ $who }}: {{ b64enc VALUE }}");
    case objects: return for_each_owner(head + "-{{ $who }}\ndata:\n  key: {{ b64enc VALUE }}");
    case string: return head + "\n  annotations:\n    all: x;" + for_each_owner("{{ $who }}={{ VALUE }};");
    case encoded_string:
      return head + "{{ $all := `x;` }}" + for_each_owner("{{ $all = print $all $who `=` VALUE `;` }}") +
             "\ndata:\n  all: {{ b64enc $all }}";
    case list: break;
  }
  return head + "\nitems:\n- name: fixed" + for_each_owner("\n- {name: {{ $who }}, key: {{ VALUE | quote }} }");
}

struct Found {
  std::string value;
  std::string object;
  std::string pointer;
};

// By holder and owner.
std::map<std::string, Found> values_in(const MemoryCluster& cluster, const std::vector<Holder>& holders,
                                       const std::vector<std::string>& users) {
  using enum Holder::Layout;
  std::map<std::string, Found> all;
  for (const Holder& holder : holders) {
    for (const std::string& user : users) {
      Found found{.object = holder.layout == objects ? concat(holder.name, '-', user) : holder.name};
      const Value& object = cluster.objects.at("Secret/" + found.object);
      if (holder.layout == list) {
        const auto items = object["items"].items();
        found.pointer =
            concat("/items/",
                   std::ranges::find(items, user, [](const Value& it) { return display(it["name"]); }) - items.begin(),
                   "/key");
      } else {
        found.pointer = holder.layout == string
                            ? "/metadata/annotations/all"
                            : "/data/" + (holder.layout == keys ? user : (holder.layout == objects ? "key" : "all"));
      }
      found.value = display(*find_pointer(object, found.pointer));
      if (found.pointer.starts_with("/data")) found.value = from_base64(found.value).value();
      if (found.pointer.ends_with("/all"))
        found.value = found.value.substr(found.value.find(concat(';', user, '=')) + user.size() + 2, 12);
      all[concat(holder.name, ' ', user)] = std::move(found);
    }
  }
  return all;
}

class RandomEdits {
 public:
  ReleaseFixture release;
  std::vector<Holder> holders;
  std::vector<std::string> users{"ann"};

  explicit RandomEdits(Dice& dice) : dice_(dice) {
    release.files["templates/_draw.tpl"] = "{{ define `draw` }}{{ randAlpha 12 }}{{ end }}";
    for (int i = 0; i < 3; ++i) add_holder();
  }

  void edit() {
    for (std::size_t edits = 1 + dice_.below(3); edits > 0; --edits) edit_once();
    std::erase_if(release.files, [](const auto& file) { return file.first.ends_with(".yaml"); });
    for (const Holder& holder : holders) release.files[holder.file] += template_of(holder);
    release.set("users", Value::of_list({users.begin(), users.end()}));
  }

 private:
  std::string any_file() { return concat("templates/", dice_.below(3), ".yaml"); }
  std::string any_draw() { return std::string(dice_.pick({"(randAlpha 12)", "(include `draw` .)"})); }

  void add_holder() {
    const auto layout = static_cast<Holder::Layout>(dice_.below(5));
    const Holder holder{
        concat('s', ++made_), layout,     dice_.one_in(2), layout <= Holder::Layout::objects && dice_.one_in(3),
        any_file(),           any_draw(), everyone_};
    holders.insert(holders.begin() + static_cast<std::ptrdiff_t>(dice_.below(holders.size() + 1)), holder);
  }

  void edit_once() {
    Holder& holder = holders[dice_.below(holders.size())];
    const std::string user = dice_.pick(everyone_);
    switch (dice_.below(8)) {
      case 0: add_holder(); break;
      case 1: holder.file = any_file(); break;
      case 2: holder.draw = any_draw(); break;
      case 3: std::swap(holder, holders.front()); break;
      case 4: std::ranges::reverse(users); break;
      case 5:
        if (std::ranges::count(users, user) == 0) users.front() = user;
        break;
      default:
        if (std::ranges::count(users, user) == 0) {
          users.insert(users.begin(), user);
        } else if (users.size() > 1) {
          std::erase(users, user);
        }
    }
  }

  Dice& dice_;
  int made_ = 0;
  const std::vector<std::string> everyone_{"ann", "ben", "cat", "dan"};
};

std::multiset<Fate> fates_at(const plan::Plan& plan, const Found& place) {
  std::multiset<Fate> fates;
  for (const plan::Generated& generated : plan.generated) {
    const auto is_here = [&](const plan::ShownLanding& it) {
      return it.name == place.object && it.pointer == place.pointer;
    };
    if (std::ranges::any_of(generated.landings, is_here)) fates.insert(generated.fate);
  }
  return fates;
}

TEST(RandomEdits, AValueStaysInItsPlaceOrThePlanSaysSo) {
  Dice dice;
  std::map<std::string_view, int> seen;
  for (int round = 0; round < 25 && !HasFailure(); ++round) {
    RandomEdits chart(dice);
    std::map<std::string, Found> before;
    std::map<std::string, std::string> owners;  // of every value that there has been
    for (int revision = 0; revision < 6 && !HasFailure(); ++revision) {
      chart.edit();
      SCOPED_TRACE(concat("round ", round, ", revision ", revision, ", users ", join(chart.users, " ")));
      const plan::Plan plan = chart.release.planned();
      SCOPED_TRACE(outline(plan) + ": " + fates_of(plan));
      EXPECT_EQ(fates_of(chart.release.apply(plan).plan), fates_of(plan));
      const std::map<std::string, Found> after = values_in(chart.release.cluster, chart.holders, chart.users);

      for (const Holder& holder : chart.holders) {
        // Nothing tells the values in such a field apart, so the field is their place, and their order the rest.
        const bool is_opaque = holder.layout == Holder::Layout::encoded_string && !holder.loops;
        for (const std::string& user : chart.users) {
          const std::string place = concat(holder.name, ' ', user);
          SCOPED_TRACE(place + " in" + template_of(holder));
          const Found& now = after.at(place);
          const std::multiset<Fate> fates = fates_at(plan, now);
          EXPECT_EQ(std::ranges::count(after, now.value, [](const auto& it) { return it.second.value; }), 1);
          const std::string& owner = is_opaque ? holder.name : place;
          const auto [first_owner, is_new] = owners.emplace(now.value, owner);
          // Where the owners are spelled out, one that has a string to itself is the string's owner.
          const bool may_inherit = !holder.loops && holder.layout == Holder::Layout::string &&
                                   chart.users.size() == 1 && first_owner->second.starts_with(holder.name + ' ');
          if (may_inherit) first_owner->second = owner;
          EXPECT_EQ(first_owner->second, owner);

          if (!is_new) {
            EXPECT_TRUE(fates.contains(Fate::keep) || (fates.empty() && (holder.reads_back || !plan.release.rendered)));
          } else if (before.contains(place)) {
            EXPECT_TRUE(is_opaque && fates.contains(Fate::regenerate));
          } else {
            EXPECT_TRUE(fates.contains(Fate::create) || fates.contains(Fate::regenerate));
          }
          ++seen[is_new ? (before.contains(place) ? "lost" : "new") : "kept"];
        }
      }
      before = after;
    }
  }
  EXPECT_GT(seen["new"], 100);
  EXPECT_GT(seen["kept"], 10 * seen["lost"]);
  EXPECT_GT(seen["lost"], 0);
}

}  // namespace
}  // namespace chartplan::testing
