#include "core/report/embedded.h"

#include <algorithm>
#include <map>

#include "core/base/budget.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/manifest/content.h"
#include "core/yaml/yaml.h"

namespace chartplan::report {
namespace {

// A string may hold anything. One that cannot be read, or only at great cost, is shown as text.
template <typename Read>
std::optional<Value> attempt(const Read& read) {
  Limits limits = Budget::limits();
  limits.nesting = std::min<std::size_t>(limits.nesting, 200);
  limits.alias_bytes = std::min<std::size_t>(limits.alias_bytes, 1U << 20U);
  const Budget budget(limits, Budget::cancellation());
  try {
    Value value = read();
    if (manifest::is_collection(value)) return value;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cancelled) throw;
  }
  return std::nullopt;
}

std::optional<Value> read_embedded_yaml(std::string_view text) {
  if (!contains(text, "\n")) return std::nullopt;
  return attempt([&] {
    const std::vector<Value> documents = yaml::read_manifests(text);
    return documents.size() == 1 ? documents[0] : Value();
  });
}

// Counts words up on one side and down on the other.
class WordBalance {
 public:
  void add_text(std::string_view text, int sign) {
    // What is left are the characters that only lay YAML out.
    constexpr std::string_view layout = " \t\r\n:,-[]{}|>\"'";
    for (std::size_t start = 0; (start = text.find_first_not_of(layout, start)) != std::string_view::npos;) {
      const std::size_t end = std::min(text.find_first_of(layout, start), text.size());
      counts_[std::string(text.substr(start, end - start))] += sign;
      start = end;
    }
  }

  void add_value(const Value& value, int sign) {
    const Nesting nesting;
    if (const auto scalar = manifest::reveal_scalar(value)) add_text(*scalar, sign);
    for (const Value& item : value.items()) add_value(item, sign);
    if (!value.is_map()) return;
    for (const auto& [key, entry] : value.map()) {
      add_text(key.string(), sign);
      add_value(entry, sign);
    }
  }

  bool is_even() const {
    return std::ranges::all_of(counts_, [](const auto& word) { return word.second == 0 || word.first == "null"; });
  }

 private:
  std::map<std::string, int> counts_;
};

bool account_for_every_word(const std::vector<manifest::FieldChange>& fields, std::string_view before,
                            std::string_view after) {
  WordBalance balance;
  balance.add_text(before, 1);
  balance.add_text(after, -1);
  for (const manifest::FieldChange& field : fields) {
    balance.add_value(field.before, -1);
    balance.add_value(field.after, 1);
    if (field.edit != manifest::Edit::change && !field.path.back().index) {
      balance.add_text(field.path.back().key, field.edit == manifest::Edit::add ? 1 : -1);
    }
  }
  return balance.is_even();
}

// Under a key of its own, so that a document that looks like a Kubernetes object is still compared as it is written.
std::vector<manifest::FieldChange> diff_as_written(const Value& before, const Value& after) {
  auto fields = manifest::diff(Value::of_map({{"spec", before}}), Value::of_map({{"spec", after}}));
  for (manifest::FieldChange& field : fields) field.path.erase(field.path.begin());
  return fields;
}

}  // namespace

std::optional<Value> read_embedded_json(std::string_view text) {
  const std::string_view start = trim_leading_space(text);
  if (!start.starts_with('{') && !start.starts_with('[')) return std::nullopt;
  return attempt([&] { return yaml::read_json(text, yaml::JsonNumbers::keep_integers); });
}

std::optional<EmbeddedChange> compare_embedded(std::string_view before, std::string_view after) {
  std::optional<Value> old_document = read_embedded_json(before);
  const bool is_json = old_document.has_value();
  if (!is_json) old_document = read_embedded_yaml(before);
  if (!old_document) return std::nullopt;
  const std::optional<Value> document = is_json ? read_embedded_json(after) : read_embedded_yaml(after);
  if (!document || document->kind() != old_document->kind()) return std::nullopt;

  const std::vector<manifest::FieldChange> fields = diff_as_written(*old_document, *document);
  if (!is_json && !account_for_every_word(fields, before, after)) return std::nullopt;
  EmbeddedChange change{is_json, *document};
  for (const manifest::FieldChange& field : fields) {
    change.fields.push_back({field.edit, field.path, redact(field.before), redact(field.after)});
  }
  return change;
}

}  // namespace chartplan::report
