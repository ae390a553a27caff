// Follows the values through a chart's templates without executing them. It takes both sides of every branch, so it
// finds what some setting of the switches would read, and not only what this one does.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/render/inputs.h"
#include "core/usage/parts.h"
#include "core/usage/place.h"
#include "core/usage/shapes.h"

namespace chartplan::usage {

class Reader {
 public:
  explicit Reader(const render::Inputs& inputs);  // which must outlive it

  const Place& places() const { return root_; }  // what has been read so far
  Parts& parts() { return parts_; }

  void read_file(const Part& part, const tmpl::File& file);

  // Reads each value and file that looks like a template, with each dot that `tpl` has been given. Any of them may get
  // there, through functions that cannot be followed.
  void read_texts();

  // Ends a pass. Returns whether a template wrote what an earlier one may read, so that another pass may find more.
  bool finish_pass();

 private:
  using Variables = std::vector<Shape>;
  using Nodes = std::span<const tmpl::Node>;
  using Arguments = std::span<const Shape>;

  // reader.cpp
  Shape dot_of(const Part& part);
  void enter(const tmpl::Template& callee, Shape dot);
  void include(Shape name, Shape dot);
  void read_text(const Value& text, Shape dot);
  void read(Nodes nodes, Shape dot);
  void read_condition(const tmpl::Node& node, Shape dot);
  void read_range(const tmpl::Node& node, Shape dot);
  void assign(tmpl::Slot slot, Shape value);
  void join(const Variables& other);
  Shape evaluate(const tmpl::Pipeline& pipeline, Shape dot);
  Shape evaluate(tmpl::Command command, Shape dot, std::optional<Shape> piped);
  Shape evaluate_term(const tmpl::Operand& operand, Shape dot);

  // calls.cpp
  Shape call(const tmpl::Operand& function, Arguments arguments);
  Shape parsed(Shape text, Shape fresh);
  Shape call_tpl(Shape source, Shape dot);
  Shape any_of(Arguments shapes);
  Shape concatenated(Arguments parts);
  Shape formatted(Shape format, Arguments arguments);
  Shape split_up(Shape separator, Shape text);
  Shape consumed(Arguments arguments);

  const render::Inputs& inputs_;
  Place root_;
  Parts parts_;
  Shapes shapes_;

  Variables variables_;
  std::set<std::pair<const tmpl::Template*, Shape>> entered_;  // in this pass
  std::map<const tmpl::Template*, int> open_calls_;
  std::vector<Shape> dots_of_tpl_;
  std::map<std::string, const tmpl::Template*, std::less<>> texts_;  // null for one that does not parse
  std::size_t growth_before_pass_ = 0;
};

}  // namespace chartplan::usage
