#include "core/render/cutting.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/render/documents.h"
#include "core/value/text.h"
#include "core/yaml/marked.h"
#include "core/yaml/skim.h"

namespace chartplan::render {
namespace {

std::size_t start_of(std::string_view document, std::string_view text) {
  return static_cast<std::size_t>(document.data() - text.data());
}

struct Cut {
  Text text;
  std::size_t start;  // in the bytes of the whole
};

// A byte stands in each gap meanwhile, so that trimming stops there.
std::vector<Cut> cut_text(const Text& text, const HelmVersion& helm) {
  std::string filled;
  std::size_t copied = 0;
  for (const Text::Gap& gap : text.gaps) {
    filled.append(text.bytes, copied, gap.at - copied).append("x");
    copied = gap.at;
  }
  filled.append(text.bytes, copied);

  std::vector<Cut> cuts;
  std::size_t passed = 0;  // gaps
  for (const std::string_view document : split_documents(filled, helm)) {
    const std::size_t start = start_of(document, filled);
    const std::size_t from = start - passed;
    Text part;
    for (; passed < text.gaps.size() && text.gaps[passed].at + passed < start + document.size(); ++passed) {
      part.gaps.push_back({text.gaps[passed].at - from, text.gaps[passed].hole});
    }
    part.bytes = text.bytes.substr(from, document.size() - part.gaps.size());
    cuts.push_back({std::move(part), from});
  }
  return cuts;
}

// Helm ends each document with a line break when it installs it, which shows in a final block scalar.
Value read_ended(const Value& text, Depth depth) {
  if (text.is_plain())
    return (depth == Depth::head ? yaml::skim_manifest : yaml::read_manifest)(ended_line(text.string()));
  StringBuilder ended;
  ended.append_string(text);
  ended.append("\n");
  return yaml::read_marked(ended.finish(), yaml::read_manifest);
}

// `before` is the file's text up to the document, as that may be shown.
Document parse_document(const std::string& source, Value text, std::string_view before, Depth depth = Depth::whole) {
  try {
    Value object = read_ended(text, depth);
    check_head(object);
    return {source, std::move(text), std::move(object)};
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    const int line = static_cast<int>(std::ranges::count(before, '\n')) + 1;
    throw Error(error.code(), concat("in the rendered text: ", error.gist()),
                {source, line + std::max(error.location().line - 1, 0)});
  }
}

}  // namespace

std::vector<Document> cut_into_documents(const std::string& source, const Value& text, const HelmVersion& helm,
                                         Depth depth) {
  std::vector<Document> documents;
  if (text.is_plain()) {
    const std::string_view whole = text.string();
    for (const std::string_view document : split_documents(whole, helm))
      documents.push_back(parse_document(source, document, whole.substr(0, start_of(document, whole)), depth));
    return documents;
  }
  std::vector<Cut> real = cut_text(reveal_text(text), helm);
  const Text whole = shown_text(text);
  std::vector<Cut> shown = cut_text(whole, helm);
  if (shown.size() != real.size()) shown.assign(real.size(), {Text{.gaps = {{0, nullptr}}}, 0});
  for (std::size_t i = 0; i < real.size(); ++i) {
    documents.push_back(parse_document(source, make_string(std::move(real[i].text), std::move(shown[i].text)),
                                       std::string_view(whole.bytes).substr(0, shown[i].start)));
  }
  return documents;
}

Notice dropped_hook_warning(const std::string& source) {
  return {NoticeCode::dropped_hook,
          concat(source, " has a hook for an event that Helm does not know, so Helm leaves it out"), source};
}

}  // namespace chartplan::render
