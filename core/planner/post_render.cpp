#include "core/planner/post_render.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/chart/guess.h"
#include "core/manifest/content.h"
#include "core/manifest/delta.h"
#include "core/release/stored_json.h"
#include "core/render/documents.h"
#include "core/render/settled.h"
#include "core/value/pointer.h"
#include "core/value/secret_texts.h"

namespace chartplan::planner {
namespace {

// What is known about the secrets that went in.
class SecretTraces {
 public:
  SecretTraces(const std::vector<manifest::Object>& objects, const render::Inputs& inputs) {
    reveal_secret_texts(render::effective_values(inputs), texts_);
    if (inputs.secrecy.guess) chart::reveal_guessed_texts(inputs.values, texts_);
    for (const manifest::Object& object : objects) {
      reveal_secret_texts(object.value, texts_);
      pointers_[manifest::reveal_string(object.value.child("kind"))].merge(pointers_to_secrets(object.value));
    }
  }

  // A post-renderer may rename an object, so the place of a secret counts for every object of the same kind.
  Value mark(const Value& object) {
    return mark_texts(mark_sensitive_at(object, pointers_[manifest::reveal_string(object["kind"])]));
  }

 private:
  Value mark_texts(const Value& value) const {
    if (value.is_sensitive()) return value;
    const Nesting nesting;
    if (value.is_string()) {
      spend_steps(texts_.size() / 16);
      const auto is_inside = [&](const std::string& text) { return contains(value.string(), text); };
      return std::ranges::any_of(texts_, is_inside) ? mark_sensitive(value) : value;
    }
    if (value.is_list()) return release::list_of(value.list(), [&](const Value& item) { return mark_texts(item); });
    if (!value.is_map()) return value;
    std::vector<Value::Entry> entries;
    for (const auto& [key, child] : value.map()) entries.push_back({key, mark_texts(child)});
    return value.map().with_entries(std::move(entries));
  }

  std::set<std::string> texts_;
  std::map<std::string, Pointers> pointers_;  // by kind
};

// In place of those that a post-renderer gets. Helm tells hooks from manifests by what comes out.
release::Contents with_documents(const Situation& situation, const std::string& text, release::Contents contents) {
  contents.manifests.clear();
  if (situation.inputs.helm->post_renders_hooks) contents.hooks.clear();
  for (release::Document& document : release::split_documents(text)) {
    document.text = std::string(trim_space(document.text));
    if (document.source.empty()) document.source = "post-renderer";
    const std::vector<manifest::Object> parsed = parse_objects(std::vector{document}, ErrorCode::manifest);
    const bool is_hook = !parsed.empty() && render::role_of(parsed.front().value) != render::Role::manifest;
    (is_hook ? contents.hooks : contents.manifests).push_back(std::move(document));
  }
  return contents;
}

// Helm reorders documents by kind when it stores them.
std::multiset<std::string_view> texts_of(const release::Contents& contents) {
  std::multiset<std::string_view> texts;
  for (const auto* group : {&contents.manifests, &contents.hooks}) {
    for (const release::Document& document : *group) texts.insert(trim_space(document.text));
  }
  return texts;
}

std::string delta_base(const release::Contents& contents) {
  std::string base;
  for (const std::string_view text : texts_of(contents)) append(base, text, '\n');
  return base;
}

std::optional<std::string> text_of_input(const installed::Revision& revision, const Value& input) {
  return input.is_string() ? std::string(input.string()) : manifest::apply_delta(input, delta_base(revision.contents));
}

}  // namespace

std::vector<manifest::Object> post_render(const Situation& situation, const std::vector<manifest::Object>& objects,
                                          Rendering& rendering) {
  std::string input = release::join_documents(rendering.contents.manifests);
  if (situation.inputs.helm->post_renders_hooks) input += release::join_documents(rendering.contents.hooks);
  rendering.contents = with_documents(situation, situation.request.post_renderer(input), rendering.contents);
  rendering.post_renderer_input = manifest::make_delta(input, delta_base(rendering.contents));

  SecretTraces traces(objects, situation.inputs);
  std::vector<manifest::Object> result = parse_objects(rendering.contents, ErrorCode::manifest);
  for (manifest::Object& object : result) object.value = traces.mark(object.value);
  return result;
}

manifest::Objects as_post_rendered(const Situation& situation, const manifest::Objects& rendered,
                                   const installed::Revision& revision) {
  std::vector<manifest::Object> objects = rendered.manifests;
  objects.insert(objects.end(), rendered.hooks.begin(), rendered.hooks.end());
  SecretTraces traces(objects, situation.inputs);
  const auto traced = [&](const std::vector<manifest::StoredObject>& role) {
    std::vector<manifest::Object> marked;
    for (const manifest::StoredObject& it : role)
      marked.emplace_back(it.marked_object()).value = traces.mark(it.reveal());
    return marked;
  };
  return {.manifests = traced(revision.objects.manifests), .hooks = traced(revision.objects.hooks)};
}

bool post_renders_as_before(const Situation& situation, const installed::Revision& revision, const Value& input) {
  const std::optional<std::string> text = text_of_input(revision, input);
  return text && texts_of(with_documents(situation, situation.request.post_renderer(*text), revision.contents)) ==
                     texts_of(revision.contents);
}

manifest::Objects before_post_renderer(const Situation& situation, const installed::Revision& revision) {
  const auto& input = revision.memory ? revision.memory->fingerprint.post_renderer_input : std::nullopt;
  const std::optional<std::string> text = input ? text_of_input(revision, *input) : std::nullopt;
  const release::Contents contents = text ? with_documents(situation, *text, revision.contents) : revision.contents;
  return manifest::canonical_objects(parse_objects(contents, ErrorCode::release), {}, situation.namespace_name(),
                                     situation.scopes);
}

Source post_renderer_source() { return {Source::Kind::input, "the post-renderer"}; }

void wait_for_post_renderer(const Situation& situation, Rendering& rendering) {
  const Source source = post_renderer_source();
  const auto blur = [&](std::vector<manifest::Object>& objects) {
    for (manifest::Object& object : objects) {
      object.value = make_unknown(source, UnknownType::map);
      object.conditional = true;
      object.decided_by = {source};
    }
  };
  blur(rendering.objects.manifests);
  if (situation.inputs.helm->post_renders_hooks) blur(rendering.objects.hooks);
  rendering.complete = false;
  rendering.warnings.push_back({NoticeCode::post_renderer_waits,
                                "The post-renderer cannot run until every input and generated value is known, so the "
                                "plan cannot tell what it will make of the objects."});
}

}  // namespace chartplan::planner
