#include "core/release/record.h"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include "core/base/budget.h"
#include "core/base/encoding.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/gzip.h"
#include "core/yaml/yaml.h"

namespace chartplan::release {
namespace {

// In the order of Status.
constexpr std::array<std::string_view, 9> status_names = {
    "unknown",      "deployed",        "uninstalled",     "superseded",       "failed",
    "uninstalling", "pending-install", "pending-upgrade", "pending-rollback",
};

[[noreturn]] void refuse_record(std::string_view fault) { throw Error(ErrorCode::release, std::string(fault)); }

// Helm leaves out what is empty, so nil passes for every kind. Any other mismatch must not pass for empty.
const Value& record_field(const Value& parent, std::string_view key, Kind kind) {
  const Value& value = parent[key];
  if (!value.is_nil() && value.kind() != kind) refuse_record(concat("its `", key, "` has the wrong type"));
  return value;
}

std::string record_text(const Value& parent, std::string_view key) {
  return std::string(record_field(parent, key, Kind::string).string_or());
}

Value record_map(const Value& parent, std::string_view key) {
  const Value& value = record_field(parent, key, Kind::map);
  return value.is_nil() ? Value::of_map() : value;
}

int record_integer(const Value& parent, std::string_view key) {
  const Value& value = record_field(parent, key, Kind::floating);
  const double number = value.is_nil() ? 0 : value.floating();
  // A hook's weight may be any int64, and only its order matters.
  return static_cast<int>(std::clamp<double>(number, std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
}

std::string record_bytes(std::string_view base64) {
  std::optional<std::string> bytes = from_base64(base64);
  if (!bytes) refuse_record("it is not base64");
  return std::move(*bytes);
}

std::vector<StoredFile> stored_files(const Value& chart, std::string_view key) {
  std::vector<StoredFile> files;
  for (const Value& file : record_field(chart, key, Kind::list).items()) {
    files.push_back({record_text(file, "name"), record_bytes(record_field(file, "data", Kind::string).string_or())});
  }
  return files;
}

std::vector<StoredHook> stored_hooks(const Value& document) {
  std::vector<StoredHook> hooks;
  for (const Value& hook : record_field(document, "hooks", Kind::list).items()) {
    hooks.push_back({.path = record_text(hook, "path"),
                     .manifest = record_text(hook, "manifest"),
                     .weight = record_integer(hook, "weight")});
    for (const Value& event : record_field(hook, "events", Kind::list).items()) {
      hooks.back().events.emplace_back(event.string_or());
    }
  }
  return hooks;
}

// JSON, gzipped and in base64; a Secret adds a second layer of base64. Early versions of Helm did not gzip.
Value unpack_record(const Value& object) {
  const Value& data = object["data"]["release"];
  if (!data.is_string()) refuse_record("it has no `release` entry");
  std::string bytes = record_bytes(data.string());
  if (object["kind"].string_or() != "ConfigMap") bytes = record_bytes(bytes);
  if (chart::is_gzip(bytes)) bytes = chart::gunzip(bytes, Budget::limits().archive_bytes, ErrorCode::release);
  try {
    return yaml::read_json(bytes);
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    refuse_record("it is not JSON");  // the parser's own message quotes the text
  }
}

Record read_record(const Value& document) {
  const Value chart = record_map(document, "chart");
  Record record{
      .name = record_text(document, "name"),
      .namespace_name = record_text(document, "namespace"),
      .revision = record_integer(document, "version"),
      .status = status_named(record_text(record_map(document, "info"), "status")),
      .manifest = record_text(document, "manifest"),
      .hooks = stored_hooks(document),
      .notes = record_text(record_map(document, "info"), "notes"),
      .values = record_map(document, "config"),
      .chart = {.metadata = record_map(chart, "metadata"),
                .values = record_map(chart, "values"),
                .templates = stored_files(chart, "templates"),
                .files = stored_files(chart, "files")},
      .apply_method =
          record_text(document, "apply_method") == "ssa" ? ApplyMethod::server_side : ApplyMethod::client_side,
  };
  if (record.name.empty() || record.revision < 1) refuse_record("it names no release and revision");
  return record;
}

}  // namespace

std::string_view name_of(Status status) { return status_names.at(static_cast<std::size_t>(status)); }

Status status_named(std::string_view name) {
  const auto* found = std::ranges::find(status_names, name);
  return found == status_names.end() ? Status::unknown : static_cast<Status>(found - status_names.begin());
}

bool is_pending(Status status) {
  return status == Status::pending_install || status == Status::pending_upgrade || status == Status::pending_rollback;
}

std::string record_name(std::string_view release_name, int revision) {
  return concat("sh.helm.release.v1.", release_name, ".v", revision);
}

Record decode_record(const Value& object) {
  try {
    return read_record(unpack_record(object));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::release) throw;
    const Value& metadata = object["metadata"];
    throw Error(ErrorCode::release, concat("Helm's record of this revision cannot be read: ", error.message()),
                {.object = concat(object["kind"].string_or("Secret"), ' ', metadata["namespace"].string_or(), '/',
                                  metadata["name"].string_or())});
  }
}

}  // namespace chartplan::release
