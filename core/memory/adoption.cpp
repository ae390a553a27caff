#include "core/memory/adoption.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "core/base/budget.h"
#include "core/base/flat_map.h"
#include "core/base/strings.h"
#include "core/functions/drawn.h"
#include "core/manifest/content.h"
#include "core/value/text.h"

namespace chartplan::memory {
namespace {

using render::DrawId;

// Without the holes of inputs that are not known yet.
std::string known_text(const Value& field) {
  return field.kind() == Kind::marked ? reveal_text(field).bytes : manifest::reveal_scalar(field).value_or("");
}

void add_strings(const Value& value, FlatSet<std::string>& strings) {
  const Nesting nesting;
  if (const auto text = manifest::reveal_scalar(value)) strings.add(*text);
  for (const Value& item : value.items()) add_strings(item, strings);
  if (!value.is_map()) return;
  for (const Value::Entry& entry : value.map()) add_strings(entry.value, strings);
}

struct Sought {
  const Call* call;
  const Probe* probe;
  std::vector<std::string> texts;
};

class Finder {
 public:
  Finder(std::span<const Sought> all, const Fields& probed, const Fields& deployed, const Value& given)
      : probed_(probed), deployed_(deployed) {
    add_strings(reveal(given), given_);
    for (const Sought& sought : all) {
      for (const Landing& landing : sought.call->landings)
        std::ranges::copy(sought.texts, std::back_inserter(neighbours_[landing.place].probes));
    }
  }

  // Empty if it is not found.
  std::string find(const Call& call, const Probe& probe, std::string_view text) {
    for (const Landing& landing : call.landings) {
      Neighbours& neighbours = neighbours_[landing.place];
      const Search search{text, neighbours.probes, probe.names, neighbours.layouts};
      const std::span<const Value> ours = probed_.at(landing.place);
      const std::span<const Value> theirs = deployed_.at(landing.place);
      // Nothing names the items of this list, so only their order tells them apart.
      if (ours.size() != theirs.size()) continue;
      for (std::size_t i = 0; i < ours.size(); ++i) {
        const std::optional<std::string> found = capture(search, known_text(ours[i]), known_text(theirs[i]));
        if (!found || (text.size() > 4 && given_.contains(*found))) continue;
        // No two draws get one value. A key that a certificate was given is one draw.
        if (text.size() < 8 || owners_.add(*found, std::string(text)) == text) return *found;
      }
    }
    return "";
  }

 private:
  struct Neighbours {
    std::vector<std::string> probes;
    Layouts layouts;
  };

  const Fields& probed_;
  const Fields& deployed_;
  FlatSet<std::string> given_;
  ByPlace<Neighbours> neighbours_;
  FlatMap<std::string, std::string> owners_;  // the probe for which each text was found
};

}  // namespace

Adoption::Adoption(std::span<const Call* const> calls, const Fields& deployed, const Value& given, render::Draws known,
                   const Explore& explore) {
  const std::optional<Probed> rendering = explore_with_probes(std::move(known), explore);
  if (!rendering) return;
  std::vector<Sought> all;
  for (const Call* call : calls) {
    if (const Probe* probe = rendering->probes.find(call->id.position()))
      all.push_back({call, probe, texts_of(probe->value)});
  }
  const Fields probed(rendering->objects);
  Finder finder(all, probed, deployed, given);

  std::vector<const Call*> not_found;
  std::set<Place> made_of_others;
  for (const Sought& sought : all) {
    const Call& call = *sought.call;
    std::vector<std::string> parts;
    for (const std::string& text : sought.texts) parts.push_back(finder.find(call, *sought.probe, text));
    if (std::ranges::all_of(parts, &std::string::empty)) {
      not_found.push_back(&call);
      continue;
    }
    found_[call.id.position()] =
        parts.size() == 1 ? Value(parts[0]) : Value::of_map({{"Cert", parts[0]}, {"Key", parts[1]}});
    if (!call.id.arguments.empty()) continue;
    for (const Landing& landing : call.landings) made_of_others.insert(landing.place);
  }
  // It may only have gone into another, as an authority does into a certificate, or a password into a hash.
  for (const Call* call : not_found) {
    if (std::ranges::any_of(call->landings, [&](const Landing& it) { return made_of_others.contains(it.place); }))
      found_[call->id.position()] = Value::of_map();
  }
}

std::optional<Value> Adoption::value_for(const DrawId& id, const render::DrawCall& call) const {
  const Value* found = found_.find(id.position());
  if (found == nullptr) return std::nullopt;
  Value value = *found;
  if (id.function == "htpasswd" && value.is_string())
    value = concat(call.arguments.items()[0].string_or(), ':', value.string());
  const bool is_lost = value.is_map() && value.map().empty();
  return is_lost || functions::could_have_drawn(id.function, call.arguments.items(), value) ? std::optional(value)
                                                                                            : std::nullopt;
}

}  // namespace chartplan::memory
