#include "core/usage/unread.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <unordered_set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/usage/nearest.h"
#include "core/usage/reader.h"

namespace chartplan::usage {
namespace {

bool has_public_keys(const Value& value) {
  return value.is_map() && !value.is_sensitive() && !value.map().has_secret_keys();
}

// All that the chart knows of one path into the values.
struct Knowledge {
  std::vector<const Place*> places;
  std::vector<const Map*> defaults = {};
  bool is_lost = false;

  bool is_read_whole() const { return std::ranges::any_of(places, &Place::is_read_whole); }

  Knowledge below(std::string_view key) const {
    Knowledge next{.places = {}, .is_lost = is_lost};
    for (const Map* map : defaults) {
      if (const Value* found = map->find(key); found != nullptr && found->is_map())
        next.defaults.push_back(&found->map());
    }
    for (const Place* place : places) {
      if (const auto found = place->named.find(key); found != place->named.end()) next.add(*found->second);
      if (place->any) next.add(*place->any);
    }
    return next;
  }

  void add(const Place& place) {
    places.push_back(&place);
    is_lost = is_lost || place.is_lost;
    if (place.chart != nullptr) defaults.push_back(&place.chart->defaults.map());
  }

  std::set<std::string_view> keys() const {
    std::set<std::string_view> keys;
    for (const Place* place : places) {
      for (const auto& entry : place->named) keys.insert(entry.first);
    }
    if (!is_lost) return keys;  // a default that nothing reads is no better a name
    for (const Map* map : defaults) {
      for (const auto& entry : *map) keys.insert(entry.key.string());
    }
    return keys;
  }
};

Knowledge knowledge_of(const Place& root) {
  Knowledge known;
  known.add(root);
  return known;
}

bool is_all_read(const Value& value, const Knowledge& known) {
  if (known.places.empty()) return false;
  if (!has_public_keys(value) || known.is_read_whole()) return true;
  const Nesting nesting;
  return std::ranges::all_of(
      value.map(), [&](const auto& entry) { return is_all_read(entry.value, known.below(entry.key.string())); });
}

// A subchart sees only its own table and the globals.
bool is_given_anything(const Value& values, const Place& table, const Place& part) {
  if (&table == &part || !has_public_keys(values) || values.map().contains("global")) return true;
  const Place* next = &part;
  while (next->parent != &table) next = next->parent;
  const Nesting nesting;
  return std::ranges::any_of(table.named, [&](const auto& child) {
    const Value* given = child.second.get() == next ? values.map().find(child.first) : nullptr;
    return given != nullptr && is_given_anything(*given, *next, part);
  });
}

// Returns whether anything is left unread. Most values are read, so it stops as soon as they all are.
bool read_while_needed(Reader& reader, const Value& values) {
  constexpr int most_passes = 4;
  const auto is_done = [&] { return is_all_read(values, knowledge_of(reader.places())); };
  for (int pass = 0; pass < most_passes; ++pass) {
    for (const Part& part : reader.parts().all()) {
      if (!is_given_anything(values, reader.places(), *part.values)) continue;
      for (const tmpl::File* file : reader.parts().files_of(part)) {
        if (is_done()) return false;
        reader.read_file(part, *file);
      }
    }
    reader.read_texts();
    if (!reader.finish_pass()) break;
  }
  return !is_done();
}

// The words in the chart's actions and in the values' strings, any of which may be used as a key.
class Vocabulary {
 public:
  Vocabulary(const render::Inputs& inputs, const Parts& parts) {
    for (const Part& part : parts.all()) {
      for (const chart::File& file : part.chart->templates) add_actions(file.content.string());
      for (const chart::File& file : part.chart->files) {
        if (!file.path.starts_with("crds/") && !file.path.ends_with(".md")) add_actions(file.content.string());
      }
      add_strings(part.chart->defaults);
    }
    add_strings(inputs.values);
  }

  bool has(std::string_view key) const {
    bool has_all = true;
    for_each_word(key, [&](std::string_view word) { has_all = has_all && words_.contains(std::string(word)); });
    return has_all;
  }

 private:
  static void for_each_word(std::string_view text, const auto& visit) {
    const auto is_letter = [](char c) { return is_alnum(c) || c == '_'; };
    for (const char* end = text.begin(); end != text.end();) {
      const char* start = std::find_if(end, text.end(), is_letter);
      end = std::find_if_not(start, text.end(), is_letter);
      if (start != end) visit(std::string_view(start, end));
    }
  }

  void add_words(std::string_view text) {
    for_each_word(text, [&](std::string_view word) { words_.emplace(word); });
  }

  void add_actions(std::string_view text) {
    for (std::size_t start = text.find("{{"); start != std::string_view::npos; start = text.find("{{", start + 2)) {
      const std::size_t end = std::min(text.find("}}", start), text.size());
      add_words(text.substr(start, end - start));
      start = end;
    }
  }

  // Free text, such as a configuration file, names no key unless it is a template.
  void add_strings(const Value& value) {
    if (!value.is_plain()) return;  // no warning may depend on a secret
    const Nesting nesting;
    const std::string_view text = value.string_or();
    if (text.find_first_of(" \n") == std::string_view::npos) add_words(text);
    add_actions(text);
    for (const Value& item : value.items()) add_strings(item);
    if (!value.is_map()) return;
    for (const auto& entry : value.map()) add_strings(entry.value);
  }

  std::unordered_set<std::string> words_;
};

class UnreadSearch {
 public:
  UnreadSearch(const render::Inputs& inputs, Reader& reader) : inputs_(inputs), reader_(reader) {}

  std::vector<Unread> run() && {
    visit(inputs_.values, knowledge_of(reader_.places()));
    return std::move(found_);
  }

 private:
  void visit(const Value& map, const Knowledge& known) {
    if (!has_public_keys(map) || known.is_read_whole()) return;
    const Nesting nesting;
    for (const auto& [key, value] : map.map()) {
      path_.push_back({std::string(key.string())});
      const Knowledge next = known.below(key.string());
      if (!next.places.empty() || (known.is_lost && may_be_named(key.string(), known))) {
        visit(value, next);
      } else {
        judge(value, known);
      }
      path_.pop_back();
    }
  }

  bool may_be_named(std::string_view key, const Knowledge& known) {
    if (std::ranges::any_of(known.defaults, [&](const Map* map) { return map->contains(key); })) return true;
    if (!vocabulary_) vocabulary_.emplace(inputs_, reader_.parts());
    return vocabulary_->has(key);
  }

  void judge(const Value& value, const Knowledge& known) {
    const std::optional<std::string_view> near = nearest_key(path_.back().key, known.keys());
    // A map that no template is seen to pick from may be one that is passed on whole.
    const auto has_names = [](const Place* place) { return !place->named.empty(); };
    if (known.is_lost && !near && std::ranges::none_of(known.places, has_names)) return;

    Unread& unread = found_.emplace_back(Unread{.path = path_, .is_misspelt = near.has_value()});
    const std::vector<chart::Path> leaves = leaves_of(value, path_);
    if (near) {
      unread.meant = leaves.size() == 1 ? leaves.front() : path_;
      unread.meant[path_.size() - 1].key = *near;
      if (!is_known(unread.meant)) unread.meant.resize(path_.size());
    } else {
      unread.meant = nearest_place(leaves.size() == 1 ? leaves.front() : path_, reader_.places());
    }
  }

  bool is_known(const chart::Path& path) const {
    Knowledge known = knowledge_of(reader_.places());
    for (const chart::Step& step : path) {
      if (known.is_read_whole()) return true;
      known = known.below(step.key);
    }
    return !known.places.empty();
  }

  const render::Inputs& inputs_;
  Reader& reader_;
  std::optional<Vocabulary> vocabulary_;
  chart::Path path_;
  std::vector<Unread> found_;
};

}  // namespace

std::vector<Unread> find_unread(const render::Inputs& inputs) {
  if (inputs.values.map().empty()) return {};
  Reader reader(inputs);
  return read_while_needed(reader, inputs.values) ? UnreadSearch(inputs, reader).run() : std::vector<Unread>();
}

std::vector<chart::Path> leaves_of(const Value& value, const chart::Path& path) {
  if (!has_public_keys(value) || value.map().empty()) return {path};
  const Nesting nesting;
  std::vector<chart::Path> leaves;
  chart::Path longer = path;
  longer.emplace_back();
  for (const auto& [key, child] : value.map()) {
    longer.back().key = key.string();
    std::ranges::move(leaves_of(child, longer), std::back_inserter(leaves));
  }
  return leaves;
}

}  // namespace chartplan::usage
