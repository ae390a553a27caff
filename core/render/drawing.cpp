#include "core/render/drawing.h"

#include <algorithm>

#include "core/base/budget.h"
#include "core/base/digest.h"
#include "core/base/numbers.h"
#include "core/base/strings.h"
#include "core/functions/certificate.h"
#include "core/template/call_rule.h"
#include "core/template/execution.h"
#include "core/value/truth.h"
#include "core/yaml/yaml.h"

namespace chartplan::render {
namespace {

Value to_document(const Value& drawn) {
  if (drawn.is_int()) return concat(drawn.integer());  // JSON would round it
  if (!drawn.is_object()) return drawn;
  return Value::of_map({{"Cert", *drawn.object().find("Cert")}, {"Key", *drawn.object().find("Key")}});
}

// `holes` is what the call would give if nothing were remembered.
Value from_document(const Value& document, Kind kind, const std::function<Value()>& holes) {
  if (kind != Kind::object && document.is_map()) return holes();
  if (kind == Kind::integer) return Value::of_int(parse_int(document.string_or()).value_or(0)).with_sensitive();
  if (kind != Kind::object) return Value(document.string_or()).with_sensitive();
  if (!has_lost_part(document)) return functions::make_certificate(document["Cert"], document["Key"]).with_sensitive();
  const auto part = [&](std::string_view name) {
    return document[name].string_or().empty() ? *holes().object().find(name) : document[name].with_sensitive();
  };
  return functions::make_certificate(part("Cert"), part("Key"));
}

// Revealed, and with "" for what is lost.
Value as_found(const Value& argument, const std::set<std::uint64_t>& lost) {
  const auto is_lost = [&](const Source& source) { return lost.contains(source.draw); };
  if (argument.is_object() && marks_of(argument).any() &&
      &argument.revealed().object().type() == &functions::certificate_type) {
    return functions::make_certificate(as_found(*argument.revealed().object().find("Cert"), lost),
                                       as_found(*argument.revealed().object().find("Key"), lost));
  }
  const bool is_all_lost = !lost.empty() && eventual_kind(argument) == Kind::string && has_holes(argument) &&
                           std::ranges::all_of(sources_of(argument), is_lost);
  return is_all_lost ? "" : reveal(argument);
}

// A size of zero, or nothing to shuffle or encrypt, gives the empty string.
bool gives_something(const tmpl::Call& call) {
  return call.function.result == Kind::string && std::ranges::all_of(call.arguments, [](const Value& argument) {
           return argument.is_int() ? argument.revealed().integer() > 0 : known_truth(argument) == true;
         });
}

Value hole_for(const tmpl::Call& call, const DrawId& id, const Value& ordinal) {
  std::vector inputs(call.arguments.begin(), call.arguments.end());
  inputs.insert(inputs.end(), {make_unknown(id.source(), UnknownType::any), ordinal});
  const auto part = [&](std::string_view name, Kind kind, bool non_empty) {
    NewHole hole = NewHole::derived(name, inputs, kind);
    if (call.function.name == "randAscii") hole.maybe_with_actions();
    return hole.sensitive().non_empty(non_empty).within_scalar().detached().value();
  };
  if (call.function.result != Kind::object) return part("draw", call.function.result, gives_something(call));
  return functions::make_certificate(part("Cert", Kind::string, true), part("Key", Kind::string, true));
}

// A word, or a number. Longer text is content, which may be edited without becoming another thing.
bool is_name(const Value& value) {
  return value.is_number() || (value.is_string() && value.string().find_first_of(" \n") == std::string_view::npos);
}

// Nil if the round has no name.
Value name_of(const tmpl::Round& round) {
  if (!round.key.is_int()) return reveal(round.key);
  if (!round.element.is_map() && !round.element.is_list()) return reveal(round.element);
  for (const std::string_view field : {"name", "username", "user", "id", "key"}) {
    if (const Value& name = round.element.revealed()[field]; !name.is_nil()) return reveal(name);
  }
  return {};
}

std::vector<std::string> names_of(const tmpl::Round* innermost) {
  std::vector<std::string> names;
  for (const tmpl::Round* round = innermost; round != nullptr; round = round->outer) {
    spend_steps();
    const Value name = name_of(*round);
    if (is_name(name) || has_holes(name)) names.push_back(display(name));
  }
  return names;
}

// Stored memory depends on these bytes.
std::string subject_of(const std::vector<std::string>& names) {
  return names.empty() ? "" : sha256_hex(join(names, "\n") + '\n');
}

void take_for_twin(DrawId& id, const Draws& draws) {
  const auto found = draws.twins.find(id.position());
  if (found == draws.twins.end()) return;
  const DrawId& twin = found->second;
  id.file = twin.file;
  id.turn = twin.turn;
  if (twin.arguments == id.arguments) id.ordinal = twin.ordinal;
}

// How many calls of this sort came before. After a branch on an unknown, that may be unknown.
Value count_call(const tmpl::Call& call, Map& counts, std::string_view sort) {
  const Value* counted = counts.find(sort);
  Value count = counted != nullptr ? *counted : Value::of_int(0);
  call.write(counts, sort, count.is_int() ? Value::of_int(count.integer() + 1) : derive_unknown("next", {&count, 1}));
  return count;
}

}  // namespace

std::string DrawId::label() const {
  if (is_clock()) return std::string(function);
  std::string text =
      concat(turn < 0 ? "a later " : "", function, turn > 0 ? concat(" #", turn + 1) : "", " in ", origin);
  if (file != origin) append(text, " for ", file);
  return text;
}

Source DrawId::source() const {
  return {is_clock() ? Source::Kind::clock : Source::Kind::draw, label(),
          lineage_of_text(concat(file, '\n', origin, '\n', function, '\n', arguments, '\n', ordinal))};
}

bool has_lost_part(const Value& drawn) {
  return drawn.is_map() && (drawn["Cert"].string_or().empty() || drawn["Key"].string_or().empty());
}

Value recall_or_generate(const DrawId& id, const DrawCall& call, Draws& draws, const std::function<Value()>& generate) {
  Value& used = draws.used[id];
  if (const auto found = draws.remembered.find(id); found != draws.remembered.end()) return used = found->second;
  if (used.is_nil() && draws.stand_in) used = draws.stand_in(id, call);
  if (used.is_nil() && draws.missing == Draws::Missing::generate && generate) used = generate();
  if (used.is_nil()) draws.holes.try_emplace(id, call);
  return used;
}

Value draw_value(const tmpl::Call& call, const std::string& file, Map& counts, Draws& draws) {
  constexpr std::size_t steps_per_draw = 200;
  spend_steps(steps_per_draw);
  std::vector<Value> found;
  for (const Value& argument : call.arguments) found.push_back(as_found(argument, draws.lost));
  const DrawCall made{Value::of_list(std::move(found)), names_of(call.execution.innermost_round())};
  const bool are_known = !has_holes(made.arguments);
  const auto shared = [&](std::string_view text) { return *draws.strings.emplace(text).first; };
  DrawId id{.file = shared(file),
            .origin = shared(call.execution.innermost_file()),
            .function = shared(call.function.name),
            .arguments = shared(are_known ? sha256_hex(yaml::write_json(made.arguments)) : ""),
            .subject = subject_of(made.names)};

  const std::string calls = concat(id.origin, '\n', id.function);
  const Value turn = count_call(call, counts, calls);
  const Value count = count_call(call, counts, concat(calls, '\n', lineage_of(made.arguments)));
  id.turn = turn.is_int() ? static_cast<int>(turn.integer()) : -1;
  const bool is_identified = are_known && count.is_int();
  id.ordinal = is_identified ? static_cast<int>(count.integer()) : id.turn;
  if (!is_identified) id.arguments = {};
  take_for_twin(id, draws);
  const auto holes = [&] { return hole_for(call, id, count); };
  if (!is_identified) {
    draws.used.try_emplace(id);
    draws.holes.try_emplace(id, DrawCall{{}, made.names});
    return holes();
  }

  std::function<Value()> generate;
  if (std::ranges::none_of(call.arguments, has_holes)) {  // nothing new can be made of what is lost
    generate = [&] {
      return to_document(run_body(call, made.arguments.items(), std::ranges::any_of(call.arguments, has_secrets)));
    };
  }
  const Value document = recall_or_generate(id, made, draws, generate);
  if (has_lost_part(document)) draws.lost.insert(id.source().draw);
  return document.is_nil() ? holes() : from_document(document, call.function.result, holes);
}

}  // namespace chartplan::render
