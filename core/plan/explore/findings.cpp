#include "core/plan/explore/findings.h"

#include <algorithm>
#include <map>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/plan/objects.h"
#include "core/render/documents.h"
#include "core/render/pieces.h"
#include "core/value/join.h"

namespace chartplan::plan {
namespace {

// A hole that opens with `---` leaves the document before it alone.
Text with_separators(const Text& text) {
  Text separated;
  std::size_t done = 0;
  for (const auto& gap : text.gaps) {
    separated.bytes.append(text.bytes, done, gap.at - done);
    done = gap.at;
    const auto& lines = gap.hole ? gap.hole->lines : std::nullopt;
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
  if (!object["metadata"]["annotations"].is_unknown()) return false;
  const std::string shown = shown_text(text).bytes;
  return std::ranges::any_of(split(shown, "\n"), [](std::string_view line) {
    const std::string bare = replace_all(replace_all(trim_space(line), "\"", ""), "'", "");
    return bare.starts_with("helm.sh/hook:");
  });
}

bool is_list_kind(const Value& object) { return manifest::public_string(object["kind"]).ends_with("List"); }

// The items of a List are objects like any other, which a branch may leave out and an unknown may add to.
void add_document(const Rendered& document, Findings& findings) {
  for (Value& object : objects_in(document)) {
    if (!object.is_map() || (is_list_kind(object) && has_holes(object["items"]))) {
      findings.unlisted.push_back({document.source, std::move(object)});
      continue;
    }
    Rendered& added = findings.objects.emplace_back(document);
    added.object = std::move(object);
    if (is_list_kind(document.object)) added.list_kind = document.object["kind"].string();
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
    const bool are_others = a != nullptr && b != nullptr && (*a)["name"].is_plain() && (*b)["name"].is_plain() &&
                            !identical((*a)["name"], (*b)["name"]);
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

Lineage pairing_key(const Rendered& rendered, Likeness likeness) {
  Lineage key = lineage_of(rendered.object["kind"], lineage_of_text(rendered.source, rendered.is_hook ? 1 : 0));
  if (likeness != Likeness::kind) key = lineage_of(rendered.object["metadata"]["name"], key);
  return likeness == Likeness::namespace_and_name ? lineage_of(rendered.object["metadata"]["namespace"], key) : key;
}

bool has_unknown_name(const Rendered& rendered) {
  const Value& metadata = rendered.object["metadata"];
  return metadata.is_unknown() || has_holes(metadata["name"]);
}

// For each object of the true side, its partner on the false side, or null.
std::vector<Rendered*> pair_up(const std::vector<Rendered>& if_true, std::vector<Rendered>& if_false) {
  std::vector<Rendered*> partners(if_true.size());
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

Findings read_findings(const std::string& source, const Value& text, const HelmVersion& helm,
                       std::vector<std::string>& warnings) {
  const Value separated =
      has_holes(text) ? make_string(with_separators(reveal_text(text)), with_separators(shown_text(text))) : text;
  Findings findings;
  for (const render::Piece& piece : render::cut_into_documents(separated, helm)) {
    Value object = render::read_piece(piece, source);
    if (object.is_nil()) continue;
    if (!object.is_map()) {
      findings.unlisted.push_back({source, std::move(object)});
    } else if (const render::Role role = render::role_of(object); role == render::Role::dropped) {
      warnings.push_back(render::dropped_hook_warning(source));
    } else {
      const bool is_hook = role != render::Role::manifest || spells_hidden_hook(piece.text, object);
      add_document({.source = source, .object = std::move(object), .is_hook = is_hook}, findings);
    }
  }
  return findings;
}

Findings join_findings(const Ref<const Hole>& condition, Findings if_true, Findings if_false) {
  const Join join(condition, /*first_new_map=*/0);
  const auto partners = pair_up(if_true.objects, if_false.objects);
  Findings joined{.unlisted = if_true.unlisted};
  joined.unlisted.insert(joined.unlisted.end(), if_false.unlisted.begin(), if_false.unlisted.end());

  const auto add_alone = [&](Rendered rendered, const Findings& other_side) {
    // It may be among what the other side does not list, with any content.
    if (std::ranges::count(other_side.unlisted, rendered.source, &Unlisted::source) > 0) return;
    rendered.conditional = true;
    add_sources(rendered.waits_for, condition->sources);
    joined.objects.push_back(std::move(rendered));
  };
  const auto add_pair = [&](Rendered rendered, const Rendered& partner) {
    rendered.object = join_fields(join, rendered.object, partner.object);
    rendered.conditional = rendered.conditional || partner.conditional;
    add_sources(rendered.waits_for, partner.waits_for);
    if (rendered.object.is_map()) {
      joined.objects.push_back(std::move(rendered));
    } else {
      joined.unlisted.push_back({rendered.source, rendered.object});  // two documents that are secret as a whole
    }
  };
  for (std::size_t i = 0; i < partners.size(); ++i) {
    if (partners[i] != nullptr) {
      add_pair(std::move(if_true.objects[i]), std::exchange(*partners[i], {}));
    } else {
      add_alone(std::move(if_true.objects[i]), if_false);
    }
  }
  for (Rendered& rendered : if_false.objects) {
    if (!rendered.object.is_nil()) add_alone(std::move(rendered), if_true);
  }
  return joined;
}

void join_alternatives(std::vector<Rendered>& objects, std::string_view default_namespace) {
  std::map<Lineage, Rendered*> first_by_identity;
  for (Rendered& rendered : objects) {
    const Value& metadata = rendered.object["metadata"];
    if (!rendered.conditional || !metadata.is_map()) continue;
    const Value namespace_name = metadata["namespace"].is_nil() ? Value(default_namespace) : metadata["namespace"];
    const Value identity =
        Value::of_list({rendered.is_hook, rendered.object["kind"], namespace_name, metadata["name"]});
    const auto [first, is_first] = first_by_identity.emplace(lineage_of(identity), &rendered);
    if (is_first || !rendered.object.is_plain() || !first->second->object.is_plain()) continue;

    Rendered& kept = *first->second;
    add_sources(kept.waits_for, rendered.waits_for);
    const auto which = derive_hole(rendered.source, {&identity, 1}, Kind::boolean);
    which->sources = kept.waits_for;
    kept.object = join_fields(Join(which, /*first_new_map=*/0), kept.object, std::exchange(rendered.object, {}));
  }
  std::erase_if(objects, [](const Rendered& rendered) { return rendered.object.is_nil(); });
}

}  // namespace chartplan::plan
