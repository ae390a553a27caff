// Cuts a rendered file into documents and parses them, without losing track of the holes and secrets in it.
#pragma once

#include <string>
#include <vector>

#include "core/base/helm_version.h"
#include "core/base/notice.h"
#include "core/render/depth.h"
#include "core/render/documents.h"
#include "core/value/value.h"

namespace chartplan::render {

// If a secret holds a separator, every document is sensitive as a whole. No hole is taken to hold one.
// The head of each is checked. An error names the template file and the line of its rendered text.
std::vector<Document> cut_into_documents(const std::string& source, const Value& text, const HelmVersion& helm,
                                         Depth depth = Depth::whole);

Notice dropped_hook_warning(const std::string& source);

}  // namespace chartplan::render
