// What a call of a generating function gives: a remembered value, a new one, or a hole.
#pragma once

#include <functional>
#include <string>

#include "core/render/draws.h"
#include "core/template/function.h"

namespace chartplan::render {

// `file` is being rendered, and `counts` holds how many draws of each sort it has made. The result is sensitive.
Value draw_value(const tmpl::Call& call, const std::string& file, Map& counts, Draws& draws);

// Notes the draw as used. Gives nil where a hole is to be left, as it is if `generate` is empty.
Value recall_or_generate(const DrawId& id, const DrawCall& call, Draws& draws, const std::function<Value()>& generate);

}  // namespace chartplan::render
