// A chart and all its subcharts, enabled or not. Each is parsed when it is first asked for.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/template/library.h"
#include "core/usage/place.h"

namespace chartplan::usage {

struct Part {
  const chart::Chart* chart;
  std::string name;  // the alias, if it has one
  std::string path;  // such as "app/charts/db"
  Place* values;
  std::vector<const Part*> subcharts = {};
};

class Parts {
 public:
  // Notes in `values` what Helm itself reads: conditions, tags and imports.
  Parts(const chart::Chart& root, const HelmVersion& helm, Place& values);

  const std::deque<Part>& all() const { return parts_; }  // parents first

  // The files that Helm executes. One that does not parse is left out, and its chart's values count as read.
  const std::vector<const tmpl::File*>& files_of(const Part& part) { return parsed(part).files; }

  const tmpl::Template* find(std::string_view name);
  void add_definitions(std::shared_ptr<const tmpl::File> text) { of_texts_.add(std::move(text)); }

 private:
  struct Parsed {
    tmpl::Library library;
    std::vector<const tmpl::File*> files;
  };

  void add_subcharts(Part& parent);
  const Parsed& parsed(const Part& part);

  const HelmVersion& helm_;
  std::deque<Part> parts_;
  std::map<const Part*, Parsed> parsed_;
  tmpl::Library of_texts_;
};

}  // namespace chartplan::usage
