// Runs the caller's post-renderer. It takes and gives plain text, so marks cannot follow a secret through it: a value
// is marked afterwards if it stands where a secret stood, or holds the text of one.
#pragma once

#include <string>
#include <vector>

#include "core/planner/rendering.h"

namespace chartplan::planner {

// Replaces the rendering's contents, and returns the new objects.
std::vector<manifest::Object> post_render(const Situation& situation, const std::vector<manifest::Object>& objects,
                                          Rendering& rendering);

// The revision's objects, marked as if the post-renderer had just made them of `rendered`.
manifest::Objects as_post_rendered(const Situation& situation, const manifest::Objects& rendered,
                                   const installed::Revision& revision);

// Whether the post-renderer still makes that revision of the text that it was given then.
bool post_renders_as_before(const Situation& situation, const installed::Revision& revision, const Value& input);

// What went into the post-renderer for that revision, unmarked. If it remembers none, its own objects.
manifest::Objects before_post_renderer(const Situation& situation, const installed::Revision& revision);

Source post_renderer_source();

// For a rendering with holes, which no post-renderer can take: nothing stays known that it could change.
void wait_for_post_renderer(const Situation& situation, Rendering& rendering);

}  // namespace chartplan::planner
