#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <iterator>

#include "core/base/budget.h"
#include "core/value/short_string.h"
#include "core/value/value.h"

namespace chartplan {
namespace {

constexpr std::size_t longest_run = 128;
constexpr std::size_t longest_linear_search = 16;

// A Value holds no pointer to itself, so entries can move as bytes, which is many times faster than assigning each.
void move_last_to(std::span<Value::Entry> entries, std::size_t index) {
  const std::span<std::byte> bytes = std::as_writable_bytes(entries.subspan(index));
  std::array<std::byte, sizeof(Value::Entry)> last{};
  std::ranges::copy(bytes.last(last.size()), last.begin());
  std::memmove(bytes.data() + last.size(), bytes.data(), bytes.size() - last.size());
  std::ranges::copy(last, bytes.begin());
}

}  // namespace

// A key in the form that is quickest to compare with those of entries.
class SortedEntries::Key {
 public:
  explicit Key(std::string_view text) : text_(text), short_(is_short() ? ShortString(text) : ShortString()) {}
  explicit Key(const Entry& entry) : text_(entry.key.string()), short_(words_of(entry)) {}

  bool is_of(const Entry& entry) const {
    if (entry.key.is_shared()) return !is_short() && entry.key.string() == text_;
    return words_of(entry) == short_ && is_short();
  }

  bool is_after(const Entry& entry) const {
    if (is_short() && !entry.key.is_shared()) return words_of(entry) < short_;
    const std::string_view other = entry.key.string();
    if (other.empty() || text_.empty() || other[0] == text_[0]) return other < text_;
    return std::char_traits<char>::lt(other[0], text_[0]);
  }

  // Where it is, or would be.
  std::size_t place_in(std::span<const Entry> run) const {
    if (run.size() <= longest_run) return search(run);
    // Large maps are mostly walked in order, so the place that was found last, or the next, is a good guess.
    static constinit thread_local std::size_t last = 0;
    for (const std::size_t guess : {last, last + 1}) {
      if (guess < run.size() && is_of(run[guess])) return last = guess;
    }
    return last = search(run);
  }

 private:
  std::size_t search(std::span<const Entry> run) const {
    const auto place = std::ranges::partition_point(run, [this](const Entry& entry) { return is_after(entry); });
    return static_cast<std::size_t>(place - run.begin());
  }

  bool is_short() const { return text_.size() <= ShortString::most_bytes; }
  static ShortString words_of(const Entry& entry) { return std::bit_cast<ShortString>(entry.key.cell_).with_tag(0); }

  std::string_view text_;
  ShortString short_;
};

SortedEntries::SortedEntries(std::span<Entry> taken) {
  whole_.reserve(taken.size());
  const auto is_out_of_order = [](const Entry& a, const Entry& b) { return !Key(b).is_after(a); };
  if (std::ranges::adjacent_find(taken, is_out_of_order) == taken.end()) {
    for (Entry& entry : taken) whole_.push_back(std::move(entry));
    return;
  }
  if (taken.size() <= longest_linear_search) {
    for (Entry& entry : taken) {
      const Key key(entry);
      const std::size_t place = key.place_in(whole_);
      if (place < whole_.size() && key.is_of(whole_[place])) {
        whole_[place] = std::move(entry);
      } else {
        whole_.push_back(std::move(entry));
        move_last_to(whole_, place);
      }
    }
    return;
  }
  // This moves each entry only once, and seldom looks at one to compare it.
  struct Rank {
    std::uint64_t opening;
    Entry* entry;
  };
  std::vector<Rank> order;
  order.reserve(taken.size());
  for (Entry& entry : taken) order.push_back({ShortString(entry.key.string().substr(0, 8)).opening(), &entry});
  std::ranges::stable_sort(order, [](const Rank& a, const Rank& b) {
    return a.opening != b.opening ? a.opening < b.opening : Key(*b.entry).is_after(*a.entry);
  });
  for (std::size_t at = 0; at < order.size(); ++at) {
    constexpr std::size_t ahead = 16;  // a large map's entries are far apart, and seldom in the cache
    __builtin_prefetch(order[std::min(at + ahead, order.size() - 1)].entry);
    Entry& entry = *order[at].entry;
    if (!whole_.empty() && Key(entry).is_of(whole_.back())) whole_.pop_back();
    whole_.push_back(std::move(entry));
  }
}

SortedEntries::SortedEntries(const SortedEntries& other) : whole_(other.whole_) {
  if (other.cut_) whole_.assign(other.begin(), Iterator());
}

const Value::Entry& SortedEntries::at(std::size_t index) const {
  if (!cut_) return whole_[index];
  const Run* run = cut_->runs.data();
  for (; index >= run->size(); ++run) index -= run->size();
  return (*run)[index];
}

std::size_t SortedEntries::index_of(std::string_view key) const {
  const Key sought(key);
  const Run& run = run_for(sought);
  std::size_t index = sought.place_in(run);
  if (index == run.size() || !sought.is_of(run[index])) return size();
  for (const Run* earlier = cut_ ? cut_->runs.data() : &run; earlier != &run; ++earlier) index += earlier->size();
  return index;
}

const SortedEntries::Run& SortedEntries::run_for(const Key& key) const {
  if (!cut_) return whole_;
  const auto ends_before = [&](const Run& run) { return key.is_after(run.back()); };
  return *std::partition_point(cut_->runs.begin(), cut_->runs.end() - 2, ends_before);
}

SortedEntries::Run& SortedEntries::run_for(const Key& key) {
  return const_cast<Run&>(std::as_const(*this).run_for(key));
}

const Value* SortedEntries::find(std::string_view key) const {
  const Key sought(key);
  std::span<const Entry> run = run_for(sought);
  if (run.size() > longest_linear_search) {
    run = run.subspan(sought.place_in(run));
    run = run.first(std::min<std::size_t>(run.size(), 1));
  }
  for (const Entry& entry : run) {
    if (sought.is_of(entry)) return &entry.value;
  }
  return nullptr;
}

void SortedEntries::set(std::string_view key, Value value) {
  Run& run = run_for(Key(key));
  const std::size_t place = Key(key).place_in(run);
  if (place < run.size() && Key(key).is_of(run[place])) {
    run[place].value = std::move(value);
    return;
  }
  check_collection_size(size() + 1);
  spend_steps(1 + (std::min(run.size() - place, longest_run) / 16));
  run.push_back({Value(key), std::move(value)});
  move_last_to(run, place);
  if (!cut_) {
    if (run.size() - place > longest_run) cut_into_runs();
    return;
  }
  ++cut_->size;
  if (run.size() <= longest_run) return;
  const auto middle = run.begin() + (longest_run / 2);
  Run second_half(std::make_move_iterator(middle), std::make_move_iterator(run.end()));
  run.erase(middle, run.end());
  cut_->runs.insert(cut_->runs.begin() + (&run - cut_->runs.data()) + 1, std::move(second_half));
}

void SortedEntries::erase(std::string_view key) {
  Run& run = run_for(Key(key));
  const std::size_t place = Key(key).place_in(run);
  if (place == run.size() || !Key(key).is_of(run[place])) return;
  spend_steps(std::min(run.size() - place, longest_run) / 4);
  run.erase(run.begin() + static_cast<std::ptrdiff_t>(place));
  if (!cut_) {
    if (run.size() - place > longest_run) cut_into_runs();
  } else if (--cut_->size == 0) {
    clear();
  } else if (run.empty()) {
    cut_->runs.erase(cut_->runs.begin() + (&run - cut_->runs.data()));
  }
}

void SortedEntries::clear() {
  whole_.clear();
  cut_.reset();
}

void SortedEntries::cut_into_runs() {
  auto cut = std::make_unique<Cut>(Cut{.size = whole_.size()});
  for (std::span<const Entry> rest = whole_; !rest.empty(); rest = rest.subspan(cut->runs.back().size())) {
    const std::span<const Entry> run = rest.first(std::min(rest.size(), longest_run / 2));
    cut->runs.emplace_back(run.begin(), run.end());
  }
  cut->runs.emplace_back();
  cut_ = std::move(cut);
  whole_ = Run();
}

}  // namespace chartplan
