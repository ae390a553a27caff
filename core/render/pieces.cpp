#include "core/render/pieces.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/chart/yaml_problem.h"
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

struct TextPiece {
  Text text;
  int line;
};

// A byte stands in each gap meanwhile, so that trimming stops there.
std::vector<TextPiece> cut_text(const Text& text, const HelmVersion& helm) {
  std::string filled;
  std::size_t copied = 0;
  for (const Text::Gap& gap : text.gaps) {
    filled.append(text.bytes, copied, gap.at - copied).append("x");
    copied = gap.at;
  }
  filled.append(text.bytes, copied);

  std::vector<TextPiece> pieces;
  std::size_t passed = 0;  // gaps
  each_document(filled, helm, [&](std::size_t start, std::string_view document, int line) {
    const std::size_t from = start - passed;
    Text piece;
    for (; passed < text.gaps.size() && text.gaps[passed].at + passed < start + document.size(); ++passed) {
      piece.gaps.push_back({text.gaps[passed].at - from, text.gaps[passed].hole});
    }
    piece.bytes = text.bytes.substr(from, document.size() - piece.gaps.size());
    pieces.push_back({std::move(piece), line});
  });
  return pieces;
}

}  // namespace

std::vector<Piece> cut_into_documents(const Value& text, const HelmVersion& helm) {
  std::vector<Piece> pieces;
  if (text.is_plain()) {
    each_document(text.string(), helm, [&](std::size_t /*start*/, std::string_view document, int line) {
      pieces.push_back({document, line});
    });
    return pieces;
  }
  std::vector<TextPiece> real = cut_text(reveal_text(text), helm);
  std::vector<TextPiece> shown = cut_text(shown_text(text), helm);
  if (shown.size() != real.size()) shown.assign(real.size(), {Text{.gaps = {{0, nullptr}}}, 1});
  for (std::size_t i = 0; i < real.size(); ++i) {
    pieces.push_back({make_string(std::move(real[i].text), std::move(shown[i].text)), shown[i].line});
  }
  return pieces;
}

Value read_piece(const Piece& piece, const std::string& source) {
  // Helm ends each document with a line break when it installs it, which shows in a final block scalar.
  StringBuilder text;
  text.append_string(piece.text);
  text.append("\n");
  try {
    Value object = yaml::read_marked(text.finish(), yaml::read_manifest);
    check_head(object);
    return object;
  } catch (const Error& error) {
    if (error.is_fatal()) throw;
    const int line = piece.line + std::max(error.location().line - 1, 0);
    throw Error(error.code(), concat("in the rendered text: ", chart::yaml_problem(error)), {source, line});
  }
}

std::string dropped_hook_warning(const std::string& source) {
  return concat(source, " has a hook for an event that Helm does not know, so Helm leaves it out");
}

}  // namespace chartplan::render
