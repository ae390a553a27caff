#include "core/manifest/delta.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "core/base/budget.h"
#include "core/base/digest.h"
#include "core/base/encoding.h"
#include "core/base/utf8.h"

namespace chartplan::manifest {
namespace {

constexpr std::size_t block_size = 16;

std::string short_digest(std::string_view text) { return sha256_hex(text).substr(0, 16); }

// How many bytes two ranges share at their start.
std::size_t shared_size(const auto& a, const auto& a_end, const auto& b, const auto& b_end) {
  return static_cast<std::size_t>(std::mismatch(a, a_end, b, b_end).first - a);
}

// A range can end inside a character, and JSON has no way to write the rest of one.
Value literal_part(std::string_view bytes) {
  return utf8::is_valid(bytes) ? Value(bytes) : Value::of_map({{"base64", to_base64(bytes)}});
}

Value range_part(std::size_t start, std::size_t size) {
  return Value::of_list(
      {Value::of_int(static_cast<std::int64_t>(start)), Value::of_int(static_cast<std::int64_t>(size))});
}

std::optional<std::string> bytes_of_part(const Value& part, std::string_view base) {
  if (part.is_string()) return std::string(part.string());
  if (part.is_map()) return from_base64(part["base64"].string_or());
  const auto is_in_base = [&](const Value& it) {
    return it.is_number() && it.number() >= 0 && it.number() <= static_cast<double>(base.size());
  };
  const std::span<const Value> range = part.items();
  if (range.size() != 2 || !std::ranges::all_of(range, is_in_base)) return std::nullopt;
  return std::string(
      base.substr(static_cast<std::size_t>(range[0].number()), static_cast<std::size_t>(range[1].number())));
}

}  // namespace

Value make_delta(std::string_view text, std::string_view base) {
  std::unordered_map<std::string_view, std::size_t> blocks;
  for (std::size_t at = 0; at + block_size <= base.size(); at += block_size)
    blocks.try_emplace(base.substr(at, block_size), at);

  std::vector<Value> parts;
  std::size_t done = 0;
  for (std::size_t at = 0; at + block_size <= text.size();) {
    const auto block = blocks.find(text.substr(at, block_size));
    if (block == blocks.end()) {
      ++at;
      continue;
    }
    const std::string_view skipped = text.substr(done, at - done);
    const std::string_view earlier = base.substr(0, block->second);
    const std::string_view rest = text.substr(at);
    const std::string_view later = base.substr(block->second);
    const std::size_t back = shared_size(skipped.rbegin(), skipped.rend(), earlier.rbegin(), earlier.rend());
    const std::size_t ahead = shared_size(rest.begin(), rest.end(), later.begin(), later.end());
    if (back < skipped.size()) parts.push_back(literal_part(skipped.substr(0, skipped.size() - back)));
    parts.push_back(range_part(block->second - back, back + ahead));
    at += ahead;
    done = at;
  }
  if (done < text.size()) parts.push_back(literal_part(text.substr(done)));
  return Value::of_map({{"digest", short_digest(text)}, {"parts", Value::of_list(std::move(parts))}});
}

std::optional<std::string> apply_delta(const Value& delta, std::string_view base) {
  std::string text;
  for (const Value& part : delta["parts"].items()) {
    const auto bytes = bytes_of_part(part, base);
    if (!bytes) return std::nullopt;
    text += *bytes;
    check_string_size(text.size());
  }
  if (short_digest(text) != delta["digest"].string_or()) return std::nullopt;
  return text;
}

}  // namespace chartplan::manifest
