#include "core/helmfile/release.h"

#include <algorithm>
#include <array>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/helmfile/typed.h"
#include "core/helmfile/types.h"
#include "core/value/go_type.h"
#include "core/value/text.h"
#include "core/yaml/marked.h"
#include "core/yaml/written.h"

namespace chartplan::helmfile {
namespace {

constexpr int most_rounds = 6;  // helmfile's

std::string id_of(std::string_view kube_context, std::string_view namespace_name, std::string_view name) {
  if (!kube_context.empty()) return concat(kube_context, '/', namespace_name, '/', name);
  return namespace_name.empty() ? std::string(name) : concat(namespace_name, '/', name);
}

// ---- Inheriting ----

class Inheritance {
 public:
  explicit Inheritance(const Node& state) : state_(state) {}

  Node of_release(const Node& release) {
    Node all;
    std::vector<std::string> taken;
    for (const Node& entry : release["inherit"].items()) taken.push_back(entry["template"].text());
    for (const Node& entry : state_["defaultInherit"].items()) {
      const std::string name(trim_space(entry.text()));
      if (name.empty() || std::ranges::count(taken, name) > 0) continue;
      all.merge(of_template(name, entry), Node::Lists::append);
      taken.push_back(name);
    }
    return with_parents(std::move(all), release).detached();
  }

 private:
  Node with_parents(Node all, const Node& heir) {
    for (const Node& entry : heir["inherit"].items()) {
      const std::string name = entry["template"].text();
      if (name.empty()) entry.refuse("needs a `template`");
      Node parent = of_template(name, entry);
      for (const Node& field : entry["except"].items()) parent.erase(exception_named(field));
      all.merge(parent, Node::Lists::append);
    }
    all.merge(heir, Node::Lists::append);
    all.erase("inherit");
    return all;
  }

  Node of_template(const std::string& name, const Node& asking) {
    const Nesting nesting;
    const Node& found = state_["templates"][name];
    if (!found.is_set()) asking.refuse(concat("there is no template ", name));
    const bool is_cycle = std::ranges::count(path_, name) > 0;
    path_.push_back(name);
    if (is_cycle) asking.refuse(concat("templates inherit in a cycle: ", join(path_, " -> ")));
    Node whole = with_parents({}, found);
    path_.pop_back();
    return whole;
  }

  static std::string exception_named(const Node& field) {
    constexpr std::array allowed{"labels", "values", "valuesTemplate", "set", "setTemplate", "setString", "secrets"};
    std::string name = field.text();
    if (std::ranges::count(allowed, name) == 0) field.refuse(concat("must be one of ", join(allowed, ", ")));
    return name;
  }

  const Node& state_;
  std::vector<std::string> path_;
};

// ---- The second stage ----

Value dot_with(const State& state, std::vector<GoObject::Field> release) {
  static const GoType type{"state.releaseTemplateData"};
  static const GoType release_type{"state.releaseTemplateDataRelease"};
  return make_object(type, std::vector<GoObject::Field>{{"Environment", state.environment_object},
                                                        {"Release", make_object(release_type, std::move(release))},
                                                        {"Values", state.values},
                                                        {"StateValues", state.values},
                                                        {"KubeContext", state.kube_context},
                                                        {"Namespace", state.namespace_name},
                                                        {"Chart", state.chart}});
}

Value trimmed(const Value& string) {
  if (!string.is_string()) return string;
  return Value(trim_space(string.revealed().string())).sensitive_if(string.is_sensitive());
}

// Renders a release's fields with what .Release was in the round before, until that stays the same.
class SecondStage {
 public:
  SecondStage(Reading& reading, const State& state) : reading_(reading), state_(state) {}

  Node finish(const Node& release, const std::string& kube_context) {
    Node rendered = release;
    for (int round = 0; round < most_rounds; ++round) {
      const std::vector<GoObject::Field> before = release_object_of(rendered, kube_context);
      dot_ = dot_with(state_, before);
      rendered = with_names_rendered(release);
      const auto is_same = [](const auto& a, const auto& b) { return identical(a.value, b.value); };
      if (std::ranges::equal(before, release_object_of(rendered, kube_context), is_same)) {
        return with_rest_rendered(std::move(rendered));
      }
    }
    release.refuse("the templates in its fields refer to each other without end");
  }

 private:
  static std::vector<GoObject::Field> release_object_of(const Node& release, const std::string& kube_context) {
    const auto text = [&](std::string_view name) { return release[name].is_set() ? release[name].value() : ""; };
    std::vector<Value::Entry> labels;
    for (const auto& [key, label] : release["labels"].fields()) labels.push_back({key, label.value()});
    return {{"Name", text("name")},
            {"Namespace", text("namespace")},
            {"Labels", Value::of_map(std::move(labels), &string_map_type)},
            {"Chart", text("chart")},
            {"ChartVersion", text("version")},
            {"KubeContext", kube_context}};
  }

  Value render(const Value& text, const Node& field) const {
    return reading_.templates.render_field(text, field.place(), state_.folder, dot_);
  }

  // What is no string stays.
  Node rendered(const Node& field) const {
    return eventual_kind(field.value()) == Kind::string ? field.with_value(render(field.value(), field)) : field;
  }

  template <typename Render>
  static Node each(const Node& list, const Render& render_item) {
    std::vector<Node> items;
    for (const Node& item : list.items()) items.push_back(render_item(item));
    return list.with_items(std::move(items));
  }

  Node each_rendered(const Node& list) const {
    return each(list, [this](const Node& item) { return rendered(item); });
  }

  Node with_names_rendered(Node release) const {
    for (const std::string_view name : {"name", "namespace", "chart", "version"}) {
      release.set(name, release[name].with_value(trimmed(rendered(release[name]).value())));
    }
    Node labels = release["labels"];
    for (const auto& [key, label] : release["labels"].fields()) labels.set(key, rendered(label));
    release.set("labels", std::move(labels));
    return release;
  }

  Node with_rest_rendered(Node release) const {
    for (const std::string_view name : {"installed", "wait", "verify"}) {
      const Node& source = release[concat(name, "Template")];
      if (source.is_set()) release.set(name, flag_from(source));
    }
    for (const std::string_view name : {"needs", "secrets"}) release.set(name, each_rendered(release[name]));
    Node values = each(release["valuesTemplate"], [this](const Node& entry) { return values_from(entry); });
    values.merge(each_rendered(release["values"]), Node::Lists::append);
    release.set("values", std::move(values));
    Node assignments = each(release["setTemplate"], [this](const Node& entry) { return assignment_from(entry); });
    assignments.merge(release["set"], Node::Lists::append);
    release.set("set", std::move(assignments));
    return release;
  }

  // The first document of what the text renders to.
  Value rendered_document(const Value& text, const Node& field) const {
    const Value output = render(text, field);
    try {
      const Value documents = with_marks_on_scalars(yaml::read_marked(output, yaml::read_first_written));
      return documents.items().empty() ? Value() : documents.items()[0];
    } catch (const Error& error) {
      if (error.is_fatal()) throw;
      field.place().refuse(concat("in what this renders to: ", error.gist()), error.code());
    }
  }

  Node flag_from(const Node& source) const {
    const Value written = rendered_document(source.value(), source);
    return {written.is_nil() ? Value::of_bytes("false") : written, flag_type, source.place()};
  }

  // A map is rendered as YAML text, so a template can give a number.
  Node values_from(const Node& entry) const {
    if (!entry.value().is_map()) return rendered(entry);
    return entry.with_value(rendered_document(write_yaml(typed(entry.value(), entry.place(), Keys::spell)), entry));
  }

  Node assignment_from(Node entry) const {
    for (const std::string_view name : {"name", "value", "file"}) entry.set(name, rendered(entry[name]));
    entry.set("values", each_rendered(entry["values"]));
    return entry;
  }

  Reading& reading_;
  const State& state_;
  Value dot_;
};

// An entry takes the parts that it leaves out from the release that has it.
std::string full_id_of_need(std::string_view need, const Release& release) {
  std::vector<std::string_view> parts = split(need, "/");
  const auto take_last = [&](std::string_view otherwise) {
    if (parts.empty()) return otherwise;
    const std::string_view last = parts.back();
    parts.pop_back();
    return last;
  };
  const std::string_view name = take_last("");
  const std::string_view namespace_name = take_last(release.namespace_name);
  return id_of(parts.empty() ? release.kube_context : join(parts, "/"), namespace_name, name);
}

std::string first_of(const std::string& text, const std::string& otherwise) { return text.empty() ? otherwise : text; }

Release settle(const State& state, const Node& fields, const std::string& kube_context) {
  Release release{.fields = fields,
                  .name = fields["name"].text(),
                  .namespace_name = first_of(state.namespace_name, fields["namespace"].text()),
                  .kube_context = first_of(state.kube_context, kube_context),
                  .chart = fields["chart"].text(),
                  .version = fields["version"].text()};
  if (release.chart.empty()) fields.refuse("needs a `chart`");
  if (release.name.empty()) fields.refuse("needs a `name`");
  for (const std::string& need : fields["needs"].texts()) release.needs.push_back(full_id_of_need(need, release));
  for (const auto& [key, label] : fields["labels"].fields()) release.labels[key] = label.value();
  release.labels["name"] = release.name;
  release.labels["namespace"] = release.namespace_name;
  release.labels["chart"] = split(release.chart, "/").back();
  return release;
}

}  // namespace

std::string Release::id() const { return id_of(kube_context, namespace_name, name); }

const Node& Release::setting(const State& state, std::string_view name_of_field) const {
  return fields[name_of_field].is_set() ? fields[name_of_field] : state.fields["helmDefaults"][name_of_field];
}

std::vector<Release> releases_of(Reading& reading, const State& state) {
  const std::string default_context =
      first_of(reading.options.kube_context, state.fields["helmDefaults"]["kubeContext"].text());
  std::vector<Release> releases;
  for (const Node& written : state.fields["releases"].items()) {
    try {
      Node fields = Inheritance(state.fields).of_release(written);
      Node labels = fields["labels"];
      labels.merge(state.fields["commonLabels"], Node::Lists::append);
      fields.set("labels", std::move(labels));
      const std::string kube_context = first_of(fields["kubeContext"].text(), default_context);
      releases.push_back(settle(state, SecondStage(reading, state).finish(fields, kube_context), kube_context));
    } catch (const Error& error) {
      if (error.code() != ErrorCode::limit || !error.location().file.empty()) throw;
      written.place().refuse(error.message(), error.code());
    }
  }
  return releases;
}

Value label_map_of(const Release& release) {
  std::vector<Value::Entry> labels;
  for (const auto& [key, label] : release.labels) labels.push_back({key, label});
  return Value::of_map(std::move(labels), &string_map_type);
}

Value dot_for(const State& state, const Release& release) {
  return dot_with(state, {{"Name", release.name},
                          {"Namespace", release.namespace_name},
                          {"Labels", label_map_of(release)},
                          {"Chart", release.chart},
                          {"ChartVersion", release.version},
                          {"KubeContext", release.kube_context}});
}

}  // namespace chartplan::helmfile
