#include "core/usage/shapes.h"

#include <algorithm>
#include <iterator>

#include "core/base/budget.h"
#include "core/base/numbers.h"

namespace chartplan::usage {

Shapes::Shapes() : opaque_(of(make(Atom::Kind::opaque))) {}

Atom& Shapes::make(Atom::Kind kind) {
  spend_steps(16);
  Atom& atom = atoms_.emplace_back(Atom{.kind = kind, .number = atoms_.size()});
  atom.alone = {&atom};
  return atom;
}

Shape Shapes::text(std::string_view text) {
  if (const auto found = texts_.find(text); found != texts_.end()) return found->second;
  spend_steps(text.size() / 4);
  Atom& atom = make(Atom::Kind::text);
  atom.text = text;
  return texts_[atom.text] = of(atom);
}

Shape Shapes::place(Place& place) {
  Shape& shape = by_origin_[&place];
  if (shape == Shape()) {
    Atom& atom = make(Atom::Kind::place);
    atom.place = &place;
    shape = of(atom);
  }
  return shape;
}

Shape Shapes::list(std::span<const Shape> items) {
  Shape& shape = lists_[{items.begin(), items.end()}];
  if (shape == Shape()) {
    Atom& atom = make(Atom::Kind::collection);
    atom.items.assign(items.begin(), items.end());
    shape = of(atom);
  }
  return shape;
}

Shape Shapes::dict(std::span<const Shape> keys_and_values) {
  Shape& shape = dicts_[{keys_and_values.begin(), keys_and_values.end()}];
  if (shape == Shape()) {
    shape = of(make(Atom::Kind::collection));
    const std::size_t growth = growth_;  // nothing has read it yet
    for (std::size_t i = 0; i + 1 < keys_and_values.size(); i += 2)
      set(shape, keys_and_values[i], keys_and_values[i + 1]);
    growth_ = growth;
  }
  return shape;
}

Shape Shapes::collection(const void* maker, Shape elements) {
  Shape& shape = by_origin_[maker];
  if (shape == Shape()) {
    Atom& atom = make(Atom::Kind::collection);
    atom.others = elements;
    shape = of(atom);
  }
  Atom& atom = *shape.atoms().front();
  grow(atom, atom.others, elements);
  return shape;
}

Shape Shapes::either(Shape a, Shape b) {
  if (a == b || b == Shape()) return a;
  if (a == Shape()) return b;
  spend_steps(a.atoms().size() + b.atoms().size());
  std::vector<Atom*> atoms;
  std::ranges::set_union(a.atoms(), b.atoms(), std::back_inserter(atoms), {}, &Atom::number, &Atom::number);
  const auto [found, is_new] = unions_.try_emplace(std::move(atoms));
  if (is_new) found->second = Shape(&found->first);
  return found->second;
}

std::vector<Atom*> Shapes::with_merged(Shape shape) {
  std::vector<Atom*> atoms(shape.atoms().begin(), shape.atoms().end());
  ++visits_;
  for (Atom* atom : atoms) atom->last_visit = visits_;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    spend_steps();
    for (Atom* source : atoms[i]->merged.atoms()) {
      if (std::exchange(source->last_visit, visits_) != visits_) atoms.push_back(source);
    }
  }
  return atoms;
}

// A chart's globals come from every chart above it too.
Shape Shapes::place_entry(Place& holder, std::string_view key) {
  Shape found = place(holder.child(key));
  if (key != "global" || holder.chart == nullptr) return found;
  for (Place* outer = holder.parent; outer != nullptr; outer = outer->parent)
    found = either(found, place(outer->child(key)));
  return found;
}

Shape Shapes::entry(Shape holder, std::string_view key) {
  Shape found;
  for (const Atom* atom : with_merged(holder)) {
    if (atom->kind == Atom::Kind::opaque) found = either(found, opaque_);
    if (atom->kind == Atom::Kind::place) found = either(found, place_entry(*atom->place, key));
    if (const auto written = atom->entries.find(key); written != atom->entries.end())
      found = either(found, written->second);
    if (const auto index = atom->items.empty() ? std::nullopt : parse_uint(key); index && *index < atom->items.size())
      found = either(found, atom->items[*index]);
    found = either(found, atom->others);
  }
  return found;
}

Shape Shapes::entry(Shape holder, Shape key) {
  consume(key);
  Shape found;
  bool is_known = key != Shape();
  for (const Atom* name : key.atoms()) {
    is_known = is_known && name->kind == Atom::Kind::text;
    if (name->kind == Atom::Kind::text) found = either(found, entry(holder, std::string_view(name->text)));
  }
  if (is_known) return found;
  for (Atom* atom : with_merged(holder)) {
    // Taking that for every value of the chart would excuse them all.
    const bool is_of_a_chart = atom->place != nullptr && atom->place->chart != nullptr;
    if (is_of_a_chart) atom->place->is_lost = true;
    found = either(found, is_of_a_chart ? either(opaque_, written_elements(*atom)) : elements(of(*atom)));
  }
  return found;
}

Shape Shapes::written_elements(const Atom& atom) {
  Shape found = atom.others;
  for (const Shape item : atom.items) found = either(found, item);
  for (const auto& [key, value] : atom.entries) found = either(found, value);
  return found;
}

Shape Shapes::elements(Shape holder) {
  Shape found;
  for (const Atom* atom : with_merged(holder)) {
    if (atom->kind == Atom::Kind::opaque || atom->kind == Atom::Kind::text) found = either(found, opaque_);
    if (atom->kind == Atom::Kind::place) found = either(found, place(atom->place->any_child()));
    found = either(found, written_elements(*atom));
  }
  return found;
}

Shape Shapes::keys(Shape holder) {
  Shape found;
  for (const Atom* atom : with_merged(holder)) {
    if (atom->kind == Atom::Kind::place) atom->place->any_child();
    if (atom->kind != Atom::Kind::collection || atom->others != Shape() || !atom->items.empty())
      found = either(found, opaque_);
    for (const auto& [key, value] : atom->entries) found = either(found, text(key));
  }
  return found;
}

void Shapes::consume(Shape shape) {
  for (Atom* atom : shape.atoms()) {
    if (std::exchange(atom->is_consumed, true)) continue;
    const Nesting nesting;
    if (atom->place != nullptr) atom->place->read_whole();
    consume(either(written_elements(*atom), atom->merged));
  }
}

void Shapes::grow(Atom& holder, Shape& part, Shape more) {
  if (holder.is_consumed) consume(more);
  const Shape grown = either(part, more);
  if (std::exchange(part, grown) == grown) return;
  ++growth_;
  if (holder.place != nullptr) written_places_.push_back(&holder);
}

void Shapes::set(Shape holder, Shape key, Shape value) {
  consume(key);
  for (Atom* atom : holder.atoms()) {
    if (atom->kind == Atom::Kind::opaque) consume(value);
    if (atom->kind == Atom::Kind::opaque || atom->kind == Atom::Kind::text) continue;
    for (const Atom* name : (key == Shape() ? opaque_ : key).atoms())
      grow(*atom, name->kind == Atom::Kind::text ? atom->entries[name->text] : atom->others, value);
  }
}

void Shapes::merge(Shape holder, Shape source) {
  for (Atom* atom : holder.atoms()) {
    if (atom->kind == Atom::Kind::opaque) consume(source);
    if (atom->kind == Atom::Kind::place || atom->kind == Atom::Kind::collection) grow(*atom, atom->merged, source);
  }
}

void Shapes::settle_writes() {
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (Atom* atom : written_places_) {
      const Place* outer = atom->place;
      while (outer != nullptr && !outer->is_read_whole) outer = outer->parent;
      spend_steps();
      if (outer == nullptr || atom->is_consumed) continue;
      consume(of(*atom));
      has_grown = true;
    }
  }
}

}  // namespace chartplan::usage
