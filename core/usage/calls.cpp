// What each function does with the values that it is given. One that is not listed reads all of them.
#include <algorithm>
#include <initializer_list>
#include <unordered_map>

#include "core/base/strings.h"
#include "core/usage/reader.h"

namespace chartplan::usage {
namespace {

enum class Handling : std::uint8_t {
  reads,
  tests,    // it looks at the surface
  passes,   // its first argument, or a copy, a part or a serialization of it
  chooses,  // one of its arguments
  ternary,
  parses,
  filters,  // a list of some elements of its first argument
  appends,
  concatenates,
  element,
  keys,
  index,
  dig,
  pluck,
  has_key,
  list,
  dict,
  set,
  merge,
  include,
  tpl,
  print,
  printf,
  split,
};

Handling handling_of(std::string_view function) {
  static const auto table = [] {
    std::unordered_map<std::string_view, Handling> all;
    const auto add = [&](Handling handling, std::initializer_list<std::string_view> names) {
      for (const std::string_view name : names) all.emplace(name, handling);
    };
    add(Handling::tests, {"not", "empty", "all", "any", "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf"});
    add(Handling::passes, {"deepCopy", "mustDeepCopy", "omit", "pick", "unset", "toYaml", "mustToYaml", "toYamlPretty",
                           "toJson", "mustToJson", "toRawJson", "toPrettyJson"});
    add(Handling::chooses, {"default", "coalesce", "and", "or", "required"});
    add(Handling::ternary, {"ternary"});
    add(Handling::parses, {"fromYaml", "fromYamlArray", "fromJson", "mustFromJson", "fromJsonArray"});
    add(Handling::filters,
        {"values", "compact", "mustCompact", "uniq", "mustUniq", "reverse", "mustReverse", "rest", "mustRest",
         "initial", "mustInitial", "slice", "mustSlice", "without", "mustWithout", "sortAlpha"});
    add(Handling::appends, {"append", "mustAppend", "push", "mustPush", "prepend", "mustPrepend"});
    add(Handling::concatenates, {"concat"});
    add(Handling::element, {"first", "mustFirst", "last", "mustLast"});
    add(Handling::keys, {"keys", "len"});
    add(Handling::index, {"index", "get"});
    add(Handling::dig, {"dig"});
    add(Handling::pluck, {"pluck"});
    add(Handling::has_key, {"hasKey"});
    add(Handling::list, {"list", "tuple"});
    add(Handling::dict, {"dict"});
    add(Handling::set, {"set"});
    add(Handling::merge, {"merge", "mustMerge", "mergeOverwrite", "mustMergeOverwrite"});
    add(Handling::include, {"include"});
    add(Handling::tpl, {"tpl"});
    add(Handling::print, {"print", "toString"});
    add(Handling::printf, {"printf"});
    add(Handling::split, {"splitList"});
    return all;
  }();
  const auto found = table.find(function);
  return found != table.end() ? found->second : Handling::reads;
}

bool is_constant(const Atom* atom) { return atom->kind == Atom::Kind::text; }

}  // namespace

Shape Reader::call(const tmpl::Operand& function, Arguments arguments) {
  const auto at = [&](std::size_t index) { return index < arguments.size() ? arguments[index] : Shape(); };
  const Arguments rest = arguments.subspan(std::min<std::size_t>(arguments.size(), 1));
  const auto made = [&](Shape elements) { return shapes_.collection(&function, elements); };
  const auto follow = [&](Shape holder, Arguments keys) {
    for (const Shape key : keys) holder = shapes_.entry(holder, key);
    return holder;
  };
  switch (handling_of(function.function->name)) {
    case Handling::reads: break;
    case Handling::tests: return shapes_.opaque();
    case Handling::passes: return at(0);
    case Handling::chooses: return any_of(arguments);
    case Handling::ternary: return shapes_.either(at(0), at(1));
    case Handling::parses: return parsed(at(0), made(shapes_.opaque()));
    case Handling::filters: return made(shapes_.elements(at(0)));
    case Handling::appends: return made(shapes_.either(shapes_.elements(at(0)), at(1)));
    case Handling::concatenates: return made(shapes_.elements(any_of(arguments)));
    case Handling::element: return shapes_.elements(at(0));
    case Handling::keys: return made(shapes_.keys(any_of(arguments)));
    case Handling::index: return follow(at(0), rest);
    case Handling::dig:
      if (arguments.size() < 3) break;
      return shapes_.either(follow(arguments.back(), arguments.first(arguments.size() - 2)), at(arguments.size() - 2));
    case Handling::pluck: return made(shapes_.entry(any_of(rest), at(0)));
    case Handling::has_key: shapes_.entry(at(0), at(1)); return shapes_.opaque();
    case Handling::list: return arguments.empty() ? made({}) : shapes_.list(arguments);
    case Handling::dict: return arguments.empty() ? made({}) : shapes_.dict(arguments);
    case Handling::set: shapes_.set(at(0), at(1), at(2)); return at(0);
    case Handling::merge: shapes_.merge(at(0), any_of(rest)); return any_of(arguments);
    case Handling::include: include(at(0), at(1)); return shapes_.opaque();
    case Handling::tpl: return call_tpl(at(0), at(1));
    case Handling::print: return concatenated(arguments);
    case Handling::printf: return formatted(at(0), rest);
    case Handling::split: return split_up(at(0), at(1));
  }
  return consumed(arguments);
}

// What was serialized comes back. Any other text gives `fresh`, which later writes can then be followed through.
Shape Reader::parsed(Shape text, Shape fresh) {
  for (Atom* atom : text.atoms()) {
    if (atom->kind != Atom::Kind::opaque) fresh = shapes_.either(fresh, Shapes::of(*atom));
  }
  return fresh;
}

Shape Reader::call_tpl(Shape source, Shape dot) {
  if (std::ranges::find(dots_of_tpl_, dot) == dots_of_tpl_.end()) dots_of_tpl_.push_back(dot);
  for (const Atom* atom : source.atoms()) {
    if (!is_constant(atom) || !contains(atom->text, "{{")) continue;
    read_text(atom->text, dot);
    source = shapes_.either(source, shapes_.opaque());
  }
  return source;
}

Shape Reader::any_of(Arguments shapes) {
  Shape all;
  for (const Shape shape : shapes) all = shapes_.either(all, shape);
  return all;
}

// Charts compute keys and the names of templates, so a few ways to make a string are followed.
Shape Reader::concatenated(Arguments parts) {
  constexpr std::size_t most_texts = 32;
  consumed(parts);
  Shape whole = shapes_.text("");
  for (const Shape part : parts) {
    if (part == Shape() || whole.atoms().size() * part.atoms().size() > most_texts) return shapes_.opaque();
    Shape longer;
    for (const Atom* start : whole.atoms()) {
      for (const Atom* end : part.atoms()) {
        const bool is_known = is_constant(start) && is_constant(end);
        longer = shapes_.either(longer, is_known ? shapes_.text(start->text + end->text) : shapes_.opaque());
      }
    }
    whole = longer;
  }
  return whole;
}

Shape Reader::formatted(Shape format, Arguments arguments) {
  shapes_.consume(format);
  consumed(arguments);
  if (format.atoms().size() != 1 || !is_constant(format.atoms().front())) return shapes_.opaque();
  const std::vector<std::string_view> pieces = split(format.atoms().front()->text, "%");
  if (pieces.size() != arguments.size() + 1) return shapes_.opaque();
  std::vector<Shape> parts{shapes_.text(pieces.front())};
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    if (pieces[i].empty() || !contains("svd", pieces[i].substr(0, 1))) return shapes_.opaque();
    parts.insert(parts.end(), {arguments[i - 1], shapes_.text(pieces[i].substr(1))});
  }
  return concatenated(parts);
}

Shape Reader::split_up(Shape separator, Shape text) {
  shapes_.consume(shapes_.either(separator, text));
  const Atom* by = separator.atoms().size() == 1 ? separator.atoms().front() : nullptr;
  if (by == nullptr || by->text.empty()) return shapes_.opaque();
  Shape lists;
  for (const Atom* atom : text.atoms()) {
    std::vector<Shape> items;
    for (const std::string_view item : split(atom->text, by->text)) items.push_back(shapes_.text(item));
    lists = shapes_.either(lists, is_constant(atom) ? shapes_.list(items) : shapes_.opaque());
  }
  return lists;
}

Shape Reader::consumed(Arguments arguments) {
  for (const Shape argument : arguments) shapes_.consume(argument);
  return shapes_.opaque();
}

}  // namespace chartplan::usage
