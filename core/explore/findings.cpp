#include "core/explore/findings.h"

#include <algorithm>
#include <map>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/render/cutting.h"
#include "core/render/documents.h"
#include "core/value/join.h"

namespace chartplan::explore {
namespace {

// A hole that opens with `---` leaves the document before it alone.
Text with_separators(const Text& text) {
  Text separated;
  std::size_t done = 0;
  for (const auto& gap : text.gaps) {
    separated.bytes.append(text.bytes, done, gap.at - done);
    done = gap.at;
    const auto& lines = gap.hole ? gap.hole->taints().lines : std::nullopt;
    const bool ends_document = lines && lines->starts_document && lines->depth == 0;
    const std::string_view rest = trim_leading_space(std::string_view(text.bytes).substr(done));
    const bool is_last = &gap == &text.gaps.back() || (&gap + 1)->at + rest.size() > text.bytes.size();
    // Should the hole be blank, what follows it still belongs to that document.
    if (ends_document && is_last && (rest.empty() || rest.starts_with("---"))) separated.bytes += "\n---\n";
    separated.append_gap(gap.hole);
  }
  separated.bytes.append(text.bytes, done);
  return separated;
}

// Charts write a hook's annotation, and then the user's unknown ones, which leave the whole map unknown.
bool spells_hidden_hook(const Value& text, const Value& object) {
  if (!object.child("metadata").child("annotations").is_unknown()) return false;
  const std::string shown = shown_text(text).bytes;
  return std::ranges::any_of(split(shown, "\n"), [](std::string_view line) {
    const std::string bare = replace_all(replace_all(trim_space(line), "\"", ""), "'", "");
    return bare.starts_with("helm.sh/hook:");
  });
}

bool is_list_kind(const Value& object) {
  return object.is_plain() && manifest::public_string(object["kind"]).ends_with("List");
}

// The items of a List are objects like any other, which a branch may leave out and an unknown may add to.
void add_items(const Object& whole, Findings& findings) {
  for (Value& object : manifest::items_of(whole)) {
    if (!object.is_map() || (is_list_kind(object) && has_holes(object.child("items")))) {
      findings.unlisted.push_back({whole.source, std::move(object)});
      continue;
    }
    Object& added = findings.objects.emplace_back(whole);
    added.value = std::move(object);
    if (is_list_kind(whole.value)) added.list = whole.value;
  }
}

bool is_public_list(const Value& value) { return value.is_list() && value.is_plain(); }
bool is_public_map(const Value& value) { return value.is_map() && value.is_plain(); }

Value join_fields(const Join& join, const Value& if_true, const Value& if_false);

Value join_children(const Join& join, const Value* if_true, const Value* if_false) {
  const bool are_known = if_true != nullptr && if_false != nullptr && !if_true->is_unknown() && !if_false->is_unknown();
  return are_known ? join_fields(join, *if_true, *if_false) : join.entry(if_true, if_false);
}

// Items are joined by position, since that is how a plan points at them. Two that have different names are different
// items, of which a join by field would only show a blur.
Value join_items(const Join& join, const List& if_true, const List& if_false) {
  std::vector<Value> items;
  for (std::size_t i = 0; i < std::max(if_true.size(), if_false.size()); ++i) {
    const Value* a = i < if_true.size() ? &if_true[i] : nullptr;
    const Value* b = i < if_false.size() ? &if_false[i] : nullptr;
    const bool are_others = a != nullptr && b != nullptr && a->child("name").is_plain() &&
                            b->child("name").is_plain() && !identical(a->child("name"), b->child("name"));
    items.push_back(are_others ? join(*a, *b) : join_children(join, a, b));
  }
  return Value::of_list(std::move(items));
}

Value join_fields(const Join& join, const Value& if_true, const Value& if_false) {
  const Nesting nesting;
  if (is_public_list(if_true) && is_public_list(if_false)) return join_items(join, if_true.list(), if_false.list());
  if (!is_public_map(if_true) || !is_public_map(if_false)) return join(if_true, if_false);
  std::vector<Map::Entry> entries;
  for (const auto& [key, child] : if_true.map()) {
    entries.push_back({key, join_children(join, &child, if_false.map().find(key.string()))});
  }
  for (const auto& [key, child] : if_false.map()) {
    if (!if_true.map().contains(key.string())) entries.push_back({key, join.entry(nullptr, &child)});
  }
  return Value::of_map(std::move(entries));
}

void add_sources(std::vector<Source>& sources, const std::vector<Source>& more) {
  sources.insert(sources.end(), more.begin(), more.end());
  std::ranges::sort(sources);
  sources.erase(std::ranges::unique(sources).begin(), sources.end());
}

// Objects are paired in rounds, each asking for less than the one before.
enum class Likeness : std::uint8_t { namespace_and_name, name, kind };

Lineage pairing_key(const Object& object, Likeness likeness) {
  Lineage key = lineage_of(object.value.child("kind"), lineage_of_text(object.source, object.is_hook ? 1 : 0));
  if (likeness != Likeness::kind) key = lineage_of(object.value.child("metadata").child("name"), key);
  return likeness == Likeness::namespace_and_name ? lineage_of(object.value.child("metadata").child("namespace"), key)
                                                  : key;
}

bool has_unknown_name(const Object& object) {
  const Value metadata = object.value.child("metadata");
  return metadata.is_unknown() || has_holes(metadata.child("name"));
}

// For each object of the true side, its partner on the false side, or null.
std::vector<Object*> pair_up(const std::vector<Object>& if_true, std::vector<Object>& if_false) {
  std::vector<Object*> partners(if_true.size());
  std::vector<bool> is_taken(if_false.size());
  for (const Likeness likeness : {Likeness::namespace_and_name, Likeness::name, Likeness::kind}) {
    std::multimap<Lineage, std::size_t> waiting;
    for (std::size_t i = 0; i < if_false.size(); ++i) {
      if (!is_taken[i]) waiting.emplace(pairing_key(if_false[i], likeness), i);
    }
    for (std::size_t i = 0; i < if_true.size(); ++i) {
      if (partners[i] != nullptr) continue;
      const auto [first, last] = waiting.equal_range(pairing_key(if_true[i], likeness));
      const auto found = std::find_if(first, last, [&](const auto& other) {
        return likeness != Likeness::kind || has_unknown_name(if_true[i]) || has_unknown_name(if_false[other.second]);
      });
      if (found == last) continue;
      partners[i] = &if_false[found->second];
      is_taken[found->second] = true;
      waiting.erase(found);
    }
  }
  return partners;
}

}  // namespace

Findings read_findings(const std::string& source, const Value& text, const HelmVersion& helm, Notices& warnings) {
  const Value separated =
      has_holes(text) ? make_string(with_separators(reveal_text(text)), with_separators(shown_text(text))) : text;
  std::vector<render::Document> documents = render::cut_into_documents(source, separated, helm);
  Findings findings;
  findings.objects.reserve(documents.size());
  for (render::Document& document : documents) {
    Value object = std::move(document.object);
    if (object.is_nil()) continue;
    if (!object.is_map()) {
      findings.unlisted.push_back({source, std::move(object)});
    } else if (const render::Role role = render::role_of(object); role == render::Role::dropped) {
      warnings.push_back(render::dropped_hook_warning(source));
    } else {
      const bool is_hook = role != render::Role::manifest || spells_hidden_hook(document.text, object);
      add_items({.source = source, .value = std::move(object), .is_hook = is_hook}, findings);
    }
  }
  return findings;
}

Findings join_findings(const Ref<const Hole>& condition, Findings if_true, Findings if_false) {
  const Join join(condition, /*first_new_map=*/0);
  const auto partners = pair_up(if_true.objects, if_false.objects);
  Findings joined{.unlisted = if_true.unlisted};
  joined.unlisted.insert(joined.unlisted.end(), if_false.unlisted.begin(), if_false.unlisted.end());

  const auto add_alone = [&](Object object, const Findings& other_side) {
    // It may be among what the other side does not list, with any content.
    if (std::ranges::count(other_side.unlisted, object.source, &Unlisted::source) > 0) return;
    object.conditional = true;
    add_sources(object.decided_by, condition->sources());
    joined.objects.push_back(std::move(object));
  };
  const auto add_pair = [&](Object object, const Object& partner) {
    object.value = join_fields(join, object.value, partner.value);
    object.conditional = object.conditional || partner.conditional;
    add_sources(object.decided_by, partner.decided_by);
    if (object.value.is_map()) {
      joined.objects.push_back(std::move(object));
    } else {
      joined.unlisted.push_back({object.source, object.value});  // two documents that are secret as a whole
    }
  };
  for (std::size_t i = 0; i < partners.size(); ++i) {
    if (partners[i] != nullptr) {
      add_pair(std::move(if_true.objects[i]), std::exchange(*partners[i], {}));
    } else {
      add_alone(std::move(if_true.objects[i]), if_false);
    }
  }
  for (Object& object : if_false.objects) {
    if (!object.value.is_nil()) add_alone(std::move(object), if_true);
  }
  return joined;
}

void join_alternatives(std::vector<Object>& objects, std::string_view default_namespace) {
  std::map<Lineage, Object*> first_by_identity;
  for (Object& object : objects) {
    const Value metadata = object.value.child("metadata");
    if (!object.conditional || !metadata.is_map()) continue;
    const Value namespace_name =
        metadata.child("namespace").is_nil() ? Value(default_namespace) : metadata.child("namespace");
    const Value identity =
        Value::of_list({object.is_hook, object.value.child("kind"), namespace_name, metadata.child("name")});
    const auto [first, is_first] = first_by_identity.emplace(lineage_of(identity), &object);
    if (is_first || !object.value.is_plain() || !first->second->value.is_plain()) continue;

    Object& kept = *first->second;
    add_sources(kept.decided_by, object.decided_by);
    const auto which =
        NewHole::derived(object.source, {&identity, 1}, Kind::boolean).also_waiting_for(kept.decided_by).finish();
    kept.value = join_fields(Join(which, /*first_new_map=*/0), kept.value, std::exchange(object.value, {}));
  }
  std::erase_if(objects, [](const Object& object) { return object.value.is_nil(); });
}

}  // namespace chartplan::explore
