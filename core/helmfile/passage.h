// YAML text that came from a file, and the way back from a value in it to the line where that was written.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/value/value.h"

namespace chartplan::helmfile {

// A whole file, or one part of a helmfile.
struct Passage {
  std::string file;
  Value text;  // a string of any kind
  int lines_before = 0;
  // If a template wrote the text: the line of the file that wrote a place in it, or 0. It is slow, and for errors.
  std::function<int(const Location&)> line_that_wrote = {};

  Location locate(const Location& in_text) const;

  // A list of documents, in which only scalars are sensitive. Faults are thrown with their place in the file.
  Value parse(Value (*reader)(std::string_view)) const;
};

// Where a value stands in a passage. The line is looked up only for an error.
class Place {
 public:
  Place() = default;  // nowhere
  explicit Place(Passage passage, std::size_t document = 0);

  Place in_document(std::size_t index) const;
  Place at(std::string_view key) const;
  Place at(std::size_t index) const;
  Place hidden() const;  // for a map with secret keys: nothing below it has a place of its own
  bool is_hidden() const { return is_hidden_; }

  std::string file() const { return passage_ ? passage_->file : ""; }
  Location location() const;

  Error error(std::string problem, ErrorCode code = ErrorCode::invalid_request) const;
  [[noreturn]] void refuse(std::string problem, ErrorCode code = ErrorCode::invalid_request) const;

 private:
  struct Step {
    std::shared_ptr<const Step> outer;
    std::string name;
    bool is_index = false;
  };

  Place below(std::string name, bool is_index) const;

  std::shared_ptr<const Passage> passage_;
  std::size_t document_ = 0;
  std::shared_ptr<const Step> last_;
  bool is_hidden_ = false;
};

// For a value with holes: "is not known yet (it waits for ...)".
std::string not_known_yet(const Value& value);

}  // namespace chartplan::helmfile
