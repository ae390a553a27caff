#include "core/render/cutting.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/render/documents.h"
#include "core/value/text.h"
#include "core/yaml/marked.h"

namespace chartplan::render {
namespace {

// Calls visit(start, document, line) for each document.
void each_document(std::string_view text, const HelmVersion& helm, const auto& visit) {
  std::size_t counted = 0;
  int line = 1;
  for (const std::string_view document : split_documents(text, helm)) {
    const auto start = static_cast<std::size_t>(document.data() - text.data());
    line += static_cast<int>(std::ranges::count(text.substr(counted, start - counted), '\n'));
    counted = start;
    visit(start, document, line);
  }
}

struct Cut {
  Text text;
  int line;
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
  each_document(filled, helm, [&](std::size_t start, std::string_view document, int line) {
    const std::size_t from = start - passed;
    Text part;
    for (; passed < text.gaps.size() && text.gaps[passed].at + passed < start + document.size(); ++passed) {
      part.gaps.push_back({text.gaps[passed].at - from, text.gaps[passed].hole});
    }
    part.bytes = text.bytes.substr(from, document.size() - part.gaps.size());
    cuts.push_back({std::move(part), line});
  });
  return cuts;
}

// `line` is where it starts in the file's text, as that may be shown.
Document parse_document(const std::string& source, Value text, int line) {
  // Helm ends each document with a line break when it installs it, which shows in a final block scalar.
  StringBuilder ended;
  ended.append_string(text);
  ended.append("\n");
  try {
    Value object = yaml::read_marked(ended.finish(), yaml::read_manifest);
    check_head(object);
    return {source, std::move(text), std::move(object)};
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    throw Error(error.code(), concat("in the rendered text: ", error.gist()),
                {source, line + std::max(error.location().line - 1, 0)});
  }
}

}  // namespace

std::vector<Document> cut_into_documents(const std::string& source, const Value& text, const HelmVersion& helm) {
  std::vector<Document> documents;
  if (text.is_plain()) {
    each_document(text.string(), helm, [&](std::size_t /*start*/, std::string_view document, int line) {
      documents.push_back(parse_document(source, document, line));
    });
    return documents;
  }
  std::vector<Cut> real = cut_text(reveal_text(text), helm);
  std::vector<Cut> shown = cut_text(shown_text(text), helm);
  if (shown.size() != real.size()) shown.assign(real.size(), {Text{.gaps = {{0, nullptr}}}, 1});
  for (std::size_t i = 0; i < real.size(); ++i) {
    documents.push_back(
        parse_document(source, make_string(std::move(real[i].text), std::move(shown[i].text)), shown[i].line));
  }
  return documents;
}

Notice dropped_hook_warning(const std::string& source) {
  return {NoticeCode::dropped_hook,
          concat(source, " has a hook for an event that Helm does not know, so Helm leaves it out"), source};
}

}  // namespace chartplan::render
