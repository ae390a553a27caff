// One type for everything that a template can see, with Go's dynamic types, because templates can tell them apart.
//
// A Value is a two-word handle. Copying one shares what it refers to: strings, lists and objects never change, and maps
// are mutable and shared, as in Go. Besides the plain kinds, a Value can be unknown, or a string with unknown or
// sensitive pieces, and any Value can be sensitive as a whole. marks.h works with those.
//
// The accessors are for public values. Reading a sensitive one takes revealed(), and a build with assertions aborts
// where that is missing.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/value/shared.h"

namespace chartplan {

class List;
class Map;
class GoObject;  // go_type.h
struct GoType;
class Hole;    // hole.h
class Marked;  // text.h

enum class Kind : std::uint8_t {
  nil,
  boolean,
  integer,
  floating,
  string,
  bytes,  // []uint8
  list,
  map,
  object,   // a struct, or a pointer to one
  unknown,  // a hole
  marked,   // a string in which some pieces are holes or secrets
};

enum class IntType : std::uint8_t { int_, int64, uint8, uint32, uint64 };

class Value {
 public:
  static constexpr std::size_t longest_inner_string = 14;  // a longer one is allocated

  Value() = default;  // nil
  template <std::same_as<bool> Bool>
  Value(Bool boolean) : Value(Kind::boolean, std::int64_t{boolean}) {}
  Value(std::string_view string) : Value(Kind::string, string) {}
  Value(const std::string& string) : Value(Kind::string, string) {}
  Value(const char* string) : Value(Kind::string, string) {}
  Value(const Ref<List>& list);
  Value(const Ref<Map>& map);
  explicit Value(const Ref<const GoObject>& object);
  explicit Value(const Ref<const Hole>& hole);
  explicit Value(const Ref<const Marked>& marked);

  static Value of_int(std::int64_t number, IntType type = IntType::int_);
  static Value of_int64(std::int64_t number) { return of_int(number, IntType::int64); }
  static Value of_float(double number);
  static Value of_bytes(std::string_view bytes) { return {Kind::bytes, bytes}; }
  // With no type, these are []interface{} and map[string]interface{}. Of equal keys, the last wins.
  static Value of_list(std::vector<Value> items = {}, const GoType* type = nullptr);
  struct Entry;
  static Value of_map(std::vector<Entry> entries, const GoType* type = nullptr);
  static Value of_map();
  // For readers, whose members wait on a stack: these move them out of it. See Map::is_sealed().
  static Value take_list(std::span<Value> items, bool is_sealed = false);
  static Value take_map(std::span<Entry> entries, bool is_sealed = false);
  // Bytes that `fill` writes in place.
  static Value of_bytes(std::size_t size, const std::function<void(char*)>& fill);
  // The nil that a map or list holds. Go treats it more strictly than no value at all, which only the executor minds.
  static Value of_held_nil() {
    Value nil;
    nil.cell_.detail = 1;
    return nil;
  }

  Value(const Value& other) noexcept : cell_(other.cell_) {
    if (is_shared()) load<Shared*>()->retain();
  }
  Value(Value&& other) noexcept : cell_(std::exchange(other.cell_, {})) {}
  Value& operator=(Value other) noexcept {
    std::swap(cell_, other.cell_);
    return *this;
  }
  ~Value() {
    if (is_shared()) load<Shared*>()->release();
  }

  Kind kind() const { return static_cast<Kind>(cell_.tag & kind_bits); }
  bool is_nil() const { return kind() == Kind::nil; }
  bool is_held_nil() const { return is_nil() && cell_.detail != 0; }
  bool is_bool() const { return kind() == Kind::boolean; }
  bool is_int() const { return kind() == Kind::integer; }
  bool is_float() const { return kind() == Kind::floating; }
  bool is_number() const { return is_int() || is_float(); }
  bool is_string() const { return kind() == Kind::string; }
  bool is_list() const { return kind() == Kind::list; }
  bool is_map() const { return kind() == Kind::map; }
  bool is_object() const { return kind() == Kind::object; }
  bool is_unknown() const { return kind() == Kind::unknown; }

  // Each requires its kind. A view of a string lives only as long as this very handle, since short ones are inside it.
  bool boolean() const;
  std::int64_t integer() const;
  IntType int_type() const { return static_cast<IntType>(cell_.detail); }
  double floating() const;
  double number() const;
  std::string_view string() const;  // of bytes too
  const List& list() const;
  Map& map() const;
  const GoObject& object() const;
  const Marked& marked() const;
  const Hole& hole() const;  // it has no content yet, so this one is for sensitive values too

  // Whether this value as a whole is a secret, with all that it holds.
  bool is_sensitive() const { return (cell_.tag & sensitive_bit) != 0; }
  Value with_sensitive() const { return sensitive_if(true); }
  Value sensitive_if(bool condition) const;  // it never takes the mark away

  // The same accessors, for a value that may be sensitive. What they give has no mark, nor have the children of a list
  // or map, so the caller answers for where it goes.
  class Revealed;
  Revealed revealed() const;

  // The same map under another Go type, as a conversion gives; null for its own. A map has at most one such other type,
  // which this writes to it.
  Value viewed_as(const GoType* type) const;
  const GoType* view() const;  // that type, if this is such a handle

  // Known and public, though a list or map may still hold values that are not.
  bool is_plain() const { return (cell_.tag & (kind_bits | sensitive_bit)) < static_cast<unsigned>(Kind::unknown); }

  // For reading documents: the entry of a map, or nil if there is none or this is not a map.
  const Value& operator[](std::string_view key) const;
  std::string_view string_or(std::string_view fallback = {}) const;
  std::span<const Value> items() const;  // none unless this is a list

  // Whether it is known, without a look inside, to hold no mark.
  bool is_surely_unmarked() const;

  // Values with the same bits are identical. Identical values may still differ in their bits.
  bool has_bits_of(const Value& other) const { return std::memcmp(&cell_, &other.cell_, sizeof cell_) == 0; }

  // A string and its bytes are one allocation, so this copies nothing.
  Value bytes_as_string() const;

  // As operator[], but for a sensitive map too, whose mark the entry then has.
  Value child(std::string_view key) const;

 private:
  friend class SortedEntries;

  static constexpr std::uint8_t kind_bits = 0x0F;
  static constexpr std::uint8_t shared_bit = 0x40;
  static constexpr std::uint8_t sensitive_bit = 0x80;

  // A string too long for the cell. Its bytes follow it in the same allocation.
  struct LongString final : Shared {
    explicit LongString(std::size_t bytes) : size(bytes) {}
    static LongString* make(std::size_t bytes);
    void destroy() const noexcept override;
    std::size_t size;
  };

  struct alignas(8) Cell {
    std::array<char, longest_inner_string> payload{};  // a number, a pointer, or the bytes of a short string
    std::uint8_t detail = 0;                           // a short string's size, an IntType, or whether a map is viewed
    std::uint8_t tag = 0;
  };

  Value(Kind kind, std::int64_t bits) {
    std::memcpy(cell_.payload.data(), &bits, sizeof bits);
    cell_.tag = static_cast<std::uint8_t>(kind);
  }
  Value(Kind kind, std::string_view bytes);
  void share(Kind kind, const Shared* object);
  void hold(Kind kind, const Shared* object);

  Revealed public_content() const;
  void refuse_reading() const;

  bool is_shared() const { return (cell_.tag & shared_bit) != 0; }
  template <typename Word>
  Word load() const {
    Word word;
    std::memcpy(&word, cell_.payload.data(), sizeof(std::int64_t));  // NOLINT(*-pointer-conversion): on purpose
    return word;
  }

  Cell cell_;
};

// It refers to the handle, and lasts no longer.
class Value::Revealed {
 public:
  bool boolean() const { return integer() != 0; }
  std::int64_t integer() const { return value_->load<std::int64_t>(); }
  double floating() const { return value_->load<double>(); }
  double number() const { return value_->is_int() ? static_cast<double>(integer()) : floating(); }
  std::string_view string() const;
  const List& list() const;
  Map& map() const;
  const GoObject& object() const;
  const Marked& marked() const;

  const Value& operator[](std::string_view key) const;
  std::string_view string_or(std::string_view fallback = {}) const { return value_->is_string() ? string() : fallback; }
  std::span<const Value> items() const;

  // A handle without the mark. Unlike reveal() in marks.h, it copies no map, and leaves the marks inside.
  Value value() const;

 private:
  friend class Value;
  explicit Revealed(const Value* value) : value_(value) {}

  const Value* value_;
};

struct Value::Entry {
  Value key;  // a plain string
  Value value;
};

class List final : public Shared {
 public:
  // A nil slice differs from an empty one only in how it is serialized.
  explicit List(std::vector<Value> items, const GoType* type = nullptr, bool is_nil = false);
  List(const List&) = delete;

  const GoType* type() const { return type_; }
  bool is_nil() const { return is_nil_; }

  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  const Value& operator[](std::size_t index) const { return items_[index]; }
  const Value* begin() const { return items_.data(); }
  const Value* end() const { return items_.data() + items_.size(); }

 private:
  friend class Value;

  List(std::span<Value> items, const GoType* type, bool is_nil);

  bool is_nil_;
  bool is_sealed_ = false;
  const GoType* type_;
  arena::Vector<Value> items_;
};

// The entries of a map. They are one array, until an insertion would move too many: that cuts them into short runs.
class SortedEntries {
  using Entry = Value::Entry;
  using Run = arena::Vector<Entry>;

 public:
  class Iterator {
   public:
    using value_type = Entry;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;

    Iterator() = default;
    const Entry& operator*() const { return *at_; }
    const Entry* operator->() const { return at_; }
    Iterator& operator++() {
      if (++at_ == run_end_) *this = later_ != nullptr ? Iterator(*later_, later_ + 1) : Iterator();
      return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, std::next(*this)); }
    bool operator==(const Iterator& other) const { return at_ == other.at_; }

   private:
    friend class SortedEntries;
    Iterator(const Run& run, const Run* later)
        : at_(run.empty() ? nullptr : run.data()), run_end_(run.data() + run.size()), later_(later) {}

    const Entry* at_ = nullptr;
    const Entry* run_end_ = nullptr;
    const Run* later_ = nullptr;
  };

  explicit SortedEntries(std::span<Entry> taken);  // in any order. Of equal keys, the last wins.
  SortedEntries(const SortedEntries& other);
  SortedEntries& operator=(const SortedEntries&) = delete;

  std::size_t size() const { return cut_ ? cut_->size : whole_.size(); }
  Iterator begin() const { return cut_ ? Iterator(cut_->runs.front(), &cut_->runs[1]) : Iterator(whole_, nullptr); }
  const Entry& at(std::size_t index) const;
  std::size_t index_of(std::string_view key) const;

  const Value* find(std::string_view key) const;
  void set(std::string_view key, Value value);
  void erase(std::string_view key);
  void clear();

 private:
  class Key;

  struct Cut {
    std::vector<Run> runs;  // the last is empty, and no other is
    std::size_t size;
  };

  const Run& run_for(const Key& key) const;
  Run& run_for(const Key& key);
  void cut_into_runs();

  Run whole_;  // empty once it is cut
  std::unique_ptr<Cut> cut_;
};

// String keys in byte order, which is the order in which templates range over a map and print it.
class Map final : public Shared {
 public:
  using Entry = Value::Entry;

  explicit Map(std::vector<Entry> entries = {}, const GoType* type = nullptr, bool is_nil = false);
  Map(const Map& other);  // shallow, and not sealed

  // A map with other entries that is like this one in all else: its type, and its unlisted and secret keys.
  Ref<Map> with_entries(std::vector<Entry> entries) const;

  const GoType* type() const { return type_; }
  bool is_nil() const { return is_nil_; }

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return size() == 0; }
  SortedEntries::Iterator begin() const { return entries_.begin(); }
  static SortedEntries::Iterator end() { return {}; }
  const Entry& at(std::size_t index) const { return entries_.at(index); }
  std::size_t index_of(std::string_view key) const { return entries_.index_of(key); }  // size() if it has none such

  // A sealed map holds no mark at any depth, and neither it nor any map inside can be written to. Parsed manifests are
  // sealed, so they can be shared, and a search for marks ends at once.
  bool is_sealed() const { return is_sealed_; }

  // Pointers into the map last until its next change.
  const Value* find(std::string_view key) const { return entries_.find(key); }
  bool contains(std::string_view key) const { return find(key) != nullptr; }
  void set(std::string_view key, Value value);
  void erase(std::string_view key);
  void clear();

  // Unknown if the map may have more keys than it lists, as after a merge with an unknown map. Otherwise nil.
  const Value& unlisted() const { return unlisted_; }
  void set_unlisted(Value hole);

  bool has_secret_keys() const { return has_secret_keys_; }
  void mark_secret_keys();
  void take_key_marks_of(const Map& other);  // its unlisted keys, and whether its keys are secret
  void reveal_keys() { has_secret_keys_ = false; }

  // Maps made later on the same thread have greater numbers.
  std::uint64_t serial() const { return serial_; }
  static std::uint64_t next_serial();

 private:
  friend class Value;

  Map(std::span<Entry> entries, const GoType* type, bool is_nil);
  void check_writable() const;

  bool is_nil_;
  bool is_sealed_ = false;
  bool has_secret_keys_ = false;
  const GoType* type_;
  const GoType* view_ = nullptr;
  std::uint64_t serial_;
  SortedEntries entries_;
  Value unlisted_;
};

// Copies every map, inside lists too, so that writes to the copy leave the original alone. Marks are kept.
Value deep_copy(const Value& value);

// Same kinds, contents and marks throughout. Go types of lists and maps are ignored, and holes are the same only if
// they are certain to be filled alike and are tainted alike.
bool identical(const Value& a, const Value& b);

inline std::string_view Value::Revealed::string() const {
  if (!value_->is_shared()) return {value_->cell_.payload.data(), value_->cell_.detail};
  const auto* string = static_cast<const LongString*>(value_->load<Shared*>());
  return {reinterpret_cast<const char*>(string + 1), string->size};
}

inline const List& Value::Revealed::list() const { return *static_cast<const List*>(value_->load<Shared*>()); }
inline Map& Value::Revealed::map() const { return *static_cast<Map*>(value_->load<Shared*>()); }

inline std::span<const Value> Value::Revealed::items() const {
  return value_->is_list() ? std::span(list().begin(), list().size()) : std::span<const Value>();
}

inline Value::Revealed Value::revealed() const { return Revealed(this); }

inline Value::Revealed Value::public_content() const {
#ifndef NDEBUG
  if (is_sensitive()) refuse_reading();
#endif
  return Revealed(this);
}

inline bool Value::boolean() const { return public_content().boolean(); }
inline std::int64_t Value::integer() const { return public_content().integer(); }
inline double Value::floating() const { return public_content().floating(); }
inline double Value::number() const { return public_content().number(); }
inline std::string_view Value::string() const { return public_content().string(); }
inline const List& Value::list() const { return public_content().list(); }
inline Map& Value::map() const { return public_content().map(); }
inline const GoObject& Value::object() const { return public_content().object(); }
inline const Marked& Value::marked() const { return public_content().marked(); }

// Where there is nothing to give, nothing is read.
inline const Value& Value::operator[](std::string_view key) const {
  return (is_map() ? public_content() : revealed())[key];
}
inline std::string_view Value::string_or(std::string_view fallback) const { return is_string() ? string() : fallback; }
inline std::span<const Value> Value::items() const { return (is_list() ? public_content() : revealed()).items(); }

inline bool Value::is_surely_unmarked() const {
  if (!is_plain() || is_object()) return false;
  return is_map() ? map().is_sealed_ : !is_list() || list().is_sealed_;
}

inline const GoType* Value::view() const { return is_map() && cell_.detail != 0 ? revealed().map().view_ : nullptr; }

}  // namespace chartplan
