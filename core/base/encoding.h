// Bytes as text: hex and standard, padded base64.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chartplan {

std::string to_hex(std::string_view bytes);
std::string to_base64(std::string_view bytes);

// Follows Go: line breaks are skipped and padding is required. On failure, `bad_offset` is the offset that Go reports.
std::optional<std::string> from_base64(std::string_view text, std::size_t* bad_offset = nullptr);

}  // namespace chartplan
