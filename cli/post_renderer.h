// A program that rewrites manifests from its standard input to its standard output.
#pragma once

#include <chartplan.h>

#include <cstddef>
#include <string>
#include <vector>

namespace chartplan::cli {

struct PostRenderer {
  std::string program;  // looked for on PATH; empty for none
  std::vector<std::string> arguments;
};

// A chartplan_post_render_fn whose user data is a PostRenderer.
void run_post_renderer(void* post_renderer, const char* manifests, std::size_t size, chartplan_reply* reply);

}  // namespace chartplan::cli
