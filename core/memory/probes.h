// A probe is a made-up value that can be recognised. A chart that is rendered with probes for its draws shows what it
// does with each: in which string it puts it, between which words, and under how many layers of base64. Laid over the
// deployed text, that shows what stands there in its place.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/manifest/object.h"
#include "core/memory/landing.h"
#include "core/render/draws.h"

namespace chartplan::memory {

struct Probe {
  Value value;
  std::vector<std::string> names;  // of its subject
};
using Probes = ByPosition<Probe>;

// Explores the chart with these draws.
using Explore = std::function<manifest::Objects(render::Draws)>;

struct Probed {
  manifest::Objects objects;
  Probes probes;
};

// With a probe for each draw that `known` does not replay. Nothing if the chart reads what it draws, and so fails on
// one.
std::optional<Probed> explore_with_probes(render::Draws known, const Explore& explore);

// The strings of a probe or of a generated value that a chart can write: the value, or a certificate and its key.
std::vector<std::string> texts_of(const Value& drawn);

// Whether one of them is in `text`, in any case and under any base64. One that is too short to tell is in none.
bool is_written_in(const Value& drawn, std::string_view text);

// Where each probe starts, in two texts that differ in nothing else.
using Layout = std::map<std::string, std::size_t, std::less<>>;
using Layouts = std::map<std::string, std::optional<Layout>>;  // by both texts

struct Search {
  std::string_view probe;               // one of its strings
  std::span<const std::string> others;  // every probe's string in the same field, this one too
  std::span<const std::string> names;   // of its subject
  Layouts& layouts;                     // that the searches in the same field have found
};

// What `deployed` has where `probed` has the probe. Unset if the text around it leaves any doubt.
std::optional<std::string> capture(const Search& search, std::string_view probed, std::string_view deployed);

}  // namespace chartplan::memory
