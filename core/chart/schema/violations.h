// Helm's report of what breaks a schema: a tree of lines, each at a place in the values.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/value/value.h"

namespace chartplan::chart::schema {

// The last step of a path into a document. Steps live on the stack of a walk, so a path costs nothing until printed.
struct Step {
  static constexpr std::size_t no_index = std::string_view::npos;

  const Step* before = nullptr;
  std::string_view key;
  std::size_t index = no_index;
};

// These are quoted or written as in Helm's messages. The root's path is null.
std::string show_path(const Step* last);
std::string show_text(std::string_view text);
std::string show_texts(const std::vector<std::string_view>& texts);
std::string show_constant(const Value& scalar);
std::string show_number(double number);

class Violations {
 public:
  // A mark for the functions below, which work on what was added after it.
  std::size_t mark() const { return lines_.size(); }

  // Adds a violation, with those since `causes` beneath it.
  void add(const Step* place, std::string_view message, std::size_t causes);

  // Helm gathers several violations of one schema under a heading. It leaves out a heading that would stand alone at
  // the top of a report, unless a reference led to it.
  void gather(const Step* place, std::size_t mark);
  void keep_heading(std::size_t mark);
  void drop_lone_heading(std::size_t mark);

  void drop_since(std::size_t mark) { lines_.resize(mark); }

  std::string text() const;

 private:
  struct Line {
    std::size_t depth = 0;
    std::string text;
    bool is_optional = false;
  };

  std::size_t count_since(std::size_t mark) const;  // causes are not counted

  std::vector<Line> lines_;
  std::size_t bytes_ = 0;
};

}  // namespace chartplan::chart::schema
