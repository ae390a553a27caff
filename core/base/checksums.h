// The checksums that templates can ask for, besides SHA-256 in digest.h.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace chartplan {

std::string sha1_hex(std::string_view bytes);
std::string sha512_hex(std::string_view bytes);
std::uint32_t adler32_of(std::string_view bytes);

}  // namespace chartplan
