// Strings with holes and secrets in them.
//
// A string that holds a secret is kept twice: as it really is, and as it may be shown, with a mask for each secret.
// Operations work on both, and the shown text is never computed from the real one, so it cannot give a secret away.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/value/hole.h"
#include "core/value/value.h"

namespace chartplan {

// Known bytes with gaps between them.
struct Text {
  struct Gap {
    std::size_t at;
    Ref<const Hole> hole;  // null for a mask, which has no other form

    bool is_mask() const { return !hole; }
    bool operator==(const Gap& other) const;
  };

  std::string bytes;
  std::vector<Gap> gaps;

  bool operator==(const Text&) const = default;

  bool empty() const { return bytes.empty() && gaps.empty(); }
  bool has_mask() const { return std::ranges::any_of(gaps, &Gap::is_mask); }
  bool has_hole() const { return !std::ranges::all_of(gaps, &Gap::is_mask); }
  // Whether the known bytes are exact. Around a hole that a serializer wrote, quotes and spacing are only a guess.
  bool has_sure_bytes() const;

  void append(const Text& other);
  void append_mask() { append_gap(nullptr); }
  void append_gap(Ref<const Hole> hole) { gaps.push_back({bytes.size(), std::move(hole)}); }

  // The known bytes before the first gap, and after the last.
  std::string_view head() const { return std::string_view(bytes).substr(0, gaps.empty() ? bytes.size() : gaps[0].at); }
  std::string_view tail() const { return std::string_view(bytes).substr(gaps.empty() ? 0 : gaps.back().at); }
};

class Marked final : public Shared {
 public:
  Marked(Text real_text, std::optional<Text> shown_text);
  Marked(const Marked&) = delete;

  const Text& reveal() const { return real_; }                 // its gaps are holes
  const std::optional<Text>& shown() const { return shown_; }  // set if there is a secret; its gaps are holes and masks

 private:
  Text real_;
  std::optional<Text> shown_;
};

// The two texts of a string of any kind: plain, sensitive, marked or unknown.
Text reveal_text(const Value& string);
Text shown_text(const Value& string);

// Changes each run of known bytes by itself.
template <typename Change>
Text map_pieces(const Text& text, Change change) {
  Text changed;
  std::size_t done = 0;
  for (const auto& gap : text.gaps) {
    changed.bytes += change(std::string_view(text.bytes).substr(done, gap.at - done));
    changed.append_gap(gap.hole);
    done = gap.at;
  }
  changed.bytes += change(std::string_view(text.bytes).substr(done));
  return changed;
}

// The simplest Value with these texts.
Value make_string(Text real, std::optional<Text> shown = std::nullopt);

// Joins strings of any kind. While all are plain, it is a std::string and nothing more.
class StringBuilder {
 public:
  void append(std::string_view bytes) {
    real_.bytes += bytes;
    if (shown_) shown_->bytes += bytes;
  }
  void append_string(const Value& string);

  std::size_t size() const { return real_.bytes.size() + real_.gaps.size() * sizeof(Hole); }
  Value finish() { return make_string(std::move(real_), std::move(shown_)); }

 private:
  Text real_;
  std::optional<Text> shown_;
};

}  // namespace chartplan
