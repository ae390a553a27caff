// The JSON of a memory. docs/stored-formats.md has its top level, and these are the members inside:
// - A draw's `arguments` and `subject` are SHA-256 digests, and the second may be absent. `turn` numbers its label, and
//   is absent for the first.
// - A landing has the real `group`, `kind`, `namespace` and `name` of an object, a `pointer`, `hook`, `field` (the
//   pointer with list items by name) and `lead` (a short digest of the word before the value in a string).
// - Each of the fingerprint's `lookups` is an address with a `digest`. Its `post_renderer` is null, or has that
//   program's input as a `delta` against the manifests. It then holds `inputs` in the fingerprint's place, so that a
//   reader of format 1.0 renders again.
// - Each pointer in `sensitive_fields` maps to null or, for a string that is secret in part, to its `shown` text as a
//   delta against the real one and the offsets of its `masks`.
// - A delta has `parts`, each a [start, size] in the other text or a few bytes of its own, and a `digest` of the
//   result. If that does not match, the field is masked whole, or the chart is rendered again.
// - `guessed_secrets`, `chart_digest`, `rendered_as` and `unread_values` may be absent.
//
// Format 1.0 has the public pieces of such a string and the `post_renderer_input` in full, and names objects as a plan
// shows them. Memory is read from the newest revision, and after a failed upgrade from the deployed one as well.
#include "core/memory/memory.h"

#include "core/release/stored_json.h"
#include "core/value/marks.h"

namespace chartplan::memory {
namespace {

using release::list_of;
using release::StoredJson;

std::string text_or_empty(const StoredJson& json) { return json.is_null() ? "" : json.text(); }

Value write_landing(const Landing& landing) {
  return Value::of_map({{"group", landing.place.object.group},
                        {"kind", landing.place.object.kind},
                        {"namespace", landing.place.object.namespace_name},
                        {"name", landing.place.object.name},
                        {"pointer", landing.pointer},
                        {"field", landing.place.field},
                        {"lead", landing.lead},
                        {"hook", landing.place.in_hook}});
}

Landing read_landing(const StoredJson& json) {
  const manifest::ObjectKey object{text_or_empty(json["group"]), json["kind"].text(), json["namespace"].text(),
                                   json["name"].text()};
  return {
      {object, json["hook"].flag(), text_or_empty(json["field"])}, json["pointer"].text(), text_or_empty(json["lead"])};
}

Value write_draw(const RememberedDraw& draw) {
  const render::DrawId& id = draw.id;
  Value json = Value::of_map({{"file", id.file.view()},
                              {"origin", id.origin.view()},
                              {"function", id.function.view()},
                              {"arguments", id.arguments.view()},
                              {"ordinal", Value::of_int(id.ordinal)},
                              {"value", reveal(draw.value)},
                              {"landings", list_of(draw.landings, write_landing)}});
  if (id.turn > 0) json.map().set("turn", Value::of_int(id.turn));
  if (!id.subject.empty()) json.map().set("subject", id.subject.view());
  return json;
}

RememberedDraw read_draw(const StoredJson& json) {
  if (json["value"].is_null()) json["value"].reject("set");
  return {.id = {.file = json["file"].text(),
                 .origin = json["origin"].text(),
                 .function = json["function"].text(),
                 .arguments = json["arguments"].text(),
                 .ordinal = json["ordinal"].integer(),
                 .turn = json["turn"].is_null() ? 0 : json["turn"].integer(),
                 .subject = text_or_empty(json["subject"])},
          .value = json["value"].value(),
          .landings = json["landings"].each(read_landing)};
}

Value write_lookup(const RememberedLookup& lookup) {
  return Value::of_map({{"api_version", lookup.address.api_version},
                        {"kind", lookup.address.kind},
                        {"namespace", lookup.address.namespace_name},
                        {"name", lookup.address.name},
                        {"digest", lookup.digest}});
}

RememberedLookup read_lookup(const StoredJson& json) {
  return {.address = {json["api_version"].text(), json["kind"].text(), json["namespace"].text(), json["name"].text()},
          .digest = json["digest"].text()};
}

// A reader of format 1.0 skips the delta, and would take the release for one that no post-renderer touched. So it finds
// no digest of the inputs either, and renders again.
Value write_fingerprint(const Fingerprint& print) {
  const Value input = print.post_renderer_input.value_or(Value());
  const Value delta = input.is_map() ? Value::of_map({{"inputs", print.inputs}, {"delta", input}}) : Value();
  return Value::of_map({{"inputs", input.is_map() ? "" : print.inputs},
                        {"marks", print.marks},
                        {"kube_version", print.kube_version},
                        {"api_versions", list_of(print.api_versions)},
                        {"discovered", print.is_discovered},
                        {"lookups", list_of(print.lookups, write_lookup)},
                        {"post_renderer", delta},
                        {"post_renderer_input", input.is_map() ? Value() : input}});
}

Fingerprint read_fingerprint(const StoredJson& json) {
  const StoredJson post_renderer = json["post_renderer"];
  std::optional<Value> input;
  if (!json["post_renderer_input"].is_null()) input = json["post_renderer_input"].text();
  if (!post_renderer.is_null()) input = post_renderer["delta"].map();
  return {.inputs = (post_renderer.is_null() ? json : post_renderer)["inputs"].text(),
          .marks = json["marks"].text(),
          .kube_version = json["kube_version"].text(),
          .api_versions = json["api_versions"].texts(),
          .is_discovered = json["discovered"].flag(),
          .lookups = json["lookups"].each(read_lookup),
          .post_renderer_input = std::move(input)};
}

}  // namespace

std::string write_memory(const Memory& memory) {
  return release::write_stored(
      Value::of_map({{"format_version", release::memory_format.version},
                     {"draws", list_of(memory.draws, write_draw)},
                     {"fingerprint", write_fingerprint(memory.fingerprint)},
                     {"sensitive_fields", memory.sensitive_fields},
                     {"sensitive_values", list_of(memory.sensitive_values)},
                     {"guessed_secrets", memory.has_guessed_secrets},
                     {"chart_digest", memory.chart_digest},
                     {"rendered_as", memory.rendered_as},
                     {"unread_values", memory.unread_values ? list_of(*memory.unread_values) : Value()}}));
}

Memory read_memory(std::string_view json) {
  const auto memory = StoredJson::open(json, release::memory_format);
  return {.draws = memory["draws"].each(read_draw),
          .fingerprint = read_fingerprint(memory["fingerprint"]),
          .sensitive_fields = memory["sensitive_fields"].map(),
          .sensitive_values = memory["sensitive_values"].texts(),
          .has_guessed_secrets = !memory["guessed_secrets"].is_null() && memory["guessed_secrets"].flag(),
          .chart_digest = text_or_empty(memory["chart_digest"]),
          .rendered_as = text_or_empty(memory["rendered_as"]),
          .unread_values =
              memory["unread_values"].is_null() ? std::nullopt : std::optional(memory["unread_values"].texts()),
          .is_format_1_0 = memory["format_version"].text() == "1.0"};
}

}  // namespace chartplan::memory
