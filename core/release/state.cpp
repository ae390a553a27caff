#include "core/release/state.h"

#include "core/release/stored_json.h"
#include "core/value/marks.h"

namespace chartplan::release {
namespace {

Value write_document(const Document& document) {
  return Value::of_map({{"source", document.source}, {"text", document.text}});
}

Document read_document(const StoredJson& json) { return {json["source"].text(), json["text"].text()}; }

}  // namespace

std::string write_state(const State& state) {
  return write_stored(Value::of_map({{"format_version", state_format.version},
                                     {"name", state.name},
                                     {"namespace", state.namespace_name},
                                     {"revision", Value::of_int(state.revision)},
                                     {"chart_version", state.chart_version},
                                     {"defaults", reveal(state.defaults)},
                                     {"values", reveal(state.values)},
                                     {"manifests", list_of(state.contents.manifests, write_document)},
                                     {"hooks", list_of(state.contents.hooks, write_document)},
                                     {"crds", list_of(state.contents.crds, write_document)},
                                     {"notes", state.contents.notes},
                                     {"memory", state.memory}}));
}

State read_state(std::string_view json) {
  const auto state = StoredJson::open(json, state_format);
  return {.name = state["name"].text(),
          .namespace_name = state["namespace"].text(),
          .revision = state["revision"].integer(),
          .chart_version = state["chart_version"].text(),
          .defaults = state["defaults"].map(),
          .values = state["values"].map(),
          .contents = {.manifests = state["manifests"].each(read_document),
                       .hooks = state["hooks"].each(read_document),
                       .crds = state["crds"].each(read_document),
                       .notes = state["notes"].text()},
          .memory = state["memory"].text()};
}

}  // namespace chartplan::release
