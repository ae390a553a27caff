#include "core/manifest/equivalence.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/base/encoding.h"
#include "core/manifest/content.h"
#include "core/manifest/list_items.h"
#include "core/manifest/quantity.h"

namespace chartplan::manifest {
namespace {

// Where a zero value asks the server, or a controller, to choose.
constexpr auto defaulted_fields = std::to_array<std::string_view>({
    "apiGroup",
    "apiVersion",
    "caBundle",
    "clusterIP",
    "concurrencyPolicy",
    "divisor",
    "dnsPolicy",
    "expirationSeconds",
    "externalTrafficPolicy",
    "failureThreshold",
    "healthCheckNodePort",
    "hostPort",
    "imagePullPolicy",
    "kind",
    "listKind",
    "nodeName",
    "nodePort",
    "path",
    "periodSeconds",
    "persistentVolumeReclaimPolicy",
    "podManagementPolicy",
    "priorityClassName",
    "protocol",
    "restartPolicy",
    "schedulerName",
    "scheme",
    "scope",
    "serviceAccount",
    "serviceAccountName",
    "sessionAffinity",
    "singular",
    "successThreshold",
    "targetPort",
    "terminationMessagePath",
    "terminationMessagePolicy",
    "timeoutSeconds",
    "type",
    "volumeMode",
    "volumeName",
    "whenDeleted",
    "whenScaled",
});

// Where the server stores a zero value, because it does not mean the same as none.
constexpr auto fields_that_keep_zero = std::to_array<std::string_view>({
    "allowPrivilegeEscalation",
    "automountServiceAccountToken",
    "fsGroup",
    "maxUnavailable",
    "minAvailable",
    "runAsGroup",
    "runAsNonRoot",
    "runAsUser",
    "storageClassName",
    "tolerationSeconds",
    "ttlSecondsAfterFinished",
});

template <typename Names>
bool is_among(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool is_zero(const Value& value) {
  if (value.is_bool()) return !value.revealed().boolean();
  return value.is_number() ? value.revealed().number() == 0 : reveal_scalar(value) == "";
}

// Of a duration as Go writes them, such as 1h30m.
std::optional<double> nanoseconds_of(std::string_view text) {
  static constexpr auto units = std::to_array<std::pair<std::string_view, double>>(
      {{"ns", 1}, {"us", 1e3}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}, {"m", 60e9}, {"h", 3600e9}});
  double total = 0;
  do {
    double amount = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), amount, std::chars_format::fixed);
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    const auto* unit = std::ranges::find_if(units, [&](const auto& entry) { return text.starts_with(entry.first); });
    if (fault != std::errc() || unit == units.end()) return std::nullopt;
    text.remove_prefix(unit->first.size());
    total += amount * unit->second;
  } while (!text.empty());
  return std::round(total);
}

bool is_respelled(const std::string& written, const std::string& live, const Schema& schema) {
  if (schema.type == Schema::Type::quantity) {
    const auto quantity = Quantity::parse(written);
    return quantity && quantity->rounded_to_milli() == Quantity::parse(live);
  }
  // An operator that decodes its resource and writes it back turns 1h into 1h0m0s.
  const auto duration = schema.is_custom() ? nanoseconds_of(written) : std::nullopt;
  return duration && duration == nanoseconds_of(live);
}

bool is_scalar_stored_as(const Value& written, const Value& live, std::string_view name, const Schema& schema) {
  if (same_meaning(written, live, schema)) return true;
  if (schema.type != Schema::Type::text && is_zero(written)) {
    if (live.is_nil()) return schema.is_custom() || !is_among(fields_that_keep_zero, name);
    if (is_among(defaulted_fields, name) && (!schema.is_custom() || name == "caBundle")) return true;
  }
  const auto written_text = reveal_scalar(written);
  const auto live_text = reveal_scalar(live);
  if (!written_text || !live_text) return false;
  if (written.is_number() != live.is_number() && written_text == live_text) return true;
  return is_respelled(*written_text, *live_text, schema);
}

bool are_items_stored_as(std::span<const Value> written, std::span<const Value> live, const Schema& schema) {
  const auto is_item_stored_as = [&](const Value& a, const Value& b) { return is_stored_as(a, b, "", schema.item()); };
  if (!schema.is_merged()) return std::ranges::equal(written, live, is_item_stored_as);
  const KeyedItems own_items(written, schema.key_names());
  const KeyedItems live_items(live, schema.key_names());
  return std::ranges::all_of(written, [&](const Value& item) {
    return own_items.is_overridden(item) || is_item_stored_as(item, live_items.like(item));
  });
}

}  // namespace

bool same_meaning(const Value& a, const Value& b, const Schema& schema) {
  if (same_content(a, b)) return true;
  if (schema.type != Schema::Type::quantity && schema.type != Schema::Type::bytes) return false;
  const auto x = reveal_scalar(a);
  const auto y = reveal_scalar(b);
  if (!x || !y) return false;
  if (schema.type == Schema::Type::quantity) {
    const auto quantity = Quantity::parse(*x);
    return quantity && quantity == Quantity::parse(*y);
  }
  const auto bytes = from_base64(*x);
  return bytes && bytes == from_base64(*y);
}

bool is_stored_as(const Value& written, const Value& live, std::string_view name, const Schema& schema) {
  if (written.is_sensitive() || live.is_sensitive())
    return is_stored_as(written.revealed().value(), live.revealed().value(), name, schema);
  if (written.is_nil() || (live.is_nil() && schema.type == Schema::Type::undeclared)) return true;
  if (!is_collection(written)) return is_scalar_stored_as(written, live, name, schema);
  if (!live.is_nil() && live.kind() != written.kind()) return false;
  const Nesting nesting;
  if (written.is_list()) return are_items_stored_as(written.items(), live.items(), schema);
  return std::ranges::all_of(written.map(), [&](const Map::Entry& entry) {
    const std::string_view key = entry.key.string();
    return is_stored_as(entry.value, live[key], key, schema.field(key));
  });
}

bool may_be_filled_in(const Value& live, std::string_view name, const Schema& schema) {
  if (schema.type == Schema::Type::text) return false;
  if (name == "status") return true;  // a claim's template has one too
  return schema.is_custom() || is_among(defaulted_fields, name) || is_stored_as(live, {}, name, schema);
}

bool has_more_keys(const Value& written, const Value& live) {
  if (written.is_sensitive() || live.is_sensitive())
    return has_more_keys(written.revealed().value(), live.revealed().value());
  const Nesting nesting;
  if (written.is_map() && live.is_map()) {
    return std::ranges::any_of(live.map(), [&](const Map::Entry& entry) {
      const Value* own = written.map().find(entry.key.string());
      return own == nullptr || has_more_keys(*own, entry.value);
    });
  }
  const auto has_no_more = [](const Value& a, const Value& b) { return !has_more_keys(a, b); };
  const auto [in_written, in_live] = std::ranges::mismatch(written.items(), live.items(), has_no_more);
  return in_written != written.items().end() && in_live != live.items().end();
}

}  // namespace chartplan::manifest
