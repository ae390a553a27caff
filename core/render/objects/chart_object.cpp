// .Chart: a struct in some Helm versions, and in others a map with the same names.

#include "core/base/strings.h"
#include "core/render/objects/objects.h"
#include "core/render/objects/struct.h"
#include "core/value/print.h"

namespace chartplan::render {
namespace {

Value embedded_metadata(const Value& self, std::span<const Value> /*arguments*/);

struct ChartTypes {
  GoType chart{"struct { chart.Metadata; IsRoot bool }", Kind::nil, {{"Metadata", {}, embedded_metadata}}};
  GoType metadata{"chart.Metadata"};
  GoType maintainer{"*chart.Maintainer"};
  GoType maintainers{"[]*chart.Maintainer"};
  GoType dependency{"*chart.Dependency"};
  GoType dependencies{"[]*chart.Dependency"};
};

const ChartTypes& chart_types() {
  static const ChartTypes types;
  return types;
}

// Its fields are those of the metadata, which it embeds, and then IsRoot.
class ChartStruct final : public TaggedStruct {
 public:
  ChartStruct(std::vector<TaggedField> fields, Value metadata)
      : TaggedStruct(chart_types().chart, std::move(fields)), metadata_(std::move(metadata)) {}

  const Value& metadata() const { return metadata_; }

  std::optional<std::string> to_string() const override {
    return concat('{', print_value(metadata_), ' ', print_value(fields().back().value), '}');
  }

 private:
  Value metadata_;
};

Value embedded_metadata(const Value& self, std::span<const Value> /*arguments*/) {
  return dynamic_cast<const ChartStruct&>(self.object()).metadata();
}

class ChartBuilder {
 public:
  explicit ChartBuilder(bool as_maps) : as_maps_(as_maps) {}

  Value build(const chart::Metadata& metadata, bool is_root) const {
    std::vector<TaggedField> fields = fields_of(metadata);
    const Value embedded = as_maps_ ? Value() : record(chart_types().metadata, fields);
    fields.push_back({"IsRoot", "IsRoot", is_root, keep});
    return as_maps_ ? record(chart_types().chart, fields) : make_object<ChartStruct>(std::move(fields), embedded);
  }

 private:
  static constexpr auto keep = TaggedField::IfEmpty::keep;

  std::vector<TaggedField> fields_of(const chart::Metadata& metadata) const {
    std::vector<Value::Entry> annotations;
    for (const auto& [key, text] : metadata.annotations) annotations.push_back({key, text});
    const auto dependencies = metadata.dependencies.value_or(std::vector<chart::Dependency>());
    return {
        {"Name", "name", metadata.name},
        {"Home", "home", metadata.home},
        {"Sources", "sources", list(metadata.sources, &string_list_type)},
        {"Version", "version", metadata.version},
        {"Description", "description", metadata.description},
        {"Keywords", "keywords", list(metadata.keywords, &string_list_type)},
        {"Maintainers", "maintainers", list(metadata.maintainers, &chart_types().maintainers)},
        {"Icon", "icon", metadata.icon},
        {"APIVersion", "apiVersion", metadata.api_version},
        {"Condition", "condition", metadata.condition},
        {"Tags", "tags", metadata.tags},
        {"AppVersion", "appVersion", metadata.app_version},
        {"Deprecated", "deprecated", metadata.deprecated},
        {"Annotations", "annotations", make<Map>(std::move(annotations), &string_map_type, true)},
        {"KubeVersion", "kubeVersion", metadata.kube_version},
        {"Dependencies", "dependencies", list(dependencies, &chart_types().dependencies)},
        {"Type", "type", metadata.type},
    };
  }

  static Value item(const std::string& text) { return text; }
  static Value item(const Value& any) { return deep_copy(any); }

  Value item(const chart::Maintainer& maintainer) const {
    return record(chart_types().maintainer, {
                                                {"Name", "name", maintainer.name},
                                                {"Email", "email", maintainer.email},
                                                {"URL", "url", maintainer.url},
                                            });
  }

  Value item(const chart::Dependency& dependency) const {
    const std::vector<TaggedField> fields{
        {"Name", "name", dependency.name, keep},
        {"Version", "version", dependency.version},
        {"Repository", "repository", dependency.repository, keep},
        {"Condition", "condition", dependency.condition},
        {"Tags", "tags", list(dependency.tags, &string_list_type)},
        {"Enabled", "enabled", dependency.enabled},
        {"ImportValues", "import-values", list(dependency.import_values, nullptr)},
        {"Alias", "alias", dependency.alias},
    };
    return record(chart_types().dependency, fields);
  }

  Value list(const auto& sources, const GoType* type) const {
    std::vector<Value> items;
    items.reserve(sources.size());
    for (const auto& source : sources) items.push_back(item(source));
    return make<List>(std::move(items), as_maps_ ? nullptr : type, !as_maps_);
  }

  Value record(const GoType& type, const std::vector<TaggedField>& fields) const {
    if (!as_maps_) return make_object<TaggedStruct>(type, fields);
    std::vector<Value::Entry> entries;
    entries.reserve(fields.size());
    for (const TaggedField& field : fields) entries.push_back({field.name, field.value});
    return Value::of_map(std::move(entries));
  }

  bool as_maps_;
};

}  // namespace

Value make_chart_object(const chart::Metadata& metadata, bool is_root, const HelmVersion& helm) {
  return ChartBuilder(helm.chart_is_map).build(metadata, is_root);
}

}  // namespace chartplan::render
