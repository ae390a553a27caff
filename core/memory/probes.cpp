#include "core/memory/probes.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/digest.h"
#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/strings.h"

namespace chartplan::memory {
namespace {

constexpr std::string_view lower_case = "abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view pem_opening = "-----BEGIN ";
constexpr std::string_view hash_opening = "$2a$10$";
constexpr std::size_t shortest_stub = 6;  // of a probe that the chart has cut short
constexpr std::size_t shortest_base64 = 4;
constexpr std::size_t longest_context = 200;
constexpr int deepest_encoding = 3;

std::string made_up(std::string_view seed, std::string_view alphabet, std::size_t size) {
  check_string_size(size);
  std::string text;
  for (int block = 0; text.size() < size; ++block) {
    const std::string hex = sha256_hex(concat(seed, ' ', block));
    for (std::size_t at = 0; at < hex.size() && text.size() < size; at += 2)
      text += alphabet[static_cast<std::size_t>((hex[at] * 31) + hex[at + 1]) % alphabet.size()];
  }
  return text;
}

std::string made_up_pem(std::string_view seed, std::string_view label) {
  return concat(pem_opening, label, "-----\n", made_up(concat(seed, label), lower_case, 64), "\n-----END ", label,
                "-----\n");
}

struct Span {
  std::size_t at;
  std::size_t size;

  std::size_t end() const { return at + size; }
  std::string_view in(std::string_view text) const { return text.substr(at, size); }
};

bool is_base64(char c) { return is_alnum(c) || c == '+' || c == '/' || c == '='; }

// Each longest run that may be base64. An `=` is in one only at its end.
std::vector<Span> base64_runs(std::string_view text) {
  std::vector<Span> runs;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    while (at < text.size() && is_base64(text[at]) && text[at] != '=') ++at;
    while (at < text.size() && text[at] == '=' && (at - start) % 4 != 0) ++at;
    if (at - start >= shortest_base64 && (at - start) % 4 == 0) runs.push_back({start, at - start});
    if (at == start) ++at;
  }
  return runs;
}

// From BEGIN to the dashes after END.
std::vector<Span> pem_blocks(std::string_view text) {
  std::vector<Span> blocks;
  for (std::size_t at = text.find(pem_opening); at != std::string_view::npos; at = text.find(pem_opening, at + 1)) {
    const std::size_t end = text.find("-----END ", at);
    const std::size_t dashes = end == std::string_view::npos ? end : text.find("-----", end + 5);
    if (dashes != std::string_view::npos) blocks.push_back({at, dashes + 5 - at});
  }
  return blocks;
}

// As it was before it was indented, or quoted in JSON.
std::string plain_pem(std::string_view block) {
  std::string pem;
  const std::string lines = replace_all(block, "\\n", "\n");
  for (const std::string_view line : split(lines, "\n")) append(pem, trim_space(line), '\n');
  return pem;
}

std::optional<Span> find_probe(std::string_view probe, std::string_view text) {
  if (probe.starts_with(pem_opening)) {
    for (const Span& block : pem_blocks(text)) {
      if (plain_pem(block.in(text)) == probe) return block;
    }
    return std::nullopt;
  }
  // The chart may have changed its case, or cut it short.
  const std::string lower = ascii_lower(text);
  const std::string wanted = ascii_lower(probe);
  if (const std::size_t at = lower.find(wanted); at != std::string::npos) return Span{at, wanted.size()};
  const std::size_t at = wanted.size() > shortest_stub && is_alnum(wanted[0])
                             ? lower.find(wanted.substr(0, shortest_stub))
                             : std::string::npos;
  if (at == std::string::npos) return std::nullopt;
  const std::string_view rest = std::string_view(lower).substr(at);
  return Span{at, static_cast<std::size_t>(std::ranges::mismatch(rest, wanted).in1 - rest.begin())};
}

// What has to agree around a span: the word before it, the sign after it, and the name of its subject if that is near.
class Context {
 public:
  Context(const Search& search, std::string_view probed, const Span& span) {
    constexpr std::size_t far = std::string_view::npos;
    const std::string_view lead = probed.substr(0, span.at);
    const std::string_view tail = probed.substr(span.end());
    const auto word = std::find_if(lead.rbegin(), lead.rend(), is_alnum);
    const auto needed = static_cast<std::size_t>(std::find_if_not(word, lead.rend(), is_alnum) - lead.rbegin());
    const std::string_view last_word = lead.substr(lead.size() - needed);
    const bool follows_a_probe = std::ranges::any_of(search.others, [&](std::string_view other) {
      return needed >= shortest_stub && last_word.starts_with(other.substr(0, shortest_stub));
    });
    least_before_ = std::max<std::size_t>(follows_a_probe ? static_cast<std::size_t>(word - lead.rbegin()) : needed, 1);
    // A list may have gained or lost an entry after it.
    needs_after_ = search.names.empty() || (!tail.empty() && is_alnum(tail[0]));
    for (const std::string& name : search.names) {
      const std::size_t behind = lead.rfind(name);
      const std::size_t ahead = tail.find(name);
      const Reach reach{behind == far ? far : lead.size() - behind, ahead == far ? far : ahead + name.size()};
      if (std::min(reach.behind, reach.ahead) <= longest_context) names_.push_back(reach);
    }
  }

  // So many bytes on each side.
  bool is_within(std::size_t before, std::size_t after) const {
    return before >= least_before_ && (after > 0 || !needs_after_) &&
           std::ranges::all_of(names_, [&](Reach name) { return before >= name.behind || after >= name.ahead; });
  }

 private:
  struct Reach {
    std::size_t behind;
    std::size_t ahead;
  };

  std::size_t least_before_;
  bool needs_after_;
  std::vector<Reach> names_;
};

// Lays one text over the other, and finds what stands in the place of a span.
class Overlay {
 public:
  Overlay(const Search& search, std::string_view probed, std::string_view deployed)
      : search_(search), probed_(probed), deployed_(deployed) {}

  std::optional<Span> counterpart(const Span& span, const std::vector<Span>& candidates) const {
    std::optional<Span> best;
    std::size_t best_score = 0;
    bool is_tied = false;
    const Context context(search_, probed_, span);
    spend_steps(candidates.size() / 64);
    for (const Span& candidate : candidates) {
      const std::size_t before = agreement(probed_.rend() - distance(span.at), probed_.rend(),
                                           deployed_.rend() - distance(candidate.at), deployed_.rend());
      const std::size_t after = agreement(probed_.begin() + distance(span.end()), probed_.end(),
                                          deployed_.begin() + distance(candidate.end()), deployed_.end());
      if (before + after < best_score || !context.is_within(before, after)) continue;
      is_tied = before + after == best_score;
      best_score = before + after;
      best = candidate;
    }
    return is_tied ? std::nullopt : best;
  }

  // Where the probe is, if the two differ in nothing but the probes.
  std::optional<Span> in_same_layout(const Span& first) const {
    if (probed_.size() != deployed_.size()) return std::nullopt;
    const auto [kept, is_new] = search_.layouts.try_emplace(concat(probed_, deployed_));
    if (is_new) kept->second = layout();
    if (!kept->second) return std::nullopt;
    const auto found = kept->second->find(search_.probe);
    return found != kept->second->end() ? Span{found->second, search_.probe.size()} : first;
  }

 private:
  // A short probe can also stand in a longer one, or by chance in the chart's own text, which is the same in both.
  std::optional<Layout> layout() const {
    std::vector<std::string_view> probes(search_.others.begin(), search_.others.end());
    std::ranges::stable_sort(probes, std::greater(), &std::string_view::size);
    std::string unclaimed = ascii_lower(probed_);
    std::string filled(probed_);
    Layout layout;
    for (const std::string_view probe : probes) {
      const std::string wanted = ascii_lower(probe);
      for (Span it{unclaimed.find(wanted), probe.size()}; it.size > 0 && it.at != std::string::npos;
           it.at = unclaimed.find(wanted, it.end())) {
        if (it.in(probed_) == it.in(deployed_)) continue;
        layout[std::string(probe)] = it.at;
        unclaimed.replace(it.at, it.size, it.size, '\0');
        filled.replace(it.at, it.size, it.in(deployed_));
      }
    }
    return filled == deployed_ ? std::optional(std::move(layout)) : std::nullopt;
  }

  static std::ptrdiff_t distance(std::size_t size) { return static_cast<std::ptrdiff_t>(size); }

  // How many bytes agree. To reach the end of both counts as one more.
  static std::size_t agreement(auto a, const auto& a_end, auto b, const auto& b_end) {
    std::size_t size = 0;
    for (; a != a_end && b != b_end && *a == *b && size < longest_context; ++a, ++b) ++size;
    return size + std::size_t{a == a_end && b == b_end};
  }

  const Search& search_;
  std::string_view probed_;
  std::string_view deployed_;
};

// Of that size, and not a part of a longer word unless the probe is.
std::vector<Span> spans_like(const Span& span, std::string_view probed, std::string_view deployed) {
  const auto is_joined = [](std::string_view text, const Span& it) {
    return std::pair(it.at > 0 && is_alnum(text[it.at - 1]), it.end() < text.size() && is_alnum(text[it.end()]));
  };
  std::vector<Span> spans;
  for (Span it{0, span.size}; it.end() <= deployed.size(); ++it.at) {
    if (is_joined(deployed, it) == is_joined(probed, span)) spans.push_back(it);
  }
  return spans;
}

bool leads_to(std::string_view probe, std::string_view text, int depth) {
  return find_probe(probe, text) ||
         (depth < deepest_encoding &&
          std::ranges::any_of(
              base64_runs(text),
              [&](const Span& run) { return leads_to(probe, from_base64(run.in(text)).value_or(""), depth + 1); }));
}

std::optional<std::string> capture_in_clear(const Search& search, std::string_view probed, std::string_view deployed) {
  const std::optional<Span> span = find_probe(search.probe, probed);
  if (!span) return std::nullopt;
  // A number of its own has as many digits as it likes.
  if (search.probe == probed && std::ranges::all_of(probed, is_digit)) return std::string(deployed);
  const Overlay overlay(search, probed, deployed);
  if (search.probe.starts_with(pem_opening)) {
    const std::optional<Span> found = overlay.counterpart(*span, pem_blocks(deployed));
    return found ? std::optional(plain_pem(found->in(deployed))) : std::nullopt;
  }
  std::optional<Span> found = overlay.in_same_layout(*span);
  const bool is_ambiguous =
      search.probe.size() < shortest_stub && find_probe(search.probe, probed.substr(span->at + 1));
  if (!found && !is_ambiguous) found = overlay.counterpart(*span, spans_like(*span, probed, deployed));
  return found ? std::optional(std::string(found->in(deployed))) : std::nullopt;
}

// Encoded text comes first, since a short probe may stand in base64 by chance.
std::optional<std::string> capture_at(const Search& search, std::string_view probed, std::string_view deployed,
                                      int depth) {
  spend_steps((probed.size() + deployed.size()) / 64);
  for (const Span& run : depth < deepest_encoding ? base64_runs(probed) : std::vector<Span>()) {
    const std::string inner = from_base64(run.in(probed)).value_or("");
    if (!leads_to(search.probe, inner, depth + 1)) continue;
    const auto found = Overlay(search, probed, deployed).counterpart(run, base64_runs(deployed));
    if (!found || found->in(deployed) == run.in(probed)) continue;
    if (auto captured = capture_at(search, inner, from_base64(found->in(deployed)).value_or(""), depth + 1))
      return captured;
  }
  return capture_in_clear(search, probed, deployed);
}

// It looks like what the function gives, and differs for each `number`. Nil for the clock.
Value make_probe(const render::DrawId& id, const render::DrawCall& call, std::size_t number) {
  const std::string seed = concat(number);
  const std::string_view function = id.function;
  const std::span<const Value> arguments = call.arguments.items();
  const auto size = static_cast<std::size_t>(
      !arguments.empty() && arguments[0].is_int() ? std::max<std::int64_t>(arguments[0].integer(), 0) : 0);
  const auto hex = [&](std::size_t digits) { return made_up(concat(seed, ' ', digits), "0123456789abcdef", digits); };
  const auto hash = [&] { return concat(hash_opening, made_up(seed, lower_case, 53)); };
  // Even two of one letter differ.
  const auto word = [&](std::string_view alphabet) {
    return size == 0 ? "" : alphabet[number % alphabet.size()] + made_up(seed, alphabet, size - 1);
  };

  if (function == "randNumeric") return word("123456789");
  if (function == "randBytes") return to_base64(made_up(seed, lower_case, size));
  if (function == "randInt") return arguments[1].is_int() ? concat(arguments[1].integer() - 1) : "0";
  if (function.starts_with("rand")) return word(lower_case);
  if (function == "uuidv4") return concat(hex(8), '-', hex(4), "-4", hex(3), "-a", hex(5).substr(2), '-', hex(12));
  if (function == "shuffle") return made_up(seed, lower_case, arguments[0].string_or().size());
  if (function == "bcrypt") return hash();
  if (function == "htpasswd") return concat(arguments[0].string_or(), ':', hash());
  if (function == "encryptAES")
    return to_base64(made_up(seed, lower_case, ((arguments[1].string_or().size() / 16) + 2) * 16));
  if (function == "genPrivateKey") return made_up_pem(seed, "PRIVATE KEY");
  if (!function.starts_with("gen")) return {};
  const Value key = function.ends_with("WithKey") ? arguments.back() : made_up_pem(seed, "PRIVATE KEY");
  return Value::of_map({{"Cert", made_up_pem(seed, "CERTIFICATE")}, {"Key", key}});
}

}  // namespace

std::optional<Probed> explore_with_probes(render::Draws known, const Explore& explore) {
  Probes probes;
  std::size_t made = 0;
  known.stand_in = [&](const render::DrawId& id, const render::DrawCall& call) {
    Value probe = make_probe(id, call, made++);
    if (!probe.is_nil()) probes.add(id.position(), {probe, call.names});
    return probe;
  };
  try {
    manifest::Objects objects = explore(std::move(known));
    return Probed{std::move(objects), std::move(probes)};
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    return std::nullopt;
  }
}

std::vector<std::string> texts_of(const Value& drawn) {
  if (drawn.is_map()) return {std::string(drawn["Cert"].string_or()), std::string(drawn["Key"].string_or())};
  // Charts call `htpasswd` for the hash alone, and drop the user.
  const std::string_view text = drawn.string_or();
  return {std::string(contains(text, hash_opening) ? text.substr(text.find(hash_opening)) : text)};
}

bool is_written_in(const Value& drawn, std::string_view text) {
  return std::ranges::any_of(texts_of(drawn), [&](const std::string& part) {
    return part.size() >= shortest_stub && leads_to(part, text, 0);
  });
}

std::optional<std::string> capture(const Search& search, std::string_view probed, std::string_view deployed) {
  if (search.probe.empty()) return std::nullopt;
  return capture_at(search, probed, deployed, 0);
}

}  // namespace chartplan::memory
