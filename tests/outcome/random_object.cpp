#include "tests/outcome/random_object.h"

#include <algorithm>
#include <stdexcept>

#include "core/base/file.h"
#include "core/base/strings.h"
#include "core/outcome/objects.h"
#include "core/outcome/patch/merge_patch.h"
#include "core/remote/cluster/connection.h"
#include "core/yaml/yaml.h"
#include "tests/cluster/api_server.h"

namespace chartplan::testing {
namespace {

constexpr std::string_view widget_definition = R"(
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: outcome.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer}
              tags: {type: array, items: {type: string}}
              settings: {type: object, x-kubernetes-preserve-unknown-fields: true}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [port, scheme]
                items:
                  type: object
                  required: [port]
                  properties: {port: {type: integer}, scheme: {type: string, default: http}, note: {type: string}}
)";

const std::vector<Value>& documents_of_kinds() {
  static const std::vector<Value> documents = yaml::read_all(read_file("tests/outcome/kinds.yaml"));
  return documents;
}

Value with_value_at(const Value& parent, std::span<const std::string_view> steps, const Value& value) {
  if (steps.empty()) return value;
  if (!is_digit(steps[0][0])) {
    Value map = outcome::editable(parent);
    map.map().set(steps[0], with_value_at(parent[steps[0]], steps.subspan(1), value));
    return map;
  }
  std::vector<Value> items(parent.items().begin(), parent.items().end());
  const auto index = static_cast<std::size_t>(steps[0][0] - '0');
  items.resize(std::max(items.size(), index + 1));
  items[index] = with_value_at(items[index], steps.subspan(1), value);
  return Value::of_list(std::move(items));
}

Value some_of(std::span<const Value> items, Dice& dice) {
  std::vector<Value> some;
  for (const Value& item : items) {
    if (!dice.one_in(3)) some.insert(some.begin() + static_cast<std::ptrdiff_t>(dice.below(some.size() + 1)), item);
  }
  return Value::of_list(std::move(some));
}

}  // namespace

release::Cluster& cluster_with_widgets() {
  static remote::Connection connection({.kubeconfig_paths = {ApiServer::shared().file("kubeconfig")}});
  static const std::unique_ptr<release::Cluster> view = [] {
    ApiServer& server = ApiServer::shared();
    server.apply("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.outcome.example.com",
                 widget_definition);
    const auto is_served = [] {
      return connection.view()->discovery().find("outcome.example.com/v1", "Widget") != nullptr;
    };
    if (!eventually(is_served)) throw std::runtime_error("widgets are not served");
    return connection.view();
  }();
  return *view;
}

std::string new_namespace() {
  static int count = 0;
  std::string name = concat("outcome-", ++count);
  ApiServer::shared().apply(concat("/api/v1/namespaces/", name), "{apiVersion: v1, kind: Namespace}");
  return name;
}

std::span<const Value> RandomObject::kinds() { return std::span(documents_of_kinds()).subspan(1); }

RandomObject::RandomObject(Value kind, std::string namespace_name, std::string name)
    : kind_(std::move(kind)), namespace_(std::move(namespace_name)), name_(std::move(name)) {}

void RandomObject::edit(Dice& dice, bool may_be_faulty) {
  if (!edits_.empty() && dice.one_in(3)) {
    edits_.erase(std::next(edits_.begin(), static_cast<std::ptrdiff_t>(dice.below(edits_.size()))));
    return;
  }
  const bool is_in_pod = kind_["pod"].is_string() && !dice.one_in(3);
  const Value& source = is_in_pod ? documents_of_kinds().front() : kind_;
  const bool is_faulty = may_be_faulty && source["faults"].is_map() && dice.one_in(6);
  const auto entries = outcome::entries_of(source[is_faulty ? "faults" : "choices"]);
  const auto [key, values] = dice.pick(std::vector(entries.begin(), entries.end()));
  const std::string pointer = concat(is_in_pod ? kind_["pod"].string() : "", key.string());
  if (pointer.ends_with("/*")) {
    edits_[pointer.substr(0, pointer.size() - 2)] = some_of(values.items(), dice);
  } else {
    edits_[pointer] = dice.pick(values.items());
  }
}

Value RandomObject::rendered() const {
  Value object = outcome::with_metadata(kind_["base"], "name", name_);
  for (const auto& [pointer, value] : edits_)
    object = with_value_at(object, split(std::string_view(pointer).substr(1), "/"), value);
  return object;
}

std::string RandomObject::path() const {
  const std::string_view collection = kind_["path"].string();
  const std::size_t plural = collection.rfind('/');
  const std::string scope = kind_["cluster_wide"].is_nil() ? concat("/namespaces/", namespace_) : "";
  return concat(collection.substr(0, plural), scope, collection.substr(plural), '/', name_);
}

Value RandomObject::live() const {
  const remote::http::Response response = ApiServer::shared().send(ApiServer::shared().request(path()));
  return response.status == 404 ? Value() : yaml::read_json(response.body, yaml::JsonNumbers::keep_integers);
}

outcome::Target RandomObject::target(const Value& old) const {
  return {.old = old, .rendered = rendered(), .live = live(), .is_namespaced = kind_["cluster_wide"].is_nil()};
}

void RandomObject::meddle(Dice& dice) const {
  RandomObject other = *this;
  other.edit(dice, /*may_be_faulty=*/false);
  ApiServer& server = ApiServer::shared();
  if (dice.one_in(4)) {
    server.write("PATCH", path() + "?fieldManager=applier&force=true", "application/apply-patch+yaml",
                 other.rendered());
    return;
  }
  const bool is_strategic = kind_["base"]["kind"].string() != "Widget" && !dice.one_in(3);
  server.write("PATCH", path() + "?fieldManager=editor",
               is_strategic ? "application/strategic-merge-patch+json" : "application/merge-patch+json",
               outcome::make_merge_patch(rendered(), other.rendered()));
}

}  // namespace chartplan::testing
