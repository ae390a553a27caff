// Cutting a rendered file into documents without losing track of the secrets in it.
#pragma once

#include <string>
#include <vector>

#include "core/base/helm_version.h"
#include "core/value/value.h"

namespace chartplan::render {

struct Piece {
  Value text;  // a string of any kind
  int line;    // where it starts in the file's text as that may be shown
};

// If a secret holds a separator, every document is sensitive as a whole. No hole is taken to hold one.
std::vector<Piece> cut_into_documents(const Value& text, const HelmVersion& helm);

// Parses a document and checks its head. An error names the template file and the line of its rendered text.
Value read_piece(const Piece& piece, const std::string& source);

std::string dropped_hook_warning(const std::string& source);

}  // namespace chartplan::render
