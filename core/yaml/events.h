// libyaml's parser, made to accept and refuse what go-yaml does, and in its words. Only core/yaml includes this.
#pragma once

#include <yaml.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/yaml/amended_text.h"

namespace chartplan::yaml {

// go-yaml and encoding/json both refuse anything deeper.
constexpr std::size_t max_depth = 10'000;

// The message is Helm's, since templates can see it. The gist is for people, and repeats none of the text, which may be
// a secret.
Error reading_error(std::string_view in_helms_words, std::string_view gist, Location location = {});

// For a problem whose wording needs no other gist.
Error plain_reading_error(std::string_view problem, Location location = {});

class Events {
 public:
  explicit Events(std::string_view text);  // the text must outlive this
  Events(const Events&) = delete;
  Events& operator=(const Events&) = delete;
  ~Events();

  // Moves to the next event, which ends the life of the texts below.
  yaml_event_type_t next();

  yaml_event_type_t type() const { return event_.type; }
  std::string_view anchor() const;  // that the node defines, or that the alias names
  Location location() const;

  // Of a scalar.
  std::string_view text();
  std::string_view tag() const;
  bool is_implicit() const { return event_.data.scalar.plain_implicit != 0; }  // unquoted, with no tag but `!`

 private:
  void start();
  bool advance();
  void refuse_what_go_refuses();
  Error syntax_error() const;

  AmendedText text_;
  std::size_t events_read_ = 0;
  std::vector<char> open_flows_;  // the closing bracket of each
  std::string restored_scalar_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

}  // namespace chartplan::yaml
