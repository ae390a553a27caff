// The parts of define_generated, and the randomness that they share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/functions/define.h"

namespace chartplan::functions {

std::string random_bytes(std::size_t count);

// As `define`, for a function whose result is generated.
template <auto body>
void define_draw(FunctionTable& table, std::string_view name) {
  define<body>(table, name);
  table[name].draws = true;
}

void define_random(FunctionTable& table);
void define_passwords(FunctionTable& table);
void define_aes(FunctionTable& table);
void define_certificates(FunctionTable& table);

std::string decrypt_aes(std::string_view password, std::string_view encoded);

}  // namespace chartplan::functions
