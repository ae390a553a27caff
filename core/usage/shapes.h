// What an expression may be when no branch is decided: which of the values, which constant, or what a template built
// of those. A shape only ever grows, so a dict holds all that is put into it at any time.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/usage/place.h"

namespace chartplan::usage {

struct Atom;

// One of its atoms, or nil if it has none. Shapes with the same atoms are equal.
class Shape {
 public:
  Shape() = default;

  std::span<Atom* const> atoms() const { return atoms_ != nullptr ? std::span(*atoms_) : std::span<Atom* const>(); }
  auto operator<=>(const Shape&) const = default;

 private:
  friend class Shapes;
  explicit Shape(const std::vector<Atom*>* atoms) : atoms_(atoms) {}

  const std::vector<Atom*>* atoms_ = nullptr;
};

struct Atom {
  enum class Kind : std::uint8_t {
    opaque,  // anything that holds none of the values
    text,
    place,
    collection,  // a dict or a list that a template made
  };

  Kind kind;
  std::size_t number = 0;  // in the order of making
  std::string text = {};
  Place* place = nullptr;

  // Templates write to the values too, so a place has these as well.
  std::vector<Shape> items = {};  // of a list whose order is known
  std::map<std::string, Shape, std::less<>> entries = {};
  Shape others = {};  // under keys or indexes that are not known
  Shape merged = {};  // the maps that were merged into it

  bool is_consumed = false;
  std::size_t last_visit = 0;
  std::vector<Atom*> alone = {};  // its own shape
};

class Shapes {
 public:
  Shapes();
  Shapes(const Shapes&) = delete;
  Shapes& operator=(const Shapes&) = delete;
  ~Shapes() = default;

  static Shape of(const Atom& atom) { return Shape(&atom.alone); }
  Shape opaque() const { return opaque_; }
  Shape text(std::string_view text);
  Shape place(Place& place);
  Shape list(std::span<const Shape> items);
  Shape dict(std::span<const Shape> keys_and_values);
  // The one collection that stands for all that `maker` makes, which gains these elements.
  Shape collection(const void* maker, Shape elements = {});
  Shape either(Shape a, Shape b);

  // Each notes in the tree of places what it reads.
  Shape entry(Shape holder, std::string_view key);
  Shape entry(Shape holder, Shape key);
  Shape elements(Shape holder);
  Shape keys(Shape holder);
  void consume(Shape shape);  // all of it, to any depth

  void set(Shape holder, Shape key, Shape value);
  void merge(Shape holder, Shape source);

  // Consumes what was written below a place that is read whole.
  void settle_writes();
  // How often a shape has grown. What was read before may have missed that.
  std::size_t growth() const { return growth_; }

 private:
  Atom& make(Atom::Kind kind);
  void grow(Atom& holder, Shape& part, Shape more);
  std::vector<Atom*> with_merged(Shape shape);
  Shape written_elements(const Atom& atom);
  Shape place_entry(Place& holder, std::string_view key);

  std::deque<Atom> atoms_;
  Shape opaque_;
  std::unordered_map<std::string_view, Shape> texts_;
  std::unordered_map<const void*, Shape> by_origin_;  // a place or a maker
  std::map<std::vector<Shape>, Shape> lists_;
  std::map<std::vector<Shape>, Shape> dicts_;
  std::map<std::vector<Atom*>, Shape> unions_;
  std::vector<Atom*> written_places_;
  std::size_t growth_ = 0;
  std::size_t visits_ = 0;
};

}  // namespace chartplan::usage
