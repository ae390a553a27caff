// Which line of which template wrote each part of an execution's text. It is kept only on request.
#pragma once

#include <string>
#include <vector>

#include "core/template/tree.h"
#include "core/value/text.h"

namespace chartplan::tmpl {

struct Line {
  std::string file;
  int number = 0;

  bool operator==(const Line&) const = default;
};

class Trace {
 public:
  // For Execution, around each template whose text it captures, and after each node.
  void open(const StringBuilder& out);
  void close(const StringBuilder& out, const Value& text);
  void wrote(const StringBuilder& out, std::size_t start, const Node& node, const File& file);

  // What was written, with letters for each hole. Its secrets are real.
  const std::string& reveal_text() const { return whole_.text; }

  // Of a position in that, counted from 1: the line in the executed file, then in each template that it called.
  // Text that a function made of an included template is followed into it only if its line is unchanged.
  std::vector<Line> writers_at(int line, int column) const;

 private:
  struct Output;
  struct Span {
    std::size_t start;
    std::size_t end;
    Node::Kind kind;
    Line line;                     // of its start
    std::vector<Output> included;  // while it ran
  };
  struct Output {
    const StringBuilder* builder = nullptr;
    std::string text = {};
    std::vector<Span> spans = {};  // an inner node comes before the one around it
    std::vector<Output> unclaimed = {};
  };

  static std::vector<Line> writers_at(const Output& output, std::size_t offset);
  static std::vector<Line> writers_inside(const Span& span, std::string_view text, std::size_t offset);

  std::vector<Output> open_;
  Output whole_;
};

}  // namespace chartplan::tmpl
